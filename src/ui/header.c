#include "header.h"

#include "ui/pane/cell.h"

#include <string.h>

/* What is under way may cut a long query to this. */
constexpr int SUBJECT_LEAST = 12;

G_GNUC_PRINTF(2, 3) static void add_part(GPtrArray *parts, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(parts, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

static void add_activity(Stage *stage, GPtrArray *parts)
{
    const IndexProgress progress = desk_progress(stage->desk);
    const char *work = progress.loading ? "loading" : progress.indexing ? "indexing" : nullptr;
    if (work && progress.percent >= 0)
        add_part(parts, "%s %d%%", work, progress.percent);
    else if (work)
        add_part(parts, "%s", work);
    for (const Feature *const *feature = stage->features; *feature; feature++) {
        if ((*feature)->add_status)
            (*feature)->add_status(stage, parts);
    }
}

static void add_counts(Header *header, Stage *stage, GPtrArray *parts)
{
    const Selection *selection = list_selection(stage->list);
    add_part(parts, "%zu of %zu%s%s", selection_count(selection), desk_row_count(stage->desk),
             desk_is_by_paper(stage->desk) ? "" : " reviews",
             selection_is_partial(selection) ? " (partial)" : "");
    if (desk_progress(stage->desk).loading)
        return;
    if (header->counted_at != stage->desk_changes)
        header->triage = facets_triage(stage->desk);
    header->counted_at = stage->desk_changes;
    const Arrivals arrivals = desk_arrivals(stage->desk);
    if (arrivals.papers + arrivals.reviewed_again)
        add_part(parts, "%zu new", arrivals.papers + arrivals.reviewed_again);
    const size_t *of = header->triage.of;
    if (of[DECISION_KEEP] + of[DECISION_MAYBE] + of[DECISION_DROP] == 0)
        return;
    add_part(parts, "%zu kept", of[DECISION_KEEP]);
    add_part(parts, "%zu to go", of[DECISION_NONE]);
}

/* The query and the sort; or the open paper, where the list is out of sight. */
static char *subject_of(Stage *stage)
{
    const List *list = stage->list;
    if (stage->tiling.zoomed && stage->tiling.focus != PANE_LIST && list_row(list) != ROW_NONE) {
        g_autoptr(GString) key = g_string_new(nullptr);
        g_autoptr(GString) title = g_string_new(nullptr);
        return g_strconcat(cell_text(stage->desk, list_row(list), FIELD_PAPER, false, key), "  ",
                           cell_text(stage->desk, list_row(list), FIELD_TITLE, stage->maths, title),
                           nullptr);
    }
    const char *sort = list_sort(list);
    const bool is_best_first = strcmp(sort, "-relevance") == 0;
    return g_strconcat(list_query_text(list), *list_query_text(list) && *sort ? "  " : "",
                       is_best_first ? "by "
                       : *sort       ? "sorted by "
                                     : "",
                       sort + is_best_first, nullptr);
}

/* Joins as many as fit, and returns the room that is left. */
static int join_parts(const GPtrArray *parts, int room, GString *line)
{
    for (guint i = 0; i < parts->len; i++) {
        const int width = glyph_width(parts->pdata[i], -1) + 3;
        if (width > room)
            continue;
        g_string_append_printf(line, " · %s", (const char *)parts->pdata[i]);
        room -= width;
    }
    return room;
}

void header_paint(Header *header, Stage *stage, Grid *grid)
{
    g_autoptr(GPtrArray) activities = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) counts = g_ptr_array_new_with_free_func(g_free);
    add_activity(stage, activities);
    add_counts(header, stage, counts);
    g_autofree char *subject = subject_of(stage);
    const int wanted = glyph_width(subject, -1);
    const int least = MIN(wanted, SUBJECT_LEAST);

    Pen pen = grid_pen(grid, stage->tiling.tiles.header, 0);
    pen_write(&pen, STYLE_HEADER, header->is_busy ? " refdesk· " : " refdesk  ", -1);
    g_autoptr(GString) activity = g_string_new(nullptr);
    g_autoptr(GString) status = g_string_new(nullptr);
    const int room = join_parts(activities, pen.end - pen.x - least, activity);
    join_parts(counts, room - (wanted - least), status);
    g_string_append(status, activity->str);
    const char *shown = status->str + (status->len ? strlen(" · ") : 0);
    const int status_x = pen.end - glyph_width(shown, -1) - 1;
    pen_fit(&pen, STYLE_HEADER, subject, status_x - (*shown != 0));
    pen_fill(&pen, STYLE_HEADER, " ", status_x);
    pen_printf(&pen, STYLE_HEADER, "%s ", shown);
}
