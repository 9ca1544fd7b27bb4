/* Any reply from the API gives an error, or entries with valid ids and clean lines. */
#include "arxiv/feed.h"

#include "refdesk/base/arxiv_id.h"

#include <stdint.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(CatalogEntry));
    g_autoptr(GStringChunk) strings = g_string_chunk_new(256);
    (void)atom_read((const char *)data, size, entries, strings, nullptr);
    for (guint i = 0; i < entries->len; i++) {
        const CatalogEntry *entry = &g_array_index(entries, CatalogEntry, i);
        g_autofree char *text =
            g_strconcat(entry->title, entry->authors, entry->categories, nullptr);
        ArxivId id;
        g_assert(arxiv_id_parse(entry->arxiv_id, &id));
        g_assert(g_utf8_validate(text, -1, nullptr) && !strpbrk(text, "\n\r\t\x1b"));
    }
    return 0;
}
