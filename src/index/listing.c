/* Gives the entries of the segments their rows, and lists one of each identity. */
#include "private.h"

#include <stdlib.h>

constexpr uint32_t PREFETCH_DISTANCE = 12;
/* Below this many entries, finding the repeats costs less than a file in the cache. */
constexpr size_t FEWEST_TO_REMEMBER = 4096;

static void clear_derived(void *slot)
{
    derivation_abandon(((DerivedSlot *)slot)->derivation);
}

static void clear_placed(void *data)
{
    PlacedSegment *placed = data;
    segment_unref(placed->segment);
    g_free(placed->codes);
    g_array_unref(placed->derived);
}

static void clear_followed(void *placed)
{
    g_free(((PlacedSegment *)placed)->rows);
    clear_placed(placed);
}

static GArray *placed_array_new(const Index *index)
{
    GArray *placed = g_array_new(FALSE, FALSE, sizeof(PlacedSegment));
    g_array_set_clear_func(placed, index->options.live ? clear_followed : clear_placed);
    return placed;
}

static uint32_t label_code(Index *index, const char *label)
{
    void *code = nullptr;
    if (g_hash_table_lookup_extended(index->label_codes, label, nullptr, &code))
        return GPOINTER_TO_UINT(code);
    char *copy = g_strdup(label);
    g_hash_table_insert(index->label_codes, copy, GUINT_TO_POINTER(index->labels->len));
    g_ptr_array_add(index->labels, copy);
    return index->labels->len - 1;
}

void listing_open(Index *index)
{
    index->placed = placed_array_new(index);
    index->order = g_array_new(FALSE, FALSE, sizeof(Row));
    index->repeats = g_array_new(FALSE, FALSE, sizeof(Repeat));
    index->labels = g_ptr_array_new_with_free_func(g_free);
    index->label_codes = g_hash_table_new(g_str_hash, g_str_equal);
    label_code(index, "");
}

/* A command ends next, and the system then unmaps the cache's files quicker, all at once. */
static void leave_mapped(const PlacedSegment *placed)
{
    static GSList *left;
    if (!placed->segment->is_mapped)
        return;
    left = g_slist_prepend(left, g_bytes_ref(placed->segment->block));
    for (guint kind = 0; kind < placed->derived->len; kind++) {
        GBytes *block = g_array_index(placed->derived, DerivedSlot, kind).block;
        left = block ? g_slist_prepend(left, g_bytes_ref(block)) : left;
    }
}

void listing_close(Index *index)
{
    for (guint i = 0; !index->options.live && i < index->placed->len; i++)
        leave_mapped(index_placed(index, i));
    g_array_unref(index->placed);
    g_free(index->slots);
    free(index->positions);
    g_free(index->stretches);
    hash_map_clear(&index->row_of);
    g_array_unref(index->order);
    g_array_unref(index->repeats);
    g_hash_table_unref(index->label_codes);
    g_ptr_array_unref(index->labels);
}

Spot placed_spot(const PlacedSegment *placed, Spot spot)
{
    const Spot *start = &placed->segment->head->start.spot;
    if (spot.line == start->line)
        spot.column += placed->origin.column - start->column;
    spot.line += placed->origin.line - start->line;
    return spot;
}

/* The newer one is listed; then the original, since an export may lack something; then the later.
 */
static bool hides(EntryRef later, EntryRef earlier)
{
    const int age = entry_compare_age(later, earlier);
    return age ? age > 0 : entry_traits(later).is_exported <= entry_traits(earlier).is_exported;
}

static void hide(Index *index, RowSlot slot, Row by)
{
    index_placed(index, slot.placed)->rows[slot.entry] = ROW_NONE;
    g_array_append_vals(index->repeats, &((Repeat){slot, by}), 1);
}

static Row *put_identity(Index *index, EntryRef at)
{
    const EntryRef ahead = {at.segment,
                            MIN(at.entry + PREFETCH_DISTANCE, at.segment->head->entries - 1)};
    hash_map_prefetch(&index->row_of, identity_of(ahead));
    return hash_map_put(&index->row_of, identity_of(at));
}

/* For the last segment's entries from `first` on. */
static void find_rows(Index *index, uint32_t first)
{
    PlacedSegment *placed = index_placed(index, index->placed->len - 1);
    const uint32_t count = placed->segment->head->entries;
    placed->rows = g_renew(Row, placed->rows, count);
    for (RowSlot slot = {index->placed->len - 1, first}; slot.entry < count; slot.entry++) {
        Row *row = put_identity(index, (EntryRef){placed->segment, slot.entry});
        const RowSlot former = *row == HASH_ABSENT ? (RowSlot){NOWHERE, 0} : index->slots[*row];
        if (*row == HASH_ABSENT)
            *row = (Row)index->row_limit++;
        else
            index->gone -= former.placed == NOWHERE;
        placed->rows[slot.entry] = *row;
        const bool wins =
            former.placed == NOWHERE || hides(slot_entry(index, slot), slot_entry(index, former));
        index->slots[*row] = wins ? slot : former;
        if (former.placed != NOWHERE)
            hide(index, wins ? former : slot, *row);
    }
}

