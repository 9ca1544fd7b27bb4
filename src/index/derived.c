#include "derived.h"

#include "cells.h"
#include "path_column.h"
#include "words/gatherer.h"

#include <inttypes.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

struct Derivation {
    atomic_int holders; /* the index and the pool */
    const DerivationHost *host;
    Segment *segment;
    const char *path;
    bool distrusts_cache;
    atomic_uint entries_done;
    atomic_bool abandoned;
    atomic_bool done; /* the members below may be read once this is set */
    GBytes *block;
    char *failure;
};

Derivation *derivation_new(const DerivationHost *host, Segment *segment, const char *path,
                           bool distrusts_cache)
{
    Derivation *derivation = g_new(Derivation, 1);
    *derivation = (Derivation){.holders = 2,
                               .host = host,
                               .segment = segment_ref(segment),
                               .path = path,
                               .distrusts_cache = distrusts_cache};
    return derivation;
}

static void release(Derivation *derivation)
{
    if (--derivation->holders)
        return;
    segment_unref(derivation->segment);
    g_bytes_unref(derivation->block);
    g_free(derivation->failure);
    g_free(derivation);
}

void derivation_abandon(void *derivation)
{
    if (!derivation)
        return;
    atomic_store(&((Derivation *)derivation)->abandoned, true);
    release(derivation);
}

GBytes *derivation_block(const Derivation *derivation)
{
    return atomic_load(&derivation->done) ? derivation->block : nullptr;
}

const char *derivation_failure(const Derivation *derivation)
{
    return derivation->failure;
}

unsigned derivation_entries_done(const Derivation *derivation)
{
    return atomic_load(&derivation->entries_done);
}

bool derivation_serves(const Derivation *derivation, const Segment *segment)
{
    return atomic_load(&derivation->done) ? !derivation->failure : derivation->segment == segment;
}

static bool is_wanted(const Derivation *derivation)
{
    return !atomic_load(&derivation->abandoned) && !stop_is_raised(derivation->host->stop);
}

/* `add` is given nullptr for a record that cannot be read. False where the work was given up. */
static bool read_entries(Derivation *derivation, void (*add)(void *, Record *, size_t), void *data)
{
    g_auto(ReviewReader) reader = {};
    for (EntryRef at = {derivation->segment, 0}; at.entry < at.segment->head->entries; at.entry++) {
        g_autoptr(GError) error = nullptr;
        size_t item = 0;
        const bool is_loaded = entry_load(at, &reader, derivation->host->stop, &item, &error);
        if (!is_wanted(derivation))
            return false;
        if (!is_loaded && !derivation->failure)
            derivation->failure = g_strdup_printf(
                "%s: %s", source_name(at.segment->sources->pdata[entry_extent(at).source]),
                error->message);
        add(data, is_loaded ? &reader.record : nullptr, item);
        atomic_store(&derivation->entries_done, at.entry);
    }
    return true;
}

static void add_words(void *gatherer, Record *record, size_t item)
{
    g_autoptr(Review) review = record ? record_read_passages(record, item) : nullptr;
    gatherer_add(gatherer, review);
}

static GBytes *make_words(Derivation *derivation, void **gatherer)
{
    const SegmentHead *head = derivation->segment->head;
    size_t size = 0;
    uint64_t last = 0;
    for (EntryRef at = {derivation->segment, 0}; at.entry < head->entries; at.entry++) {
        const Extent extent = entry_extent(at);
        size += extent.hash == last ? 0 : extent.length;
        last = extent.hash;
    }
    *gatherer = *gatherer ? *gatherer : gatherer_new();
    gatherer_start(*gatherer, size);
    return read_entries(derivation, add_words, *gatherer)
               ? gatherer_finish(*gatherer, head->content)
               : nullptr;
}

static void add_path(void *gatherer, Record *record, size_t item)
{
    path_gatherer_add(gatherer, record, item);
}

static GBytes *make_path_column(Derivation *derivation)
{
    const SegmentHead *head = derivation->segment->head;
    g_autoptr(PathGatherer) gatherer = path_gatherer_new(derivation->path, head->entries);
    return read_entries(derivation, add_path, gatherer)
               ? path_gatherer_finish(gatherer, head->content)
               : nullptr;
}

/* Where another allocator stands in for glibc's, the first call sets glibc's up without a lock. */
static void release_free_memory(void)
{
#ifdef __GLIBC__
    static GMutex lock;
    g_mutex_lock(&lock);
    malloc_trim(0);
    g_mutex_unlock(&lock);
#endif
}

void derivation_free_local(void *local)
{
    gatherer_free(local);
    release_free_memory();
}

static GBytes *find_block(Derivation *derivation, void **local)
{
    const Segment *segment = derivation->segment;
    const SegmentHead *head = segment->head;
    const char *path = derivation->path;
    g_autofree char *ending =
        path ? g_strdup_printf(".%" PRIx64 CACHE_PATH, hash_text(path)) : g_strdup(CACHE_WORDS);
    g_autoptr(GBytes) cached =
        segment->stem && !derivation->distrusts_cache ? cache_read(segment->stem, ending) : nullptr;
    if (path ? path_column_check(cached, head->content, path)
             : words_check(cached, head->content, head->entries))
        return g_steal_pointer(&cached);
    GBytes *made = path ? make_path_column(derivation) : make_words(derivation, local);
    if (made && segment->stem && !derivation->failure)
        cache_write(derivation->host->cache, segment->stem, ending, &made);
    segment_rest(segment);
    release_free_memory();
    return made;
}

void derivation_run(void *task, void **local)
{
    Derivation *derivation = task;
    derivation->block = is_wanted(derivation) ? find_block(derivation, local) : nullptr;
    if (derivation->block) {
        atomic_store(&derivation->done, true);
        derivation->host->announce(derivation->host->data);
    }
    release(derivation);
}
