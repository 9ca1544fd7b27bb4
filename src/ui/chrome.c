/* The header and the panes' title lines. */
#include "actions.h"
#include "parts.h"

#include <string.h>

G_GNUC_PRINTF(2, 3) static void add_part(GPtrArray *parts, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(parts, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

static void add_activity(App *app, GPtrArray *parts)
{
    const IndexProgress progress = desk_progress(app->desk);
    const char *stage = progress.loading ? "loading" : progress.indexing ? "indexing" : nullptr;
    if (stage && progress.percent >= 0)
        add_part(parts, "%s %d%%", stage, progress.percent);
    else if (stage)
        add_part(parts, "%s", stage);
    if (app->fetch)
        add_part(parts, "%s", app->fetch_progress);
    const guint problems = problems_count(app);
    g_autofree char *key = keymap_hint(app, "problems");
    if (problems)
        add_part(parts, "%u problem%s (%s)", problems, text_plural(problems), key);
}

static void add_triage(App *app, GPtrArray *parts)
{
    List *list = &app->list;
    if (list->triage_is_stale)
        list->triage = facets_triage(app->desk);
    list->triage_is_stale = false;
    const size_t *of = list->triage.of;
    if (of[DECISION_KEEP] + of[DECISION_MAYBE] + of[DECISION_DROP] == 0)
        return;
    add_part(parts, "%zu kept", of[DECISION_KEEP]);
    add_part(parts, "%zu to go", of[DECISION_NONE]);
}

void chrome_paint_header(App *app, Grid *grid)
{
    enum { QUERY_LEAST = 12 };
    const List *list = &app->list;
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    add_part(parts, "%zu of %zu%s", selection_count(list->selection),
             desk_progress(app->desk).reviews,
             selection_is_partial(list->selection) ? " (partial)" : "");
    add_activity(app, parts);
    add_triage(app, parts);

    Pen pen = grid_pen(grid, app->layout.header, 0);
    pen_write(&pen, STYLE_HEADER, " refdesk  ", -1);
    g_autofree char *filter =
        g_strconcat(list->query_text, *list->query_text && *list->sort ? "  " : "",
                    *list->sort ? "sorted by " : "", list->sort, nullptr);
    const int room = pen.end - pen.x - MIN(glyph_width(filter, -1) + 2, QUERY_LEAST);
    g_autoptr(GString) status = g_string_new(parts->pdata[0]);
    for (guint i = 1; i < parts->len; i++) {
        if (glyph_width(status->str, -1) + glyph_width(parts->pdata[i], -1) + 4 <= room)
            g_string_append_printf(status, " · %s", (const char *)parts->pdata[i]);
    }
    const int status_x = pen.end - glyph_width(status->str, -1) - 1;
    pen_fit(&pen, STYLE_HEADER, filter, status_x - 1);
    pen_fill(&pen, STYLE_HEADER, " ", status_x);
    pen_printf(&pen, STYLE_HEADER, "%s ", status->str);
}

static void draw_rule(Pen *pen, int end, bool focused)
{
    const char *heavy = glyph_locale_is_utf8() ? "━" : "=";
    pen_fill(pen, focused ? STYLE_FOCUS : STYLE_RULE, focused ? heavy : "─", end);
}

Pen chrome_start_title(Grid *grid, Rect pane, bool focused)
{
    Pen pen = grid_pen(grid, pane, 0);
    draw_rule(&pen, pen.x + 1, focused);
    pen_write(&pen, STYLE_PLAIN, " ", -1);
    return pen;
}

void chrome_finish_title(Pen *pen, const char *position, bool focused)
{
    const int start = pen->end - (int)strlen(position) - 3;
    draw_rule(pen, start, focused);
    if (pen->x <= start)
        pen_printf(pen, STYLE_LABEL, " %s ", position);
    draw_rule(pen, pen->end, focused);
}

static char *tab_label(const ReviewPane *reader, Tab tab, bool named)
{
    GString *label = g_string_new(nullptr);
    g_string_printf(label, "%d", (int)tab + 1);
    if (named || tab == reader->tab)
        g_string_append_printf(label, " %s", tab_name(tab));
    const Review *review = named && reader->dossier ? reader->dossier->review : nullptr;
    if (review && tab == TAB_COMMENTS && review->comments->len)
        g_string_append_printf(label, " %d+%d", comments_major_count(review),
                               (int)review->comments->len - comments_major_count(review));
    if (review && tab == TAB_PLACES && reader->place_count)
        g_string_append_printf(label, " %u", reader->place_count);
    return g_string_free(label, FALSE);
}

void chrome_paint_tabs(App *app, Grid *grid)
{
    enum { NAMED_FROM_COLUMNS = 78 };
    const ReviewPane *reader = &app->reader;
    const Rect line = app->layout.tab_line;
    const bool focused = app->focus == PANE_READER;
    Pen pen = grid_pen(grid, line, 0);
    draw_rule(&pen, pen.x + 1, focused);
    for (Tab tab = 0; tab < TAB_COUNT; tab++) {
        g_autofree char *label = tab_label(reader, tab, line.width >= NAMED_FROM_COLUMNS);
        const int start = pen.x;
        if (tab == reader->tab)
            pen_printf(&pen, focused ? STYLE_CURSOR : STYLE_STRONG, "[%s]", label);
        else
            pen_printf(&pen, STYLE_PLAIN, " %s ", label);
        app->tab_areas[tab] = (Rect){start, line.y, pen.x - start, line.height};
    }
    g_autofree char *position = view_position(&reader->view);
    chrome_finish_title(&pen, position, focused);
}
