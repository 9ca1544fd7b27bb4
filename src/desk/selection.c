#include "refdesk/desk/selection.h"

#include "private.h"
#include "refdesk/query/order.h"
#include "refdesk/query/search.h"

#include <string.h>

/* What a new selection may spend on slow words before it leaves them to selection_advance. */
constexpr int64_t FIRST_MICROSECONDS = 2000;

struct Selection {
    Table *table;
    bool by_paper;
    RowOrder *order;
    Search *search;
    GError *mistake;    /* in the query, which showed only after it was compiled */
    GArray *candidates; /* in order; nullptr until they are found */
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
    *selection = (Selection){.table = desk->table,
                             .by_paper = table_is_by_paper(desk->table),
                             .order = order_new(desk->table, sort, error),
                             .search = search_new(query, desk->table),
                             .rows = g_array_sized_new(FALSE, FALSE, sizeof(Row), 1)};
    if (!selection->order)
        return nullptr;
    if (query_check(query, desk->table, &selection->mistake))
        selection_advance(selection, FIRST_MICROSECONDS);
    return g_steal_pointer(&selection);
}

void selection_free(Selection *selection)
{
    g_clear_pointer(&selection->order, order_free);
    search_free(selection->search);
    g_clear_error(&selection->mistake);
    g_clear_pointer(&selection->candidates, g_array_unref);
    g_array_unref(selection->rows);
    g_free(selection);
}

static bool is_settled(const Selection *selection)
{
    return selection->mistake ||
           (selection->candidates && selection->settled == selection->candidates->len);
}

bool selection_advance(Selection *selection, int64_t microseconds)
{
    const int64_t deadline = g_get_monotonic_time() + microseconds;
    if (is_settled(selection))
        return true;
    const bool is_first = !selection->candidates;
    if (is_first && !(selection->candidates = search_candidates(selection->search, deadline)))
        return false;
    Row *rows = &g_array_index(selection->candidates, Row, selection->settled);
    const size_t left = selection->candidates->len - selection->settled;
    if (is_first)
        order_rows(selection->order, rows, left);
    selection->settled += search_confirm(selection->search, rows, left, deadline, selection->rows);
    return is_settled(selection);
}

bool selection_is_partial(const Selection *selection)
{
    return !is_settled(selection) || search_lacks_words(selection->search);
}

const char *selection_failure(const Selection *selection)
{
    return selection->mistake ? selection->mistake->message : search_failure(selection->search);
}

Field selection_sort_field(const Selection *selection)
{
    return order_first_field(selection->order);
}

void selection_put_first(Selection *selection, const Row *rows, size_t count)
{
    order_put_first(selection->table, &g_array_index(selection->rows, Row, 0), selection->rows->len,
                    (RowSpan){rows, count});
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
    if (selection->by_paper && row != ROW_NONE)
        row = papers_current(selection->table, row).rows[0];
    for (gssize i = 0; row != ROW_NONE && i < (gssize)selection->rows->len; i++) {
        if (rows[i] == row)
            return i;
    }
    return -1;
}
