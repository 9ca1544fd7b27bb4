/* Shows where in a text a query's words and places stand. */
#include "node.h"
#include "refdesk/place/locator.h"

static void add_place_hits(const Place *place, const GArray *refs, GArray *hits)
{
    for (guint i = 0; i < refs->len; i++) {
        const PlaceRef *ref = &g_array_index(refs, PlaceRef, i);
        if (place_equal(&ref->place, place))
            g_array_append_val(hits, ref->words);
    }
}

size_t query_find_hits(const Query *query, Part part, const char *text, size_t length, GArray *hits)
{
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(TextRange));
    g_autoptr(GArray) refs = nullptr;
    size_t terms = 0;
    for (guint i = 0; i < query->sought->len; i++) {
        const QueryNode *node = query->sought->pdata[i];
        const guint before = found->len;
        if (node->kind == NODE_PLACE) {
            if (!refs) {
                refs = g_array_new(FALSE, FALSE, sizeof(PlaceRef));
                locator_scan(text, length, LOCATOR_PROSE, refs);
            }
            add_place_hits(&node->place, refs, found);
        } else if (part == PART_COUNT || node->parts & 1U << part) {
            for (TextRange hit = {0}; phrase_find(&node->phrase, text, length, &hit);)
                g_array_append_val(found, hit);
        }
        terms += found->len > before;
    }
    text_merge_ranges(found);
    g_array_append_vals(hits, found->data, found->len);
    return terms;
}
