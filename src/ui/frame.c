#include "frame.h"

#include "hints.h"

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

static void add_triage(Frame *frame, Stage *stage, GPtrArray *parts)
{
    if (frame->counted_at != stage->desk_changes)
        frame->triage = facets_triage(stage->desk);
    frame->counted_at = stage->desk_changes;
    const size_t *of = frame->triage.of;
    if (of[DECISION_KEEP] + of[DECISION_MAYBE] + of[DECISION_DROP] == 0)
        return;
    add_part(parts, "%zu kept", of[DECISION_KEEP]);
    add_part(parts, "%zu to go", of[DECISION_NONE]);
}

static void paint_header(Frame *frame, Stage *stage, Grid *grid)
{
    enum { QUERY_LEAST = 12 };
    const List *list = stage->list;
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    add_part(parts, "%zu of %zu%s", selection_count(list_selection(list)),
             desk_progress(stage->desk).reviews,
             selection_is_partial(list_selection(list)) ? " (partial)" : "");
    add_activity(stage, parts);
    add_triage(frame, stage, parts);

    Pen pen = grid_pen(grid, stage->tiling.tiles.header, 0);
    pen_write(&pen, STYLE_HEADER, " refdesk  ", -1);
    g_autofree char *filter =
        g_strconcat(list_query_text(list), *list_query_text(list) && *list_sort(list) ? "  " : "",
                    *list_sort(list) ? "sorted by " : "", list_sort(list), nullptr);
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

static void paint_divider(Grid *grid, Rect area)
{
    for (int line = 0; line < area.height; line++) {
        Pen pen = grid_pen(grid, area, line);
        pen_fill(&pen, STYLE_RULE, area.width == 1 ? "│" : "─", pen.end);
    }
}

bool frame_paint(Frame *frame, Stage *stage, Grid *grid)
{
    const struct Tiles *tiles = &stage->tiling.tiles;
    const bool has_menu = menu_kind(stage->menu) != nullptr;
    const bool has_prompt = prompt_kind(stage->prompt) != nullptr;
    const Pane focus = stage->tiling.focus;
    grid_reset(grid, stage->tiling.screen.width, stage->tiling.screen.height);
    paint_header(frame, stage, grid);
    const ListScene scene = {.desk = stage->desk,
                             .list = stage->list,
                             .keymap = stage->keymap,
                             .area = tiles->panes[PANE_LIST],
                             .focused = focus == PANE_LIST && !has_menu,
                             .maths = stage->maths};
    const bool unfinished = columns_paint(stage->columns, &scene, grid);
    if (tiles->beside)
        paint_divider(grid, tiles->list_divider);
    if (has_menu) {
        menu_paint(stage->menu, grid, tiles->menu);
    } else {
        review_pane_paint(stage->review, grid, tiles->tab_line, focus == PANE_REVIEW);
        if (tiles->paper_divider.width == 1)
            paint_divider(grid, tiles->paper_divider);
        paper_pane_paint(stage->paper, grid, tiles->panes[PANE_PAPER], focus == PANE_PAPER);
    }
    const int below = MAX(tiles->footer.y - has_prompt, 0);
    message_paint(stage->message, grid,
                  has_prompt ? prompt_paint(stage->prompt, grid, below) : below);
    if (!has_prompt || below < tiles->footer.y)
        hints_paint(stage, grid);
    return unfinished;
}
