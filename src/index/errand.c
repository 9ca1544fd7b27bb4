/* The word index of each segment, loaded or made in the background. */
#include "details.h"
#include "harvest.h"
#include "private.h"
#include "words.h"

#include <string.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

struct Errand {
    atomic_int holders; /* the index and the pool */
    Index *index;       /* only its thread-safe parts are used */
    Segment *segment;
    bool distrusts_cache;
    atomic_uint rows_done;
    atomic_bool abandoned;
    atomic_bool done; /* the members below may be read once this is set */
    GBytes *words;
    char *failure;
};

static void release(Errand *errand)
{
    if (--errand->holders)
        return;
    segment_unref(errand->segment);
    g_bytes_unref(errand->words);
    g_free(errand->failure);
    g_free(errand);
}

void errand_abandon(void *data)
{
    Errand *errand = data;
    atomic_store(&errand->abandoned, true);
    release(errand);
}

bool errand_serves(const Errand *errand, const Segment *segment)
{
    return atomic_load(&errand->done) ? !errand->failure : errand->segment == segment;
}

static bool is_wanted(const Errand *errand)
{
    return !atomic_load(&errand->abandoned) && !stop_is_raised(&errand->index->stop);
}

static GBytes *make_words(Errand *errand)
{
    const Segment *segment = errand->segment;
    size_t size = 0;
    for (uint32_t i = 0; i < segment->head->entries; i++)
        size += segment->entries[i].length;
    g_autoptr(Harvest) harvest = harvest_new(size);
    g_auto(Reader) reader = {0};
    g_autoptr(GString) bytes = g_string_new(nullptr);
    for (uint32_t i = 0; i < segment->head->entries; i++) {
        const Entry *entry = &segment->entries[i];
        g_autoptr(GError) error = nullptr;
        g_autoptr(Review) review = nullptr;
        if (segment_read(segment, entry, &reader, &errand->index->stop, bytes, &error))
            review = review_parse(bytes->str, bytes->len, &error);
        if (!is_wanted(errand))
            return nullptr;
        if (error && !errand->failure)
            errand->failure = g_strdup_printf(
                "%s: %s", source_name(segment->sources->pdata[entry->source]), error->message);
        harvest_add(harvest, review);
        atomic_store(&errand->rows_done, i);
    }
    return harvest_finish(harvest, segment->head->content);
}

static void find_words(Errand *errand)
{
    const Segment *segment = errand->segment;
    if (segment->stem && !errand->distrusts_cache) {
        errand->words = cache_read(segment->stem, CACHE_WORDS);
        if (words_check(errand->words, segment->head->content, segment->head->entries))
            return;
        g_bytes_unref(errand->words);
    }
    errand->words = make_words(errand);
    if (errand->words && segment->stem && !errand->failure)
        cache_write(&errand->index->cache, segment->stem, CACHE_WORDS, &errand->words);
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void errand_run(void *task, void **local G_GNUC_UNUSED)
{
    Errand *errand = task;
    /* Checked here, they cost the browser's first search nothing. */
    if (is_wanted(errand) && errand->index->options.live)
        details_of(errand->segment);
    if (is_wanted(errand))
        find_words(errand);
    if (errand->words) {
        atomic_store(&errand->done, true);
        loader_announce(errand->index->loader);
    }
    release(errand);
}

static void start_errand(Index *index, Placed *placed, bool distrusts_cache)
{
    g_clear_pointer(&placed->errand, errand_abandon);
    placed->words = nullptr;
    placed->failure = nullptr;
    placed->errand = g_new0(Errand, 1);
    placed->errand->holders = 2;
    placed->errand->index = index;
    placed->errand->segment = segment_ref(placed->segment);
    placed->errand->distrusts_cache = distrusts_cache;
    pool_push(index->indexers, placed->errand);
}

bool index_update_words(Index *index)
{
    bool changed = false;
    for (guint i = 0; index->wants_words && i < index->placed->len; i++) {
        Placed *placed = index_placed(index, i);
        if (!placed->errand)
            start_errand(index, placed, false);
        if (placed->words || !atomic_load(&placed->errand->done))
            continue;
        placed->words = placed->errand->words;
        placed->failure = placed->errand->failure;
        if (placed->failure)
            index_forget_problems(index);
        changed = true;
    }
    return changed;
}

int index_words_percent(const Index *index)
{
    uint64_t done = 0;
    uint64_t total = 0;
    for (guint i = 0; i < index->placed->len; i++) {
        const Placed *placed = index_placed(index, i);
        const uint64_t size = placed->segment->head->entries + 1;
        total += size;
        done += placed->words ? size : placed->errand ? atomic_load(&placed->errand->rows_done) : 0;
    }
    return total ? (int)(done * 100 / total) : 100;
}

size_t index_words_count(const Index *index)
{
    return index->placed->len;
}

IndexWords index_words(const Index *index, size_t part)
{
    const Placed *placed = index_placed(index, part);
    return (IndexWords){placed->words, placed->rows, placed->segment->head->entries};
}

void index_distrust_words(Index *index, size_t part)
{
    start_errand(index, index_placed(index, part), true);
}

void index_find_term(Index *index, TermKind kind, const char *text, bool prefix, uint8_t *parts)
{
    g_autoptr(GByteArray) found = g_byte_array_sized_new(1);
    /* Where an id is repeated, the later record overwrites the earlier. */
    for (guint i = 0; i < index->placed->len; i++) {
        Placed *placed = index_placed(index, i);
        const uint32_t count = placed->segment->head->entries;
        memset(g_byte_array_set_size(found, count)->data, 0, count);
        if (placed->words && !words_search(placed->words, kind, text, prefix, found->data))
            start_errand(index, placed, true);
        if (!placed->words)
            memset(found->data, PARTS_UNKNOWN, count);
        for (uint32_t entry = 0; entry < count; entry++)
            parts[placed->rows[entry]] = found->data[entry];
    }
}
