#include "export_choice.h"

#include "private.h"
#include "refdesk/table/papers.h"

static void *lead_of(Table *table, Row row)
{
    return GUINT_TO_POINTER(*papers_current(table, row).rows);
}

/* How many current reviews of each paper are requested, by its lead. */
static GHashTable *count_by_paper(Table *table, const ExportRequest *request)
{
    GHashTable *counts = g_hash_table_new(nullptr, nullptr);
    for (size_t i = 0; i < request->count; i++) {
        void *lead = lead_of(table, request->rows[i]);
        if (!papers_is_superseded(table, request->rows[i]))
            g_hash_table_insert(
                counts, lead,
                GSIZE_TO_POINTER(GPOINTER_TO_SIZE(g_hash_table_lookup(counts, lead)) +
                                 table_reviews(table, &request->rows[i]).count));
    }
    return counts;
}

ExportChoice export_choose(Desk *desk, const ExportRequest *request, ExportUnit unit)
{
    Table *table = desk->table;
    ExportChoice choice = {.rows = g_array_new(FALSE, FALSE, sizeof(Row)),
                           .whole = g_hash_table_new(nullptr, nullptr)};
    if (unit == EACH_LISTED) {
        g_array_append_vals(choice.rows, request->rows, (guint)request->count);
        return choice;
    }
    const bool joins =
        unit == EACH_DOSSIER && (table_is_by_paper(table) || !request->keeps_superseded);
    g_autoptr(GHashTable) counts = joins ? count_by_paper(table, request) : nullptr;
    for (size_t i = 0; i < request->count; i++) {
        const Row *row = &request->rows[i];
        const RowSpan current = papers_current(table, *row);
        const bool is_old = papers_is_superseded(table, *row);
        const bool is_whole =
            unit == EACH_PAPER ||
            (joins && !is_old &&
             GPOINTER_TO_SIZE(g_hash_table_lookup(counts, lead_of(table, *row))) == current.count);
        const RowSpan reviews =
            unit == EACH_RECORD && !is_old ? table_reviews(table, row) : (RowSpan){row, 1};
        if (is_old && !request->keeps_superseded)
            choice.superseded++;
        else if (!is_whole)
            g_array_append_vals(choice.rows, reviews.rows, (guint)reviews.count);
        else if (g_hash_table_add(choice.whole, lead_of(table, *row)))
            g_array_append_vals(choice.rows, current.rows, 1);
    }
    return choice;
}

void export_choice_clear(ExportChoice *choice)
{
    g_array_unref(choice->rows);
    g_hash_table_unref(choice->whole);
}
