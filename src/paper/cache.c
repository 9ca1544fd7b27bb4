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
#define ENTRY_VERSION PACKAGE_VERSION "-10"
#define BLOCK_TYPE "(ybbisay(idddd))"
#define ANCHOR_TYPE "(suiss)"
/* Pages, version, blocks, anchors, and the floats, lines and sheets as they lie in memory. */
#define ENTRY_TYPE "(iia" BLOCK_TYPE "a" ANCHOR_TYPE "ayayay)"

static_assert(sizeof(PaperFloat) == 56 && sizeof(PaperLine) == 32 && sizeof(PaperSheet) == 44,
              "raise ENTRY_VERSION");

constexpr size_t CACHE_BYTES = PAPER_CACHE_MEGABYTES << 20;

char *paper_cache_path(const char *bytes, size_t length)
{
    g_autofree char *name = g_strdup_printf("papers/%016" PRIx64 "-%zu-" ENTRY_VERSION,
                                            hash_bytes(bytes, length, 0), length);
    return file_home_path(HOME_CACHE, name);
}

/* Takes the reference to `packed`. */
static void unpack_array(GVariant *packed, GArray *array)
{
    g_autoptr(GVariant) owned = packed;
    gsize size = 0;
    const void *bytes = g_variant_get_fixed_array(owned, &size, 1);
    g_array_append_vals(array, bytes, (guint)(size / g_array_get_element_size(array)));
}

static bool unpack_blocks(GVariantIter *blocks, Paper *paper)
{
    PaperBlock read = {};
    gboolean is_equation = FALSE;
    gboolean is_unread = FALSE;
    const char *text = nullptr;
    GVariant *bold = nullptr;
    double box[4] = {};
    while (g_variant_iter_next(blocks, "(ybbi&s@ay(idddd))", &read.kind, &is_equation, &is_unread,
                               &read.page, &text, &bold, &read.box.page, box, box + 1, box + 2,
                               box + 3)) {
        PaperBlock *block =
            paper_edit_block(paper, paper_add_block(paper, read.kind, read.page, text));
        block->is_equation = is_equation;
        block->is_unread = is_unread;
        block->box =
            (PaperBox){read.box.page, (float)box[0], (float)box[1], (float)box[2], (float)box[3]};
        if (g_variant_get_size(bold) == 0) {
            g_variant_unref(bold);
        } else {
            block->bold = g_array_new(FALSE, FALSE, sizeof(TextRange));
            unpack_array(bold, block->bold);
        }
        if (read.kind > PAPER_LINES)
            return false;
    }
    return true;
}

static bool unpack_anchors(GVariantIter *anchors, Paper *paper)
{
    const char *key = nullptr;
    const char *label = nullptr;
    const char *title = nullptr;
    guint block = 0;
    int level = 0;
    while (g_variant_iter_next(anchors, "(&sui&s&s)", &key, &block, &level, &label, &title)) {
        Place place = {};
        g_strlcpy(place.key, key, sizeof place.key);
        if (block >= paper->blocks->len)
            return false;
        paper_add_anchor(paper, &place, block, level, label, title);
    }
    return true;
}

static Paper *unpack(GVariant *entry)
{
    g_autoptr(Paper) paper = paper_new();
    g_autoptr(GVariantIter) blocks = nullptr;
    g_autoptr(GVariantIter) anchors = nullptr;
    GVariant *floats = nullptr;
    GVariant *lines = nullptr;
    GVariant *sheets = nullptr;
    g_variant_get(entry, "(iia" BLOCK_TYPE "a" ANCHOR_TYPE "@ay@ay@ay)", &paper->pages,
                  &paper->version, &blocks, &anchors, &floats, &lines, &sheets);
    unpack_array(floats, paper->floats);
    unpack_array(lines, paper->lines);
    unpack_array(sheets, paper->sheets);
    return unpack_blocks(blocks, paper) && unpack_anchors(anchors, paper) ? g_steal_pointer(&paper)
                                                                          : nullptr;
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

/* `array` may be nullptr. */
static GVariant *pack_array(GArray *array)
{
    return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, array ? array->data : nullptr,
                                     array ? array->len * g_array_get_element_size(array) : 0, 1);
}

static GVariant *pack(const Paper *paper)
{
    GVariantBuilder blocks;
    GVariantBuilder anchors;
    g_variant_builder_init(&blocks, G_VARIANT_TYPE("a" BLOCK_TYPE));
    g_variant_builder_init(&anchors, G_VARIANT_TYPE("a" ANCHOR_TYPE));
    for (guint i = 0; i < paper->blocks->len; i++) {
        const PaperBlock *block = paper_block(paper, i);
        const PaperBox *box = &block->box;
        g_variant_builder_add(&blocks, "(ybbis@ay(idddd))", block->kind, block->is_equation,
                              block->is_unread, block->page, block->text, pack_array(block->bold),
                              box->page, (double)box->x, (double)box->y, (double)box->width,
                              (double)box->height);
    }
    for (guint i = 0; i < paper->anchors->len; i++) {
        const PaperAnchor *anchor = &g_array_index(paper->anchors, PaperAnchor, i);
        g_variant_builder_add(&anchors, ANCHOR_TYPE, anchor->place.key, anchor->block,
                              anchor->level, anchor->label, anchor->title);
    }
    return g_variant_ref_sink(g_variant_new(
        "(iia" BLOCK_TYPE "a" ANCHOR_TYPE "@ay@ay@ay)", paper->pages, paper->version, &blocks,
        &anchors, pack_array(paper->floats), pack_array(paper->lines), pack_array(paper->sheets)));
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
    (void)file_replace(path, bytes->str, bytes->len, false, nullptr);
}