static void set_segment(Index *index, PlacedSegment *placed, Segment *segment)
{
    segment_unref(placed->segment);
    placed->segment = segment_ref(segment);
    placed->codes = g_renew(uint32_t, placed->codes, segment->head->labels);
    for (uint32_t i = 0; i < segment->head->labels; i++)
        placed->codes[i] = label_code(index, segment->text + segment->labels[i]);
}

static void place(Index *index, Segment *segment)
{
    PlacedSegment placed = {.derived = g_array_new(FALSE, TRUE, sizeof(DerivedSlot))};
    g_array_set_clear_func(placed.derived, clear_derived);
    if (segment->head->start.spot.offset && index->placed->len) {
        const PlacedSegment *before = index_placed(index, index->placed->len - 1);
        placed.origin = placed_spot(before, before->segment->head->end.spot);
    }
    set_segment(index, &placed, segment);
    g_array_append_val(index->placed, placed);
}

/* True where `segment` is the last one made again, with more at its end. */
static bool extends_last(const Index *index, Segment *segment)
{
    Segment *last = index_placed(index, index->placed->len - 1)->segment;
    bool same = last->head->start.spot.offset == segment->head->start.spot.offset &&
                last->head->entries <= segment->head->entries;
    for (uint32_t i = 0; same && i < last->head->entries; i++)
        same = identity_of((EntryRef){last, i}) == identity_of((EntryRef){segment, i}) &&
               entry_hash((EntryRef){last, i}) == entry_hash((EntryRef){segment, i});
    return same;
}

static void extend_last(Index *index, Segment *segment)
{
    PlacedSegment *placed = index_placed(index, index->placed->len - 1);
    const uint32_t first = placed->segment->head->entries;
    set_segment(index, placed, segment);
    if (first < segment->head->entries)
        g_array_set_size(placed->derived, 0);
    find_rows(index, first);
}

static void pass_on_derived(PlacedSegment *from, PlacedSegment *to)
{
    g_array_set_size(to->derived, from->derived->len);
    for (guint i = 0; i < from->derived->len; i++) {
        DerivedSlot *slot = &g_array_index(from->derived, DerivedSlot, i);
        if (slot->derivation && derivation_serves(slot->derivation, to->segment))
            g_array_index(to->derived, DerivedSlot, i).derivation =
                g_steal_pointer(&slot->derivation);
    }
}

/* Derived blocks pass to the new segments that have the same content. */
static void place_afresh(Index *index, const GPtrArray *segments)
{
    identity_hand_down(index, segments);
    g_autoptr(GArray) former = index->placed;
    g_auto(HashMap) by_content = {};
    for (guint i = 0; i < former->len; i++)
        *hash_map_put(&by_content, index_placed(index, i)->segment->head->content | 1) = i;
    index->placed = placed_array_new(index);
    for (size_t row = 0; row < index->row_limit; row++)
        index->slots[row].placed = NOWHERE;
    index->gone = index->row_limit;
    g_array_set_size(index->repeats, 0);
    for (guint i = 0; i < segments->len; i++) {
        Segment *segment = segments->pdata[i];
        place(index, segment);
        find_rows(index, 0);
        const uint32_t same = hash_map_get(&by_content, segment->head->content | 1);
        if (same != HASH_ABSENT)
            pass_on_derived(&g_array_index(former, PlacedSegment, same), index_placed(index, i));
    }
}

static int compare_repeats(const void *a, const void *b)
{
    const RowSlot *first = a;
    const RowSlot *second = b;
    if (first->placed != second->placed)
        return first->placed < second->placed ? -1 : 1;
    return (first->entry > second->entry) - (first->entry < second->entry);
}

static void list_reviews(Index *index, const PlacedSegment *placed)
{
    const SegmentHead *head = placed->segment->head;
    if (!head->notes && !index->repeats->len) {
        g_array_append_vals(index->order, placed->rows, head->entries);
        return;
    }
    const guint start = index->order->len;
    Row *kept = &g_array_index(g_array_set_size(index->order, start + head->entries), Row, start);
    guint count = 0;
    for (EntryRef at = {placed->segment, 0}; at.entry < head->entries; at.entry++) {
        kept[count] = placed->rows[at.entry];
        count += kept[count] != ROW_NONE && (!head->notes || entry_traits(at).kind == ITEM_REVIEW);
    }
    g_array_set_size(index->order, start + count);
}

static void list_from(Index *index, guint first)
{
    for (guint i = first; i < index->placed->len; i++)
        list_reviews(index, index_placed(index, i));
    index->listed = (const void *)index->order->data;
    index->listed_count = index->order->len;
}

static size_t count_entries(const GPtrArray *segments)
{
    size_t entries = 0;
    for (guint i = 0; i < segments->len; i++)
        entries += ((const Segment *)segments->pdata[i])->head->entries;
    return entries;
}

