#include "segment.h"

#include "cache.h"
#include "refdesk/base/error.h"
#include "refdesk/base/hash.h"
#include "refdesk/input/scan.h"

Segment *segment_new(GBytes *block, GPtrArray *sources)
{
    g_autoptr(GBytes) owned = block;
    size_t size = 0;
    const SegmentHead *head = block ? g_bytes_get_data(block, &size) : nullptr;
    if (size < sizeof *head || head->sources != sources->len || !head->text ||
        size != sizeof *head + (uint64_t)head->entries * sizeof(Entry) +
                    (uint64_t)head->problems * sizeof(SegmentProblem) +

                    (uint64_t)head->labels * sizeof(uint32_t) + head->text + head->details)
        return nullptr;
    Segment *segment = g_new0(Segment, 1);
    segment->references = 1;
    segment->block = g_steal_pointer(&owned);
    segment->head = head;
    segment->entries = (const void *)(head + 1);
    segment->problems = (const void *)(segment->entries + head->entries);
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
    if (--segment->references)
        return;
    g_bytes_unref(segment->block);
    g_ptr_array_unref(segment->sources);
    g_free(segment->stem);
    g_free(segment->remade);
    g_free(segment);
}

uint64_t segment_checksum(const SegmentHead *head, size_t size)
{
    const size_t start = offsetof(SegmentHead, details_checksum);
    return cache_checksum((const char *)head + start, size - start - head->details);
}

bool segment_check(Segment *segment)
{
    segment->checked =
        segment->checked || segment->head->checksum ==
                                segment_checksum(segment->head, g_bytes_get_size(segment->block));
    return segment->checked;
}

uint64_t segment_seal(const Segment *segment, uint64_t stamp)
{
    return stamp ? hash_bytes(&stamp, sizeof stamp, segment->head->checksum) : 0;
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
    if (segment->head->problems && segment->head->named != source->named)
        return false;
    uint64_t offset = segment->head->start.spot.offset;
    uint64_t gaps = 0;
    window_open(window, source, offset);
    for (uint32_t i = 0; i < segment->head->entries; i++) {
        const Entry *entry = &segment->entries[i];
        if (!fold_gap(window, offset, entry->offset, &gaps) ||
            !window_need(window, entry->offset, entry->length) ||
            hash_bytes(window_at(window, entry->offset), entry->length, 0) != entry->hash)
            return false;
        offset = entry->offset + entry->length;
    }
    return fold_gap(window, offset, segment->head->end.spot.offset, &gaps) &&
           gaps == segment->head->gaps;
}

bool segment_read(const Segment *segment, const Entry *entry, Reader *reader, const Stop *stop,
                  GString *bytes, GError **error)
{
    if (!reader_open(reader, segment->sources->pdata[entry->source], error))
        return false;
    g_string_set_size(bytes, entry->length + SCAN_PADDING);
    memset(bytes->str + entry->length, 0, SCAN_PADDING);
    g_string_truncate(bytes, entry->length);
    const Patience patience = {.stop = stop, .milliseconds = -1};
    size_t done = 0;
    for (gssize got = 1; done < entry->length && got; done += (size_t)got) {
        got = reader_read(reader, entry->offset + done, bytes->str + done, entry->length - done,
                          &patience, error);
        if (got < 0)
            return false;
    }
    if (done == entry->length && hash_bytes(bytes->str, done, 0) == entry->hash)
        return true;
    reader_clear(reader);
    return fail(error, ERROR_FAILED, "the file has %s since it was read",
                done < entry->length ? "been cut short" : "changed");
}
