/* What makes two entries the same review. */
#include "private.h"
#include "refdesk/record/edition.h"

/* Its id and its paper. Without an id it is known by its content, and without a paper too by its
 * place, since equal values may then be of different papers. */
uint64_t identity_of(EntryRef at)
{
    const uint64_t id = entry_key(at, COLUMN_ID_KEY);
    const uint64_t paper = entry_key(at, COLUMN_PAPER_KEY);
    if (id)
        return hash_mix(id, paper | 1) | UINT64_C(1) << 63;
    if (paper)
        return entry_hash(at) | UINT64_C(1) << 63;
    const Extent extent = entry_extent(at);
    const Source *source = at.segment->sources->pdata[extent.source];
    const uint64_t parts[] = {entry_hash(at), extent.offset};
    return hash_bytes(parts, sizeof parts, hash_text(source->path));
}

/* Adds the entries (EntryRef) that come from text reports. */
static void add_reports(GArray *entries, Segment *segment)
{
    uint32_t label = 0;
    while (label < segment->head->labels &&
           strcmp(segment->text + segment->labels[label], edition_format) != 0)
        label++;
    for (EntryRef at = {segment, 0};
         label < segment->head->labels && at.entry < segment->head->entries; at.entry++) {
        if (entry_label(at, FIELD_FORMAT) == label)
            g_array_append_val(entries, at);
    }
}

/* Which part of which file it is. */
static uint64_t seat_of(EntryRef at)
{
    const Extent extent = entry_extent(at);
    const Source *source = at.segment->sources->pdata[extent.source];
    return hash_bytes(source->path, strlen(source->path), extent.item);
}

void identity_hand_down(Index *index, const GPtrArray *segments)
{
    g_autoptr(GArray) before = g_array_new(FALSE, FALSE, sizeof(EntryRef));
    g_autoptr(GArray) now = g_array_new(FALSE, FALSE, sizeof(EntryRef));
    for (guint i = 0; i < index->placed->len; i++)
        add_reports(before, index_placed(index, i)->segment);
    for (guint i = 0; before->len && i < segments->len; i++)
        add_reports(now, segments->pdata[i]);
    g_auto(HashMap) present = {};
    g_auto(HashMap) by_seat = {};
    for (guint i = 0; i < now->len; i++) {
        *hash_map_put(&present, identity_of(g_array_index(now, EntryRef, i))) = i;
        *hash_map_put(&by_seat, seat_of(g_array_index(now, EntryRef, i))) = i;
    }
    for (guint i = 0; i < before->len; i++) {
        const EntryRef former = g_array_index(before, EntryRef, i);
        const uint32_t heir = hash_map_get(&by_seat, seat_of(former));
        if (heir == HASH_ABSENT || hash_map_get(&present, identity_of(former)) != HASH_ABSENT)
            continue;
        const Row row = hash_map_get(&index->row_of, identity_of(former));
        Row *own = hash_map_put(&index->row_of, identity_of(g_array_index(now, EntryRef, heir)));
        if (*own == HASH_ABSENT) {
            *own = row;
            *hash_map_put(&index->row_of, identity_of(former)) = HASH_ABSENT;
        }
    }
}
