/* The columns of a run of records, in one immutable block that is the same in memory and in the
 * cache: the head, the problems, the labels, their text, and then the columns. Each column has a
 * checksum of its own, so a command pays only for those that it reads.
 * A segment covers several small files whole, or a stretch of one large source. Its *entries* are
 * the reviews and notes in them. */
#pragma once

#include "refdesk/input/splitter.h"
#include "refdesk/record/facts.h"

#include <math.h>
#include <stdatomic.h>

/* A record's field is the column of the same number: a double for each entry where it is a number,
 * a uint32_t among the segment's labels where it is a label, and otherwise runs of text. Where
 * a byte holds each of a column's numbers or labels, the column is *narrow*, and has just that. */
typedef Field Column;

enum : Column {
    COLUMN_TRAITS = RECORD_FIELD_COUNT, /* Traits */
    COLUMN_ID_KEY,                      /* uint64_t: hash_text of the id, or 0 */
    COLUMN_PAPER_KEY,                   /* the same of the paper's key */
    COLUMN_EXTENT,                      /* Extent */
    COLUMN_KEYWORD_KEYS,                /* runs of uint64_t */
    COLUMN_COUNT,
};

constexpr size_t NARROW_LIMIT = 256;

/* A narrow number counts tenths. */
static inline double narrow_number(uint8_t cell)
{
    return cell == NARROW_LIMIT - 1 ? (double)NAN : cell / 10.0;
}

typedef struct {
    uint8_t kind : 3;     /* ItemKind */
    uint8_t disputes : 3; /* the rest are as in Facts */
    uint8_t supersedes : 1;
    uint8_t is_exported : 1;
} Traits;

/* Where an entry's record stands. */
typedef struct {
    uint64_t offset;
    uint64_t hash; /* of the record's bytes */
    uint32_t length;
    uint32_t source;
    uint32_t line;
    uint32_t column;
    uint64_t item;
} Extent;

typedef struct {
    uint64_t checksum;
    uint32_t start; /* in the block */
    uint32_t size;  /* 0 where no entry has a value */
} ColumnHead;

typedef struct {
    uint64_t seal;     /* ties the checksum to the sources' stamps; rewritten in place */
    uint64_t checksum; /* of all that follows it, up to the columns */
    uint64_t size;
    uint64_t content;     /* of the records alone, wherever they stand */
    uint64_t gaps;        /* as in Splitter */
    uint64_t last_record; /* the last entry's offset */
    Cursor start;
    Cursor end;
    uint32_t entries;
    uint32_t notes;
    uint32_t problems;
    uint32_t labels;
    uint32_t text;
    uint32_t sources;
    uint16_t at_end;      /* of the source */
    uint16_t lacks_prose; /* as in Facts, for some entry */
    uint16_t named;       /* as in the first Source, which decides how grave some problems are */
    uint16_t settled;     /* as in Splitter, so what is appended cannot change it */
    ColumnHead columns[COLUMN_COUNT];
} SegmentHead;

typedef struct {
    Spot spot;
    uint32_t source;
    uint32_t cause; /* in the text */
    uint32_t failure;
    uint32_t whole_file;
} SegmentProblem;

static_assert(sizeof(Traits) == 1 && sizeof(Extent) == 40 && sizeof(SegmentProblem) == 40 &&
              sizeof(SegmentHead) == 144 + 16 * COLUMN_COUNT);

typedef struct Segment {
    _Atomic int references; /* ThreadSanitizer cannot see into GLib's counted boxes */
    GBytes *block;
    const SegmentHead *head;
    const SegmentProblem *problems;
    const uint32_t *labels; /* each in the text; the first is "" */
    const char *text;
    GPtrArray *sources;
    char *stem;     /* its files in the cache, without their endings; or nullptr */
    bool is_mapped; /* its block is one of those files */

    /* For cells.h alone. */
    _Atomic(const void *) columns[COLUMN_COUNT]; /* those that have been checked */
    _Atomic(struct Segment *) remade;

    /* For the loader alone. */
    uint64_t seal;
    bool checked;
} Segment;

/* Takes the block. nullptr where its head does not fit it; the rest awaits segment_check. */
[[nodiscard]] Segment *segment_new(GBytes *block, GPtrArray *sources);
Segment *segment_ref(Segment *segment);
void segment_unref(void *data);

/* Gives back the mapped pages, of which a read of one cell may have brought in hundreds. */
void segment_rest(const Segment *segment);

/* True where all but its columns is whole, and of this program's format. */
[[nodiscard]] bool segment_check(Segment *segment);
uint64_t segment_checksum(const SegmentHead *head);
/* The seal for sources that have this stamp; 0 for stamp 0. */
uint64_t segment_seal(const SegmentHead *head, uint64_t stamp);

/* nullptr unless the column has this checksum. */
const void *segment_find_column(const Segment *segment, Column column, uint64_t checksum);

/* True where the source still holds the very bytes that the segment was made from. */
[[nodiscard]] bool segment_matches(const Segment *segment, Source *source, Window *window);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Segment, segment_unref)
