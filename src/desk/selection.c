#include "refdesk/desk/selection.h"

#include "private.h"
#include "refdesk/query/order.h"
#include "refdesk/query/search.h"

#include <string.h>

struct Selection {
    Search *search;
    GArray *candidates; /* in order; nullptr once all are settled */
    size_t settled;
    GArray *rows;
};

GHashTable *desk_saved_queries(Desk *desk)
{
    GHashTable *saved = marks_saved_queries(desk->marks);
    GHashTableIter each;
    void *name = nullptr;
    void *text = nullptr;
    if (!desk->options.saved_queries)
        return saved;
    for (g_hash_table_iter_init(&each, desk->options.saved_queries);
         g_hash_table_iter_next(&each, &name, &text);) {
        if (!g_hash_table_contains(saved, name))
            g_hash_table_insert(saved, g_strdup(name), g_strdup(text));
    }
    return saved;
}

Query *desk_compile(Desk *desk, const char *text, GError **error)
{
    g_autoptr(GHashTable) saved = strchr(text, '@') ? desk_saved_queries(desk) : nullptr;
    return query_compile(text, desk->table, saved, error);
}

Selection *selection_new(Desk *desk, const Query *query, const char *sort, GError **error)
{
    g_autoptr(Selection) selection = g_new0(Selection, 1);
    selection->search = search_new(query, desk->table);
    selection->rows = g_array_sized_new(FALSE, FALSE, sizeof(Row), 1);
    GArray *candidates = selection->candidates = search_candidates(selection->search);
    if (!order_rows(desk->table, sort, &g_array_index(candidates, Row, 0), candidates->len, error))
        return nullptr;
    selection_advance(selection, 0);
    return g_steal_pointer(&selection);
}

void selection_free(Selection *selection)
{
    search_free(selection->search);
    g_clear_pointer(&selection->candidates, g_array_unref);
    g_array_unref(selection->rows);
    g_free(selection);
}

bool selection_advance(Selection *selection, int64_t microseconds)
{
    const GArray *candidates = selection->candidates;
    if (!candidates)
        return true;
    selection->settled +=
        search_confirm(selection->search, &g_array_index(candidates, Row, selection->settled),
                       candidates->len - selection->settled, g_get_monotonic_time() + microseconds,
                       selection->rows);
    if (selection->settled == candidates->len)
        g_clear_pointer(&selection->candidates, g_array_unref);
    return !selection->candidates;
}

bool selection_is_partial(const Selection *selection)
{
    return selection->candidates || search_lacks_words(selection->search);
}

const char *selection_failure(const Selection *selection)
{
    return search_failure(selection->search);
}

size_t selection_count(const Selection *selection)
{
    return selection->rows->len;
}

const Row *selection_rows(const Selection *selection)
{
    return &g_array_index(selection->rows, Row, 0);
}

gssize selection_position(const Selection *selection, Row row)
{
    const Row *rows = selection_rows(selection);
    for (gssize i = 0; row != ROW_NONE && i < (gssize)selection->rows->len; i++) {
        if (rows[i] == row)
            return i;
    }
    return -1;
}
