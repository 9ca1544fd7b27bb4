#include "private.h"

#include <string.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { UPDATE_MICROSECONDS = 3000, PREFETCH_DISTANCE = 12 };

static void clear_placed(void *data)
{
    Placed *placed = data;
    segment_unref(placed->segment);
    g_free(placed->rows);
    g_free(placed->codes);
    g_clear_pointer(&placed->errand, errand_abandon);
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

/* Left to itself, glibc raises these as large blocks are freed, and each thread then keeps tens of
 * megabytes for as long as the browser is open. */
static void bound_idle_memory(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 2 << 20);
    mallopt(M_TRIM_THRESHOLD, 2 << 20);
#endif
}

Index *index_open(const IndexOptions *options)
{
    if (options->live)
        bound_idle_memory();
    Index *index = g_new0(Index, 1);
    index->options = *options;
    index->options.paths = nullptr;
    index->first_path = g_strdup(options->paths[0]);
    stop_init(&index->stop);
    cache_init(&index->cache, !options->thorough);
    index->loader = loader_new(options, &index->cache, &index->stop);
    index->loading = true;
    index->placed = g_array_new(FALSE, FALSE, sizeof(Placed));
    g_array_set_clear_func(index->placed, clear_placed);
    index->order = g_array_new(FALSE, FALSE, sizeof(Row));
    index->older = g_array_new(FALSE, FALSE, sizeof(Row));
    index->labels = g_ptr_array_new_with_free_func(g_free);
    index->label_codes = g_hash_table_new(g_str_hash, g_str_equal);
    label_code(index, "");
    index->problems = g_array_new(FALSE, FALSE, sizeof(IndexProblem));
    g_array_set_clear_func(index->problems, index_problem_clear);
    index->indexers = pool_new(errand_run, g_free, options->live ? YIELD_ALL : YIELD_NOT);
    index->wants_words = options->live;
    return index;
}

void index_free(Index *index)
{
    if (!index)
        return;
    stop_raise(&index->stop);
    pool_free(index->indexers);
    loader_free(index->loader);
    if (atomic_load(&index->cache.grown))
        index_sweep_cache(index);
    g_array_unref(index->placed);
    g_free(index->slots);
    hash_map_clear(&index->row_of);
    g_array_unref(index->order);
    g_hash_table_unref(index->label_codes);
    g_ptr_array_unref(index->labels);
    hash_map_clear(&index->latest);
    g_array_unref(index->older);
    g_array_unref(index->problems);
    cache_clear(&index->cache);
    stop_clear(&index->stop);
    g_free(index->first_path);
    g_free(index);
}

void index_sweep_cache(const Index *index)
{
    cache_sweep(&index->cache);
}

Spot placed_spot(const Placed *placed, Spot spot)
{
    const Spot *start = &placed->segment->head->start.spot;
    if (spot.line == start->line)
        spot.column += placed->origin.column - start->column;
    spot.line += placed->origin.line - start->line;
    return spot;
}

/* A record without an id is known by its place. */
static uint64_t identity_of(const Segment *segment, const Entry *entry)
{
    if (entry->identity)
        return entry->identity;
    const Source *source = segment->sources->pdata[entry->source];
    const uint64_t parts[] = {entry->hash, entry->offset};
    return hash_bytes(parts, sizeof parts, hash_text(source->path));
}

/* Gives rows to the last segment's entries from `first` on. */
static void add_rows(Index *index, uint32_t first)
{
    const uint32_t position = index->placed->len - 1;
    Placed *placed = index_placed(index, position);
    const Segment *segment = placed->segment;
    const uint32_t count = segment->head->entries;
    placed->codes = g_renew(uint32_t, placed->codes, segment->head->labels);
    for (uint32_t i = 0; i < segment->head->labels; i++)
        placed->codes[i] = label_code(index, segment->text + segment->labels[i]);
    placed->rows = g_renew(Row, placed->rows, count);

    for (uint32_t i = first; i < count; i++) {
        if (i + PREFETCH_DISTANCE < count)
            hash_map_prefetch(&index->row_of, segment->entries[i + PREFETCH_DISTANCE].identity);
        Row *row = hash_map_put(&index->row_of, identity_of(segment, &segment->entries[i]));
        if (*row == HASH_ABSENT)
            *row = (Row)index->row_limit++;
        else
            index->repeats += index->slots[*row].placed != NOWHERE;
        index->slots[*row] = (Slot){position, i};
        placed->rows[i] = *row;
    }
    if (count > first)
        g_array_append_vals(index->order, placed->rows + first, count - first);
}

static void place(Index *index, Segment *segment)
{
    Placed placed = {.segment = segment_ref(segment)};
    if (segment->head->start.spot.offset && index->placed->len) {
        const Placed *before = index_placed(index, index->placed->len - 1);
        placed.origin = placed_spot(before, before->segment->head->end.spot);
    }
    g_array_append_val(index->placed, placed);
    add_rows(index, 0);
}

