#include "private.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

constexpr int64_t UPDATE_MICROSECONDS = 3000;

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
    listing_open(index);
    joins_open(index);
    problems_open(index);
    demand_open(index);
    if (!options->starts_later)
        index_start(index, true);
    return index;
}

void index_start(Index *index, bool needs_prose)
{
    loader_start(index->loader, !needs_prose);
}

void index_free(Index *index)
{
    if (!index)
        return;
    stop_raise(&index->stop);
    demand_close(index);
    loader_free(index->loader);
    if (atomic_load(&index->cache.grown))
        cache_sweep(&index->cache);
    listing_close(index);
    joins_close(index);
    g_array_unref(index->problems);
    cache_clear(&index->cache);
    stop_clear(&index->stop);
    g_free(index->first_path);
    g_free(index);
}

bool index_sweep_cache(const Index *index, GError **error)
{
    cache_sweep(&index->cache);
    return cache_check_writes(&index->cache, error);
}

/* A command that has just made the columns goes on to the word index, which takes most memory. */
static void make_room_for_words(const Index *index)
{
    if (index->options.live || !atomic_load(&index->cache.grown) ||
        !g_array_index(index->kinds, DerivedKind, DERIVED_WORDS).is_wanted)
        return;
    for (guint i = 0; i < index->placed->len; i++)
        segment_rest(index_placed(index, i)->segment);
}

static bool update(Index *index, int64_t deadline)
{
    const Offer offer = loader_offer(index->loader);
    g_autoptr(GPtrArray) segments = offer.segments;
    index->percent = offer.percent;
    index->offered = offer.reviews;
    /* A command takes its rows in one piece. */
    if (!index->options.live && offer.loading)
        return false;
    bool changed = index->options.live ? listing_follow(index, segments, deadline) : index->loading;
    if (changed && !index->options.live)
        listing_take_once(index, segments);
    if (changed) {
        joins_update(index);
        make_room_for_words(index);
        index->generation++;
    }
    const bool is_behind = index->placed->len < segments->len;
    if (is_behind)
        loader_announce(index->loader);
    changed |= index->loading != (offer.loading || is_behind);
    index->loading = offer.loading || is_behind;
    index->problems_fresh &= !changed;
    return demand_update(index) || changed;
}

bool index_update(Index *index)
{
    return update(index, g_get_monotonic_time() + UPDATE_MICROSECONDS);
}

bool index_wait(Index *index, bool words, int milliseconds)
{
    const int64_t deadline = g_get_monotonic_time() + (int64_t)milliseconds * 1000;
    g_array_index(index->kinds, DerivedKind, DERIVED_WORDS).is_wanted |= words;
    for (;;) {
        update(index, deadline);
        guint kind = words ? DERIVED_WORDS : DERIVED_WORDS + 1;
        while (kind < index->kinds->len && demand_percent(index, kind) == 100)
            kind++;
        if (!index->loading && kind == index->kinds->len)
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
    const int words = demand_percent(index, DERIVED_WORDS);
    const bool wants_words = g_array_index(index->kinds, DerivedKind, DERIVED_WORDS).is_wanted;
    const bool has_rows = index->options.live || !index->loading;
    return (IndexProgress){.reviews = has_rows ? index->listed_count : index->offered,
                           .loading = index->loading,
                           .indexing = wants_words && words < 100,
                           .percent = index->loading ? index->percent : words};
}
