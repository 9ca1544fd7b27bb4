#include "segment.h"

#include "cache.h"
#include "refdesk/base/hash.h"

#include <sys/mman.h>

static uint64_t size_before_columns(const SegmentHead *head)
{
    return sizeof *head + (uint64_t)head->problems * sizeof(SegmentProblem) +
           (uint64_t)head->labels * sizeof(uint32_t) + head->text;
}

Segment *segment_new(GBytes *block, GPtrArray *sources)
{
    g_autoptr(GBytes) owned = block;
    size_t size = 0;
    const SegmentHead *head = block ? g_bytes_get_data(block, &size) : nullptr;
    if (size < sizeof *head || size != head->size || size < size_before_columns(head) ||
        head->sources != sources->len)
        return nullptr;
    Segment *segment = g_new0(Segment, 1);
    segment->references = 1;
    segment->block = g_steal_pointer(&owned);
    segment->head = head;
    segment->problems = (const void *)(head + 1);
    segment->labels = (const void *)(segment->problems + head->problems);
    segment->text = (const void *)(segment->labels + head->labels);
    segment->sources = g_ptr_array_ref(sources);
    segment->seal = head->seal;
    return segment;
}

Segment *segment_ref(Segment *segment)
{
    segment->references++;
    return segment;
}

void segment_unref(void *data)
{
    Segment *segment = data;
    if (!segment || --segment->references)
        return;
    g_bytes_unref(segment->block);
    g_ptr_array_unref(segment->sources);
    g_free(segment->stem);
    segment_unref(segment->remade);
    g_free(segment);
}

void segment_rest(const Segment *segment)
{
    if (segment->is_mapped)
        madvise((void *)(uintptr_t)segment->head, segment->head->size, MADV_DONTNEED);
}

uint64_t segment_checksum(const SegmentHead *head)
{
    return cache_checksum(&head->size, size_before_columns(head) - offsetof(SegmentHead, size));
}

bool segment_check(Segment *segment)
{
    segment->checked =
        segment->checked || segment->head->checksum == segment_checksum(segment->head);
    return segment->checked;
}

uint64_t segment_seal(const SegmentHead *head, uint64_t stamp)
{
    return stamp ? hash_bytes(&stamp, sizeof stamp, head->checksum) : 0;
}

const void *segment_find_column(const Segment *segment, Column column, uint64_t checksum)
{
    const ColumnHead *head = &segment->head->columns[column];
    const char *cells = (const char *)segment->head + head->start;
    return hash_bytes(cells, head->size, 0) == checksum ? cells : nullptr;
}

static bool fold_gap(Window *window, uint64_t offset, uint64_t end, uint64_t *gaps)
{
    while (offset < end && window_need(window, offset, 1)) {
        const size_t length = MIN(end - offset, window_left(window, offset));
        *gaps = splitter_fold(*gaps, window_at(window, offset), length);
        offset += length;
    }
    return offset == end;
}

bool segment_matches(const Segment *segment, Source *source, Window *window)
{
    const SegmentHead *head = segment->head;
    const Extent *extents =
        segment_find_column(segment, COLUMN_EXTENT, head->columns[COLUMN_EXTENT].checksum);
    if (!extents || (head->problems && head->named != source->named))
        return false;
    uint64_t offset = head->start.spot.offset;
    uint64_t gaps = 0;
    window_open(window, source, offset);
    for (const Extent *extent = extents; extent < extents + head->entries; extent++) {
        if (extent->offset < offset)
            continue;
        if (!fold_gap(window, offset, extent->offset, &gaps) ||
            !window_need(window, extent->offset, extent->length) ||
            hash_bytes(window_at(window, extent->offset), extent->length, 0) != extent->hash)
            return false;
        offset = extent->offset + extent->length;
    }
    return fold_gap(window, offset, head->end.spot.offset, &gaps) && gaps == head->gaps;
}