/* True where `segment` is the last one made again, with more at its end. */
static bool extends_last(const Index *index, const Segment *segment)
{
    const Segment *last = index_placed(index, index->placed->len - 1)->segment;
    bool same = last->head->start.spot.offset == segment->head->start.spot.offset &&
                last->head->entries <= segment->head->entries;
    for (uint32_t i = 0; same && i < last->head->entries; i++)
        same = identity_of(last, &last->entries[i]) == identity_of(segment, &segment->entries[i]) &&
               last->entries[i].hash == segment->entries[i].hash;
    return same;
}

static void extend_last(Index *index, Segment *segment)
{
    Placed *placed = index_placed(index, index->placed->len - 1);
    const uint32_t first = placed->segment->head->entries;
    segment_unref(placed->segment);
    placed->segment = segment_ref(segment);
    if (first < segment->head->entries) {
        g_clear_pointer(&placed->errand, errand_abandon);
        placed->words = nullptr;
        placed->failure = nullptr;
    }
    add_rows(index, first);
    index_forget_problems(index);
}

static void forget_derived(Index *index)
{
    hash_map_clear(&index->latest);
    index->papers_done = 0;
    index_forget_problems(index);
}

/* Word indexes pass to the new segments that have the same content. */
static void place_afresh(Index *index, const GPtrArray *segments)
{
    g_autoptr(GHashTable) errands =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, errand_abandon);
    for (guint i = 0; i < index->placed->len; i++) {
        Placed *placed = index_placed(index, i);
        if (placed->errand)
            g_hash_table_insert(errands,
                                g_memdup2(&placed->segment->head->content, sizeof(uint64_t)),
                                g_steal_pointer(&placed->errand));
    }
    g_array_set_size(index->placed, 0);
    g_array_set_size(index->order, 0);
    for (size_t row = 0; row < index->row_limit; row++)
        index->slots[row].placed = NOWHERE;
    index->repeats = 0;
    for (guint i = 0; i < segments->len; i++) {
        Segment *segment = segments->pdata[i];
        place(index, segment);
        g_autofree void *key = nullptr;
        Errand *errand = g_hash_table_lookup(errands, &segment->head->content);
        if (errand && errand_serves(errand, segment)) {
            g_hash_table_steal_extended(errands, &segment->head->content, &key, nullptr);
            index_placed(index, i)->errand = errand;
        }
    }
    forget_derived(index);
}

static void drop_repeats_from_order(Index *index)
{
    g_array_set_size(index->order, 0);
    for (guint i = 0; i < index->placed->len; i++) {
        const Placed *placed = index_placed(index, i);
        for (uint32_t entry = 0; entry < placed->segment->head->entries; entry++) {
            if (index_lists(index, i, entry))
                g_array_append_val(index->order, placed->rows[entry]);
        }
    }
    forget_derived(index);
}

/* Returns true where anything changed. */
static bool take_segments(Index *index, const GPtrArray *segments, int64_t deadline)
{
    size_t rows = 0;
    for (guint i = 0; i < segments->len; i++)
        rows += ((const Segment *)segments->pdata[i])->head->entries;
    guint same = 0;
    while (same < MIN(segments->len, index->placed->len) &&
           segments->pdata[same] == index_placed(index, same)->segment)
        same++;
    if (same == segments->len && same == index->placed->len)
        return false;

    hash_map_reserve(&index->row_of, rows);
    index->slots = g_renew(Slot, index->slots, index->row_limit + rows);
    size_t repeats = index->repeats;
    if (same + 1 == index->placed->len && same < segments->len &&
        extends_last(index, segments->pdata[same])) {
        extend_last(index, segments->pdata[same]);
    } else if (same < index->placed->len) {
        place_afresh(index, segments);
        repeats = 0;
    }
    while (index->placed->len < segments->len) {
        place(index, segments->pdata[index->placed->len]);
        if (g_get_monotonic_time() > deadline)
            break;
    }
    if (index->repeats > repeats)
        drop_repeats_from_order(index);
    index->generation++;
    return true;
}

static bool update(Index *index, int64_t deadline)
{
    const Offer offer = loader_offer(index->loader);
    g_autoptr(GPtrArray) segments = offer.segments;
    bool changed = take_segments(index, segments, deadline);
    const bool is_behind = index->placed->len < segments->len;
    if (is_behind)
        loader_announce(index->loader);
    changed |= index->loading != (offer.loading || is_behind);
    index->loading = offer.loading || is_behind;
    index->percent = offer.percent;
    index->problems_fresh &= !changed;
    return index_update_words(index) || changed;
}

bool index_update(Index *index)
{
    return update(index, g_get_monotonic_time() + UPDATE_MICROSECONDS);
}

bool index_wait(Index *index, bool words, int milliseconds)
{
    const int64_t deadline = g_get_monotonic_time() + (int64_t)milliseconds * 1000;
    index->wants_words |= words;
    for (;;) {
        update(index, deadline);
        if (!index->loading && (!words || index_words_percent(index) == 100))
            return true;
        const int64_t left = deadline - g_get_monotonic_time();
        if (left <= 0)
            return false;
        loader_await(index->loader, left);
    }
}

unsigned index_generation(const Index *index)
{
    return index->generation;
}

IndexProgress index_progress(const Index *index)
{
    const int words = index_words_percent(index);
    return (IndexProgress){.reviews = index->order->len,
                           .loading = index->loading,
                           .indexing = index->wants_words && words < 100,
                           .percent = index->loading ? index->percent : words};
}
