/* What a segment holds of each entry. A column is checked when it is first read, and a damaged one
 * is made again from the input. Any thread may call these. */
#pragma once

#include "refdesk/index/index.h"
#include "runs.h"
#include "segment.h"

const void *cells_check(Segment *segment, Column column);

/* nullptr where no entry has a value. */
static inline const void *cells_of(Segment *segment, Column column)
{
    const void *cells = atomic_load_explicit(&segment->columns[column], memory_order_acquire);
    return cells || !segment->head->columns[column].size ? cells : cells_check(segment, column);
}

static inline bool cells_are_narrow(Segment *segment, Field field)
{
    return segment && segment->head->columns[field].size == segment->head->entries &&
           cells_of(segment, field);
}

typedef struct {
    Segment *segment; /* nullptr for one that has nothing */
    uint32_t entry;
} EntryRef;

#define ENTRY_CELL(type, at, column, missing)                                                      \
    ((at).segment && cells_of((at).segment, column)                                                \
         ? ((const type *)cells_of((at).segment, column))[(at).entry]                              \
         : (missing))

static inline double entry_number(EntryRef at, Field field)
{
    return cells_are_narrow(at.segment, field) ? narrow_number(ENTRY_CELL(uint8_t, at, field, 0))
                                               : ENTRY_CELL(double, at, field, (double)NAN);
}

static inline uint32_t entry_label(EntryRef at, Field field)
{
    return cells_are_narrow(at.segment, field) ? ENTRY_CELL(uint8_t, at, field, 0)
                                               : ENTRY_CELL(uint32_t, at, field, 0);
}

static inline uint64_t entry_key(EntryRef at, Column column)
{
    return ENTRY_CELL(uint64_t, at, column, 0);
}

static inline Traits entry_traits(EntryRef at)
{
    return ENTRY_CELL(Traits, at, COLUMN_TRAITS, (Traits){});
}

static inline Extent entry_extent(EntryRef at)
{
    return ENTRY_CELL(Extent, at, COLUMN_EXTENT, (Extent){});
}

const void *entry_run(EntryRef at, Column column, size_t *size);
/* Of a field that is not a number. */
const char *entry_text(EntryRef at, Field field);
/* As index_hash. */
uint64_t entry_hash(EntryRef at);
/* Positive where the first is the newer review, and 0 where nothing tells. */
int entry_compare_age(EntryRef first, EntryRef second);

/* As index_load; the error does not name the source. */
[[nodiscard]] bool entry_load(EntryRef at, ReviewReader *reader, const Stop *stop, size_t *item,
                              GError **error);
