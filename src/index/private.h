/* The index as its own thread sees it. A command's input is placed once, so there a Row is an
 * entry's position in it. In a live index a Row is tied to a review's identity, and its slot says
 * where the newest record of that identity stands, so rows outlive the segments that held them. */
#pragma once

#include "cells.h"
#include "derived.h"
#include "loader.h"
#include "refdesk/base/threads.h"

typedef struct {
    Derivation *derivation; /* nullptr until it is wanted */
    GBytes *block;          /* borrowed from that, once it has been taken in */
} DerivedSlot;

/* Among a segment's DerivedSlots. Each IndexPath follows. */
constexpr guint DERIVED_WORDS = 0;

/* A segment in its place in the input. */
typedef struct {
    Segment *segment;
    Row *rows;       /* of each entry; ROW_NONE for a hidden repeat */
    Row first;       /* in a command's index */
    uint32_t *codes; /* the index's code for each of the segment's labels */
    Spot origin;     /* where it starts in its source */
    GArray *derived; /* DerivedSlot */
} PlacedSegment;

typedef struct {
    uint32_t placed; /* NOWHERE for a row that has left the input */
    uint32_t entry;
} RowSlot;

constexpr uint32_t NOWHERE = UINT32_MAX;
constexpr Row ROWS_PER_STRETCH = 256;

/* An entry that another of the same identity hides. */
typedef struct {
    RowSlot slot;
    Row row;
} Repeat;

typedef struct {
    char *path; /* nullptr for the words */
    bool is_wanted;
    unsigned version;
} DerivedKind;

struct Index {
    IndexOptions options;
    char *first_path;
    Stop stop;
    Cache cache;
    Loader *loader;
    bool loading;
    int percent;
    size_t offered; /* reviews that the loader has so far */
    unsigned generation;

    /* listing.c */
    GArray *placed; /* PlacedSegment */
    size_t row_limit;
    size_t gone;       /* rows that have left the input */
    const Row *listed; /* `order`, or all of `positions` */
    size_t listed_count;
    GArray *order;       /* Row */
    HashMap row_of;      /* by identity */
    RowSlot *slots;      /* for a live index */
    Row *positions;      /* for a command's: the `rows` of all segments */
    uint32_t *stretches; /* and the segment in which each ROWS_PER_STRETCH of them start */
    GArray *repeats;
    GPtrArray *labels;
    GHashTable *label_codes;

    /* joins.c, for the first `joins_done` segments */
    HashMap joint_of; /* by paper */
    GArray *joints;
    GArray *next_note; /* Row, by row */
    guint joins_done;

    /* problems.c, made on demand for the first `problems_done` segments */
    GArray *problems;
    guint problems_done;
    guint problems_kept; /* those that belong to these segments, and not to the whole */
    guint repeats_done;
    size_t rivals; /* repeats that differ from what hides them */
    bool problems_fresh;

    /* demand.c */
    Pool *derivers;
    DerivationHost host;
    GArray *kinds; /* DerivedKind */
};

static inline PlacedSegment *index_placed(const Index *index, size_t position)
{
    return &g_array_index(index->placed, PlacedSegment, position);
}

static inline EntryRef slot_entry(const Index *index, RowSlot slot)
{
    return (EntryRef){slot.placed == NOWHERE ? nullptr : index_placed(index, slot.placed)->segment,
                      slot.entry};
}

static inline RowSlot row_slot(const Index *index, Row row)
{
    if (row >= index->row_limit)
        return (RowSlot){NOWHERE, 0};
    if (index->slots)
        return index->slots[row];
    uint32_t placed = index->stretches[row / ROWS_PER_STRETCH];
    while (placed + 1 < index->placed->len && row >= index_placed(index, placed + 1)->first)
        placed++;
    return (RowSlot){placed, row - index_placed(index, placed)->first};
}

static inline EntryRef row_entry(const Index *index, Row row)
{
    return slot_entry(index, row_slot(index, row));
}

uint64_t identity_of(EntryRef at);
/* Editing a text report changes its reviews' ids. This gives each the row of the one that stood in
 * its place, before a live index takes the segments. */
void identity_hand_down(Index *index, const GPtrArray *segments);

void listing_open(Index *index);
void listing_close(Index *index);
/* Both give rows to the entries of the segments. The first takes a command's whole input. The
 * second takes as many as it can by the deadline, and tells whether anything changed. */
void listing_take_once(Index *index, const GPtrArray *segments);
bool listing_follow(Index *index, const GPtrArray *segments, int64_t deadline);
/* Where a spot of the segment lies in its source. */
Spot placed_spot(const PlacedSegment *placed, Spot spot);

void joins_open(Index *index);
void joins_close(Index *index);
void joins_forget(Index *index);
void joins_update(Index *index);
/* The row that has a value for the field of the row's paper, or ROW_NONE. */
Row joins_find_donor(const Index *index, Row row, Field field);
/* How many papers have notes and no review. */
size_t joins_count_unreviewed(const Index *index);

void problems_open(Index *index);
void problems_forget(Index *index);
/* "file:line:column". */
char *problems_name_entry(const Index *index, RowSlot slot);

void demand_open(Index *index);
/* Waits for the work under way. */
void demand_close(Index *index);
/* Starts what is wanted and takes in what is done. True where any was. */
bool demand_update(Index *index);
/* From 0 to 100, and 100 only when all is in. */
int demand_percent(const Index *index, guint kind);
