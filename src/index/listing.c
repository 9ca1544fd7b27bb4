/* Gives the entries of the segments their rows, and lists one of each identity. */
#include "private.h"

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
    g_free(placed->rows);
    g_free(placed->codes);
    g_array_unref(placed->derived);
}

static GArray *placed_array_new(void)
{
    GArray *placed = g_array_new(FALSE, FALSE, sizeof(PlacedSegment));
    g_array_set_clear_func(placed, clear_placed);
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
    index->placed = placed_array_new();
    index->order = g_array_new(FALSE, FALSE, sizeof(Row));
    index->repeats = g_array_new(FALSE, FALSE, sizeof(Repeat));
    index->labels = g_ptr_array_new_with_free_func(g_free);
    index->label_codes = g_hash_table_new(g_str_hash, g_str_equal);
    label_code(index, "");
}

void listing_close(Index *index)
{
    g_array_unref(index->placed);
    g_free(index->slots);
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

/* Its id and its paper. Without an id it is known by its content, and without a paper too by its
 * place, since equal values may then be of different papers. */
static uint64_t identity_of(EntryRef at)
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

/* The newer one is listed; then the original, since an export may lack something; then the later.
 */
static void add_repeat(Index *index, RowSlot slot, Row row)
{
    const RowSlot former = index->slots[row];
    const EntryRef at = slot_entry(index, slot);
    const EntryRef before = slot_entry(index, former);
    const int age = entry_compare_age(at, before);
    const bool wins =
        age ? age > 0 : entry_traits(at).is_exported <= entry_traits(before).is_exported;
    const Repeat repeat = {wins ? former : slot, row};
    index->slots[row] = wins ? slot : former;
    index_placed(index, slot.placed)->rows[slot.entry] = row;
    index_placed(index, repeat.slot.placed)->rows[repeat.slot.entry] = ROW_NONE;
    g_array_append_val(index->repeats, repeat);
}

/* These two give rows to the last segment's entries. This one starts at `first`. */
static void find_rows(Index *index, uint32_t first)
{
    PlacedSegment *placed = index_placed(index, index->placed->len - 1);
    const uint32_t count = placed->segment->head->entries;
    for (RowSlot slot = {index->placed->len - 1, first}; slot.entry < count; slot.entry++) {
        const EntryRef ahead = {placed->segment, MIN(slot.entry + PREFETCH_DISTANCE, count - 1)};
        hash_map_prefetch(&index->row_of, identity_of(ahead));
        Row *row = hash_map_put(&index->row_of, identity_of(slot_entry(index, slot)));
        if (*row == HASH_ABSENT)
            index->slots[ *row = (Row)index->row_limit++].placed = NOWHERE;
        if (index->slots[*row].placed != NOWHERE) {
            add_repeat(index, slot, *row);
            continue;
        }
        index->slots[placed->rows[slot.entry] = *row] = slot;
        index->present++;
    }
}

/* Each entry that meets an earlier one of its identity, in the input's order. */
typedef struct {
    const Repeat *next;
    const Repeat *end;
} KnownRepeats;

static void recall_rows(Index *index, KnownRepeats *known)
{
    const uint32_t position = index->placed->len - 1;
    Row *rows = index_placed(index, position)->rows;
    const uint32_t count = index_placed(index, position)->segment->head->entries;
    for (uint32_t entry = 0; entry < count; entry++) {
        const bool has_more = known->next < known->end && known->next->slot.placed == position;
        Row row = (Row)index->row_limit;
        for (const uint32_t end = has_more ? known->next->slot.entry : count; entry < end; entry++)
            index->slots[rows[entry] = row++] = (RowSlot){position, entry};
        index->present = index->row_limit = row;
        if (has_more)
            add_repeat(index, (RowSlot){position, entry}, known->next++->row);
    }
}

static void set_segment(Index *index, PlacedSegment *placed, Segment *segment)
{
    segment_unref(placed->segment);
    placed->segment = segment_ref(segment);
    placed->codes = g_renew(uint32_t, placed->codes, segment->head->labels);
    for (uint32_t i = 0; i < segment->head->labels; i++)
        placed->codes[i] = label_code(index, segment->text + segment->labels[i]);
    placed->rows = g_renew(Row, placed->rows, segment->head->entries);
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
    g_autoptr(GArray) former = index->placed;
    g_auto(HashMap) by_content = {};
    for (guint i = 0; i < former->len; i++)
        *hash_map_put(&by_content, index_placed(index, i)->segment->head->content | 1) = i;
    index->placed = placed_array_new();
    for (size_t row = 0; row < index->row_limit; row++)
        index->slots[row].placed = NOWHERE;
    index->present = 0;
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

static int compare_repeats(const void *a, const void *b)
{
    const RowSlot *first = a;
    const RowSlot *second = b;
    if (first->placed != second->placed)
        return first->placed < second->placed ? -1 : 1;
    return (first->entry > second->entry) - (first->entry < second->entry);
}

/* The file is a hash of the rest, seeded with the digest, and then the KnownRepeats. */
static void remember_repeats(Index *index, const char *stem, uint64_t digest)
{
    g_autoptr(GArray) met = g_array_copy(index->repeats);
    /* Of all the entries of one row, each but the first met another. */
    g_autofree RowSlot *first = g_memdup2(index->slots, index->row_limit * sizeof(RowSlot));
    for (guint i = 0; i < met->len; i++) {
        Repeat *repeat = &g_array_index(met, Repeat, i);
        const RowSlot other = first[repeat->row];
        if (compare_repeats(&repeat->slot, &other) < 0) {
            first[repeat->row] = repeat->slot;
            repeat->slot = other;
        }
    }
    g_array_sort(met, compare_repeats);
    const uint64_t checksum = hash_bytes(met->data, met->len * sizeof(Repeat), digest);
    GByteArray *file =
        g_byte_array_append(g_byte_array_new(), (const void *)&checksum, sizeof checksum);
    g_byte_array_append(file, (const void *)met->data, met->len * (guint)sizeof(Repeat));
    g_autoptr(GBytes) block = g_byte_array_free_to_bytes(file);
    cache_write(&index->cache, stem, CACHE_REPEATS, &block);
}

/* A command's input is placed once, and needs no table of identities where the cache knows which
 * entries repeat. */
static void place_once(Index *index, const GPtrArray *segments, size_t entries)
{
    const char *stem = ((const Segment *)segments->pdata[0])->stem;
    stem = entries < FEWEST_TO_REMEMBER ? nullptr : stem;
    const uint64_t digest = stem ? digest_of(segments) : 0;
    g_autoptr(GBytes) file = stem ? cache_read(stem, CACHE_REPEATS) : nullptr;
    size_t size = 0;
    const uint64_t *checksum = file ? g_bytes_get_data(file, &size) : nullptr;
    KnownRepeats known = {};
    if (size >= sizeof *checksum &&
        *checksum == hash_bytes(checksum + 1, size - sizeof *checksum, digest)) {
        known.next = (const void *)(checksum + 1);
        known.end = known.next + (size - sizeof *checksum) / sizeof(Repeat);
    } else {
        hash_map_reserve(&index->row_of, entries);
    }
    for (guint i = 0; i < segments->len; i++) {
        place(index, segments->pdata[i]);
        if (known.next)
            recall_rows(index, &known);
        else
            find_rows(index, 0);
    }
    if (stem && !known.next)
        remember_repeats(index, stem, digest);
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

bool listing_take(Index *index, const GPtrArray *segments, int64_t deadline)
{
    size_t entries = 0;
    for (guint i = 0; i < segments->len; i++)
        entries += ((const Segment *)segments->pdata[i])->head->entries;
    guint same = 0;
    while (same < MIN(segments->len, index->placed->len) &&
           segments->pdata[same] == index_placed(index, same)->segment)
        same++;
    if (same == segments->len && same == index->placed->len)
        return false;

    const guint repeats = index->repeats->len;
    const bool appends = same == index->placed->len;
    index->slots = g_renew(RowSlot, index->slots, index->row_limit + entries);
    if (!index->options.live)
        place_once(index, segments, entries);
    else if (same + 1 == index->placed->len && same < segments->len &&
             extends_last(index, segments->pdata[same]))
        extend_last(index, segments->pdata[same]);
    else if (!appends)
        place_afresh(index, segments);
    while (index->placed->len < segments->len &&
           (index->placed->len == same || g_get_monotonic_time() < deadline)) {
        hash_map_reserve(&index->row_of, entries);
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
    for (guint i = same; i < index->placed->len; i++)
        list_reviews(index, index_placed(index, i));
    return true;
}
