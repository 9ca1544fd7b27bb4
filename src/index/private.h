/* The index as its own thread sees it. A Row is tied to a record id, and its slot says where the
 * last record with that id stands, so rows outlive the segments that held them. */
#pragma once

#include "loader.h"
#include "refdesk/base/hash.h"
#include "refdesk/base/threads.h"

/* The making or loading of a segment's word index. Counts its references. */
typedef struct Errand Errand;

/* A segment in its place in the input. */
typedef struct {
    Segment *segment;
    Row *rows;       /* of each entry */
    uint32_t *codes; /* the index's code for each of the segment's labels */
    Spot origin;     /* where it starts in its source */
    Errand *errand;
    GBytes *words;       /* borrowed from the errand once that is done */
    const char *failure; /* likewise */
} Placed;

typedef struct {
    uint32_t placed; /* NOWHERE for a row that has left the input */
    uint32_t entry;
} Slot;

#define NOWHERE UINT32_MAX

struct Index {
    IndexOptions options;
    char *first_path;
    Stop stop;
    Cache cache;
    Loader *loader;
    bool loading;
    int percent;
    unsigned generation;

    GArray *placed;
    Slot *slots;
    size_t row_limit;
    HashMap row_of; /* by identity */
    GArray *order;  /* Row */
    size_t repeats; /* records that a later one with the same id hides */
    GPtrArray *labels;
    GHashTable *label_codes;

    /* Made on demand, for the first `papers_done` rows of the order. */
    HashMap latest; /* by paper */
    GArray *older;  /* Row: for each row, the next review of its paper, in no order */
    size_t papers_done;

    /* Made on demand, for the first `problems_done` segments. */
    GArray *problems;
    size_t problems_done;
    guint problems_kept; /* those that belong to these segments, and not to the whole */
    size_t repeats_told;
    bool problems_fresh;

    Pool *indexers;
    bool wants_words;
};

static inline Placed *index_placed(const Index *index, size_t position)
{
    return &g_array_index(index->placed, Placed, position);
}

static inline bool index_lists(const Index *index, uint32_t placed, uint32_t entry)
{
    const Slot slot = index->slots[index_placed(index, placed)->rows[entry]];
    return slot.placed == placed && slot.entry == entry;
}

/* Where a spot of the segment lies in its source. */
Spot placed_spot(const Placed *placed, Spot spot);
/* "file:line:column". */
char *placed_entry_name(const Placed *placed, const Entry *entry);

void index_forget_problems(Index *index);
void index_problem_clear(void *problem);

void errand_run(void *task, void **local);
/* The index has no more use for it. */
void errand_abandon(void *data);
/* True where it may go on for `segment`, which has the content that it was started for. */
bool errand_serves(const Errand *errand, const Segment *segment);
/* Starts the errands that are wanted and takes in those that are done. True where any was. */
bool index_update_words(Index *index);
/* From 0 to 100, and 100 only when all is in. */
int index_words_percent(const Index *index);
