/* Turns a unit of input, or a stretch of one, into segments: from the cache where that is still
 * true to the input, else by reading. */
#pragma once

#include "cache.h"
#include "segment.h"

/* With fewer rows than this, the segment at the end of a growing source is made again rather
 * than followed by another, so that a trickle does not leave thousands of them. */
constexpr size_t TAIL_ROWS = 256;

typedef enum {
    UNIT_GROUP,  /* small files, in one segment */
    UNIT_FILE,   /* a large one, whose stretches are read side by side */
    UNIT_STREAM, /* a pipe or a large packed file, which is read from its start */
} UnitKind;

typedef struct {
    UnitKind kind;
    GPtrArray *sources;
    uint64_t stamp; /* of all the sources; 0 where it cannot be trusted */
    char *folder;   /* in the cache; or nullptr */
    double share;   /* of the lane's work */
    atomic_bool wrote;

    /* What has been accepted so far. */
    GPtrArray *segments;
    bool closed;
} InputUnit;

typedef struct LoadJob LoadJob;

struct LoadJob {
    Cache *cache;
    const Stop *stop;
    /* Takes a segment. A draft stands only until the next segment. */
    void (*emit)(LoadJob *job, Segment *segment, bool draft);
    bool wants_drafts;
    bool live;
    bool is_hurried; /* as in Facts */

    /* A stretch starts at `start` if that is exact, else after the first review from `from` on.
     * It ends after the first review that starts at or beyond `until`. */
    bool exact;
    bool reached_end;
    Cursor start;
    uint64_t from;
    uint64_t until;
    InputUnit *unit;
    GPtrArray *earlier; /* segments to use instead, if all of them hold; or nullptr */

    /* For the lane. */
    void *lane;
    GQueue results;
    double share;
    bool done;
};

/* One thread's buffers. */
typedef struct SegmentMaker SegmentMaker;

[[nodiscard]] SegmentMaker *maker_new(void);
void maker_free(void *data);

void job_run(LoadJob *job, SegmentMaker *maker);
/* Does the job where it needs no reading, which is quicker than handing it to a thread. */
[[nodiscard]] bool job_run_if_sealed(LoadJob *job);

/* Reads the input of a segment once more, for its columns. */
[[nodiscard]] Segment *load_again(const Segment *segment);

/* Where a large source is next cut into segments, after `offset`. */
uint64_t job_next_cut(uint64_t offset);
/* The nesting at which a file's reviews stand; 0 where it has none. */
uint32_t job_probe(Source *source, const Stop *stop);
