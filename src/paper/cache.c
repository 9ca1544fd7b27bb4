/* An entry is a hash of the rest, then a GVariant. The least recently used entries go first. */
#include "readers.h"

#include "refdesk/base/evict.h"
#include "refdesk/base/file.h"
#include "refdesk/base/hash.h"

#include <glib/gstdio.h>
#include <inttypes.h>
#include <string.h>
#include <utime.h>

/* Raise the number whenever a reader's output changes. */
#define ENTRY_VERSION PACKAGE_VERSION "-1"
#define ENTRY_TYPE "(iia(iis)a(suiss))"

enum { CACHE_BYTES = PAPER_CACHE_MEGABYTES << 20 };

char *paper_cache_path(const char *bytes, size_t length)
{
    g_autofree char *name = g_strdup_printf("papers/%016" PRIx64 "-%zu-" ENTRY_VERSION,
                                            hash_bytes(bytes, length, 0), length);
    return file_home_path(HOME_CACHE, name);
}

static Paper *unpack(GVariant *entry)
{
    g_autoptr(Paper) paper = paper_new();
    g_autoptr(GVariantIter) blocks = nullptr;
    g_autoptr(GVariantIter) anchors = nullptr;
    g_variant_get(entry, ENTRY_TYPE, &paper->pages, &paper->version, &blocks, &anchors);
    int kind = 0;
    int number = 0;
    const char *text = nullptr;
    while (g_variant_iter_next(blocks, "(ii&s)", &kind, &number, &text)) {
        if (kind < PAPER_HEADING || kind > PAPER_LINES)
            return nullptr;
        paper_add_block(paper, (PaperBlockKind)kind, number, text);
    }
    const char *key = nullptr;
    const char *label = nullptr;
    guint block = 0;
    while (g_variant_iter_next(anchors, "(&sui&s&s)", &key, &block, &number, &label, &text)) {
        Place place = {{0}};
        g_strlcpy(place.key, key, sizeof place.key);
        if (block >= paper->blocks->len)
            return nullptr;
        paper_add_anchor(paper, &place, block, number, label, text);
    }
    return g_steal_pointer(&paper);
}

Paper *paper_cache_read(const char *path)
{
    g_autofree char *bytes = nullptr;
    size_t length = 0;
    uint64_t hash = 0;
    if (!g_file_get_contents(path, &bytes, &length, nullptr) || length <= sizeof hash)
        return nullptr;
    memcpy(&hash, bytes, sizeof hash);
    const char *body = bytes + sizeof hash;
    length -= sizeof hash;
    if (hash != hash_bytes(body, length, 0))
        return nullptr;
    g_utime(path, nullptr);
    g_autoptr(GVariant) entry = g_variant_ref_sink(
        g_variant_new_from_data(G_VARIANT_TYPE(ENTRY_TYPE), body, length, FALSE, nullptr, nullptr));
    return unpack(entry);
}

static GVariant *pack(const Paper *paper)
{
    GVariantBuilder blocks;
    GVariantBuilder anchors;
    g_variant_builder_init(&blocks, G_VARIANT_TYPE("a(iis)"));
    g_variant_builder_init(&anchors, G_VARIANT_TYPE("a(suiss)"));
    for (guint i = 0; i < paper->blocks->len; i++) {
        const PaperBlock *block = &g_array_index(paper->blocks, PaperBlock, i);
        g_variant_builder_add(&blocks, "(iis)", (int)block->kind, block->page, block->text);
    }
    for (guint i = 0; i < paper->anchors->len; i++) {
        const PaperAnchor *anchor = &g_array_index(paper->anchors, PaperAnchor, i);
        g_variant_builder_add(&anchors, "(suiss)", anchor->place.key, anchor->block, anchor->level,
                              anchor->label, anchor->title);
    }
    return g_variant_ref_sink(
        g_variant_new(ENTRY_TYPE, paper->pages, paper->version, &blocks, &anchors));
}

void paper_cache_write(const char *path, const Paper *paper)
{
    g_autoptr(GVariant) entry = pack(paper);
    const char *body = g_variant_get_data(entry);
    const size_t length = g_variant_get_size(entry);
    const uint64_t hash = hash_bytes(body, length, 0);
    g_autoptr(GString) bytes = g_string_new_len((const char *)&hash, sizeof hash);
    g_string_append_len(bytes, body, (gssize)length);
    if (bytes->len > CACHE_BYTES || !file_make_parents(path, nullptr))
        return;
    g_autofree char *folder = g_path_get_dirname(path);
    evict_oldest(folder, CACHE_BYTES - bytes->len, INT64_MAX, nullptr);
    file_replace(path, bytes->str, bytes->len, false, nullptr);
}
