#include "cells.h"

#include "cache.h"
#include "load_job.h"
#include "refdesk/base/error.h"

/* Threads that meet here do the same work, and the first to finish is kept. */
static const Segment *remade(Segment *segment)
{
    if (!atomic_load(&segment->remade)) {
        Segment *made = load_again(segment);
        if (!atomic_compare_exchange_strong(&segment->remade, &(Segment *){nullptr}, made))
            segment_unref(made);
        if (segment->stem)
            cache_remove(segment->stem, CACHE_COLUMNS);
    }
    return atomic_load(&segment->remade);
}

/* A column stays missing where the input too has changed since. */
const void *cells_check(Segment *segment, Column column)
{
    const uint64_t checksum = segment->head->columns[column].checksum;
    const void *cells = segment_find_column(segment, column, checksum);
    cells = cells ? cells : segment_find_column(remade(segment), column, checksum);
    atomic_store(&segment->columns[column], cells);
    return cells;
}

const void *entry_run(EntryRef at, Column column, size_t *size)
{
    const uint32_t *runs = at.segment ? cells_of(at.segment, column) : nullptr;
    return runs_cell(runs, runs ? at.segment->head->entries : 0, at.entry, size);
}

const char *entry_text(EntryRef at, Field field)
{
    if (at.segment && record_field_info(field)->type == TYPE_LABEL)
        return at.segment->text + at.segment->labels[entry_label(at, field)];
    return record_field_slot(field) > SLOT_LIST ? "" : entry_run(at, field, &(size_t){});
}

uint64_t entry_hash(EntryRef at)
{
    const Extent extent = entry_extent(at);
    return extent.item ? hash_bytes(&extent.item, sizeof extent.item, extent.hash) : extent.hash;
}

int entry_compare_age(EntryRef first, EntryRef second)
{
    static const Field fields[] = {FIELD_CREATED, FIELD_VERSION};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        const double one = fmax(entry_number(first, fields[i]), -DBL_MAX);
        const double other = fmax(entry_number(second, fields[i]), -DBL_MAX);
        if (one != other)
            return one > other ? 1 : -1;
    }
    return 0;
}

static bool read_extent(const Extent *extent, SourceReader *reader, const Stop *stop, char *bytes,
                        GError **error)
{
    const Patience patience = {.stop = stop, .milliseconds = -1};
    size_t done = 0;
    for (gssize got = 1; done < extent->length && got; done += (size_t)got) {
        got = source_reader_read(reader, extent->offset + done, bytes + done, extent->length - done,
                                 &patience, error);
        if (got < 0)
            return false;
    }
    if (done == extent->length && hash_bytes(bytes, done, 0) == extent->hash)
        return true;
    source_reader_clear(reader);
    return fail(error, ERROR_FAILED, "the file has %s since it was read",
                done < extent->length ? "been cut short" : "changed");
}

bool entry_load(EntryRef at, ReviewReader *reader, const Stop *stop, size_t *item, GError **error)
{
    const Extent extent = entry_extent(at);
    *item = extent.item;
    if (reader->hash && reader->hash == extent.hash)
        return true;
    reader->hash = 0;
    g_autoptr(GString) bytes = g_string_sized_new(extent.length + SCAN_PADDING);
    g_string_set_size(bytes, extent.length);
    if (!source_reader_open(&reader->source, at.segment->sources->pdata[extent.source], error) ||
        !read_extent(&extent, &reader->source, stop, bytes->str, error) ||
        !record_load(&reader->record, g_steal_pointer(&bytes), error))
        return false;
    reader->hash = extent.hash;
    return true;
}

void review_reader_clear(ReviewReader *reader)
{
    source_reader_clear(&reader->source);
    record_clear(&reader->record);
    reader->hash = 0;
}
