/* The columns of a run of records, in one immutable block that is the same in memory and in the
 * cache: the head, the entries, the problems, the labels' offsets, the text and the details.
 * A segment covers several small files whole, or a stretch of one large source. */
#pragma once

#include "refdesk/index/entry.h"

#include "refdesk/record/skim.h"

typedef struct {
    uint64_t seal;     /* ties the checksum to the sources' stamps; rewritten in place */
    uint64_t checksum; /* of all that follows it, up to the details */
    uint64_t details_checksum;
    uint64_t content; /* of the records alone, wherever they stand */
    uint64_t gaps;    /* as in Splitter */
    Cursor start;
    Cursor end;
    uint32_t entries;
    uint32_t problems;
    uint32_t labels;
    uint32_t text;
    uint32_t details;
    uint32_t sources;
    uint32_t at_end;  /* of the source */
    uint16_t named;   /* as in the first Source, which decides how grave some problems are */
    uint16_t settled; /* as in Splitter, so what is appended cannot change it */
} SegmentHead;

typedef struct {
    Spot spot;
    uint32_t source;
    uint32_t cause; /* in the text */
    uint32_t failure;
    uint32_t whole_file;
} SegmentProblem;

typedef struct {
    _Atomic int references; /* ThreadSanitizer cannot see into GLib's counted boxes */
    GBytes *block;
    const SegmentHead *head;
    const Entry *entries;
    const SegmentProblem *problems;

    const uint32_t *labels;
    const char *text;
    GPtrArray *sources;
    char *stem; /* its files in the cache, without their endings; or nullptr */

    /* For details_of alone. */
    _Atomic(const char *) details;
    _Atomic(char *) remade;

    /* For the loader alone. */
    uint64_t seal;
    bool checked;
} Segment;

/* Takes the block. nullptr where its head does not fit it; the rest awaits segment_check. */
Segment *segment_new(GBytes *block, GPtrArray *sources);
Segment *segment_ref(Segment *segment);
void segment_unref(void *data);

/* True where it is whole and of this program's format. */
bool segment_check(Segment *segment);
uint64_t segment_checksum(const SegmentHead *head, size_t size);
/* The seal for sources that have this stamp; 0 for stamp 0. */
uint64_t segment_seal(const Segment *segment, uint64_t stamp);

/* True where the source still holds the very bytes that the segment was made from. */
bool segment_matches(const Segment *segment, Source *source, Window *window);

/* As index_read; the error does not name the source. */
bool segment_read(const Segment *segment, const Entry *entry, Reader *reader, const Stop *stop,
                  GString *bytes, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Segment, segment_unref)