bool listing_follow(Index *index, const GPtrArray *segments, int64_t deadline)
{
    guint same = 0;
    while (same < MIN(segments->len, index->placed->len) &&
           segments->pdata[same] == index_placed(index, same)->segment)
        same++;
    if (same == segments->len && same == index->placed->len)
        return false;

    const size_t entries = count_entries(segments);
    const guint repeats = index->repeats->len;
    const bool appends = same == index->placed->len;
    hash_map_reserve(&index->row_of, entries);
    index->slots = g_renew(RowSlot, index->slots, index->row_limit + entries + 1);
    if (same + 1 == index->placed->len && same < segments->len &&
        extends_last(index, segments->pdata[same]))
        extend_last(index, segments->pdata[same]);
    else if (!appends)
        place_afresh(index, segments);
    while (index->placed->len < segments->len &&
           (index->placed->len == same || g_get_monotonic_time() < deadline)) {
        place(index, segments->pdata[index->placed->len]);
        find_rows(index, 0);
    }
    if (!appends || index->repeats->len > repeats) {
        g_array_sort(index->repeats, compare_repeats);
        g_array_set_size(index->order, 0);
        joins_forget(index);
        problems_forget(index);
        same = 0;
    }
    list_from(index, same);
    return true;
}

static void find_repeats(Index *index)
{
    hash_map_reserve(&index->row_of, index->row_limit);
    for (Row row = 0; row < index->row_limit; row++) {
        const EntryRef at = row_entry(index, row);
        g_assert(at.segment);
        Row *listed = put_identity(index, at);
        const Row former = *listed;
        if (former == HASH_ABSENT || hides(at, row_entry(index, former)))
            *listed = row;
        if (former != HASH_ABSENT)
            hide(index, row_slot(index, *listed == row ? former : row), ROW_NONE);
    }
    for (guint i = 0; i < index->repeats->len; i++) {
        Repeat *repeat = &g_array_index(index->repeats, Repeat, i);
        const EntryRef hidden = {index_placed(index, repeat->slot.placed)->segment,
                                 repeat->slot.entry};
        repeat->row = hash_map_get(&index->row_of, identity_of(hidden));
    }
    g_array_sort(index->repeats, compare_repeats);
    hash_map_clear(&index->row_of);
}

static uint64_t digest_of(const GPtrArray *segments)
{
    uint64_t digest = 0;
    for (guint i = 0; i < segments->len; i++) {
        const Segment *segment = segments->pdata[i];
        digest = hash_bytes(&segment->head->checksum, sizeof digest, digest);
        for (guint j = 0; j < segment->sources->len; j++) {
            const char *path = ((const Source *)segment->sources->pdata[j])->path;
            digest = hash_bytes(path, strlen(path), digest);
        }
    }
    return digest;
}

/* The file holds the repeats, and then their hash, which the input's digest seeds. */
static bool recall_repeats(Index *index, const char *stem, uint64_t digest)
{
    g_autoptr(GBytes) file = cache_read(stem, CACHE_REPEATS);
    size_t size = 0;
    const Repeat *repeats = file ? g_bytes_get_data(file, &size) : nullptr;
    const size_t count = size / sizeof *repeats;
    const uint64_t checksum = hash_bytes(repeats, count * sizeof *repeats, digest);
    if (size % sizeof *repeats != sizeof checksum ||
        memcmp(repeats + count, &checksum, sizeof checksum) != 0)
        return false;
    for (size_t i = 0; i < count; i++)
        hide(index, repeats[i].slot, repeats[i].row);
    return true;
}

static void remember_repeats(Index *index, const char *stem, uint64_t digest)
{
    GString *file =
        g_string_new_len(index->repeats->data, index->repeats->len * (gssize)sizeof(Repeat));
    const uint64_t checksum = hash_bytes(file->str, file->len, digest);
    g_autoptr(GBytes) block =
        g_string_free_to_bytes(g_string_append_len(file, (const char *)&checksum, sizeof checksum));
    cache_write(&index->cache, stem, CACHE_REPEATS, &block);
}

void listing_take_once(Index *index, const GPtrArray *segments)
{
    const size_t limit = index->row_limit = count_entries(segments);
    Row *positions = index->positions = hash_new_slots((limit + 1) * sizeof(Row));
    for (Row row = 0; row < limit; row++)
        positions[row] = row;
    index->stretches = g_new(uint32_t, limit / ROWS_PER_STRETCH + 1);
    size_t notes = 0;
    for (Row i = 0, first = 0, stretch = 0; i < segments->len; i++) {
        place(index, segments->pdata[i]);
        PlacedSegment *placed = index_placed(index, i);
        placed->rows = positions + (placed->first = first);
        notes += placed->segment->head->notes;
        for (first += placed->segment->head->entries; stretch * ROWS_PER_STRETCH < first;)
            index->stretches[stretch++] = i;
    }
    const char *stem = limit < FEWEST_TO_REMEMBER ? nullptr : index_placed(index, 0)->segment->stem;
    const uint64_t digest = stem ? digest_of(segments) : 0;
    if (!stem || !recall_repeats(index, stem, digest)) {
        find_repeats(index);
        if (stem)
            remember_repeats(index, stem, digest);
    }
    index->listed = positions;
    index->listed_count = limit;
    if (notes || index->repeats->len)
        list_from(index, 0);
}
