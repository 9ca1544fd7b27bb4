/* The file has a line for each paper, sorted by id: id, title, authors and categories, separated
 * by tabs. It is only ever replaced whole, so it is safe to map. Lines are decoded on demand. */
#include "refdesk/arxiv/catalog.h"

#include "refdesk/base/file.h"
#include "refdesk/base/text.h"

#include <string.h>

#define CATALOG_NAME "catalog.tsv"

typedef struct {
    const char *start;
    size_t length;
    CatalogEntry *entry; /* nullptr until it is asked for */
} CatalogLine;

struct Catalog {
    GMappedFile *file;
    GArray *lines;
    GStringChunk *strings;
};

Catalog *catalog_open(void)
{
    g_autofree char *path = file_home_path(HOME_DATA, CATALOG_NAME);
    Catalog *catalog = g_new(Catalog, 1);
    *catalog = (Catalog){.file = g_mapped_file_new(path, FALSE, nullptr),
                         .lines = g_array_new(FALSE, FALSE, sizeof(CatalogLine)),
                         .strings = g_string_chunk_new(4096)};
    const char *at = catalog->file ? g_mapped_file_get_contents(catalog->file) : nullptr;
    size_t left = at ? g_mapped_file_get_length(catalog->file) : 0;
    for (const char *end; left > 0 && (end = memchr(at, '\n', left)); at = end + 1) {
        const CatalogLine line = {.start = at, .length = (size_t)(end - at)};
        if (line.length > 0)
            g_array_append_val(catalog->lines, line);
        left -= line.length + 1;
    }
    return catalog;
}

void catalog_free(Catalog *catalog)
{
    if (!catalog)
        return;
    for (guint i = 0; i < catalog->lines->len; i++)
        g_free(g_array_index(catalog->lines, CatalogLine, i).entry);
    g_array_unref(catalog->lines);
    g_string_chunk_free(catalog->strings);
    g_clear_pointer(&catalog->file, g_mapped_file_unref);
    g_free(catalog);
}

size_t catalog_count(const Catalog *catalog)
{
    return catalog->lines->len;
}

static size_t cell_length(const char *start, size_t length)
{
    const char *tab = memchr(start, '\t', length);
    return tab ? (size_t)(tab - start) : length;
}

const CatalogEntry *catalog_entry(const Catalog *catalog, size_t position)
{
    CatalogLine *line = &g_array_index(catalog->lines, CatalogLine, position);
    if (line->entry)
        return line->entry;
    CatalogEntry *entry = line->entry = g_new(CatalogEntry, 1);
    const char **cells[] = {&entry->arxiv_id, &entry->title, &entry->authors, &entry->categories};
    size_t at = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++) {
        const size_t length = cell_length(line->start + at, line->length - at);
        g_autofree char *text = text_line(line->start + at, (gssize)length);
        *cells[i] = g_string_chunk_insert(catalog->strings, text);
        at = MIN(at + length + 1, line->length);
    }
    return entry;
}

/* The position of the first line whose id is not before `arxiv_id`. */
static size_t seek(const Catalog *catalog, const char *arxiv_id, bool *found)
{
    const size_t wanted = strlen(arxiv_id);
    size_t low = 0;
    *found = false;
    for (size_t high = catalog_count(catalog); low < high;) {
        const size_t middle = low + (high - low) / 2;
        const CatalogLine *line = &g_array_index(catalog->lines, CatalogLine, middle);
        const size_t length = cell_length(line->start, line->length);
        const int order = memcmp(line->start, arxiv_id, MIN(length, wanted));
        *found |= order == 0 && length == wanted;
        if (order < 0 || (order == 0 && length < wanted))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const CatalogEntry *catalog_find(const Catalog *catalog, const char *arxiv_id)
{
    bool found = false;
    const size_t position = seek(catalog, arxiv_id, &found);
    return found ? catalog_entry(catalog, position) : nullptr;
}

static void put_line(Catalog *catalog, const CatalogEntry *entry)
{
    const char *cells[] = {entry->arxiv_id, entry->title, entry->authors, entry->categories};
    g_autoptr(GString) text = g_string_new(nullptr);
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++)
        text_append_line(i ? g_string_append_c(text, '\t') : text, cells[i], -1);
    const CatalogLine line = {.start = g_string_chunk_insert(catalog->strings, text->str),
                              .length = text->len};
    bool found = false;
    const guint position = (guint)seek(catalog, entry->arxiv_id, &found);
    if (found)
        g_array_remove_index(catalog->lines, position);
    g_array_insert_val(catalog->lines, position, line);
}

bool catalog_add(const CatalogEntry *entries, size_t count, GError **error)
{
    g_autoptr(Catalog) catalog = catalog_open();
    for (size_t i = 0; i < count; i++)
        put_line(catalog, &entries[i]);
    g_autoptr(GString) text = g_string_new(nullptr);
    for (guint i = 0; i < catalog->lines->len; i++) {
        const CatalogLine *line = &g_array_index(catalog->lines, CatalogLine, i);
        g_string_append_c(g_string_append_len(text, line->start, (gssize)line->length), '\n');
    }
    g_autofree char *path = file_home_path(HOME_DATA, CATALOG_NAME);
    return file_make_parents(path, error) && file_replace(path, text->str, text->len, true, error);
}
