#include "parts.h"

#include <string.h>

enum {
    BESIDE_FROM_COLUMNS = 160,
    SIDE_BESIDE_FROM_COLUMNS = 80,
    LIST_BESIDE_COLUMNS = 76,
    READER_MARGINS = 3,
    ROOMY_FROM_LINES = 30,
    SPLIT_FROM_LINES = 6,
    MENU_LEAST_LINES = 10,
};

/* Both cut a piece off `area` and return it. */
static Rect cut_top(Rect *area, int lines)
{
    const Rect piece = {area->x, area->y, area->width, CLAMP(lines, 0, area->height)};
    area->y += piece.height;
    area->height -= piece.height;
    return piece;
}

static Rect cut_left(Rect *area, int columns)
{
    const Rect piece = {area->x, area->y, CLAMP(columns, 0, area->width), area->height};
    area->x += piece.width;
    area->width -= piece.width;
    return piece;
}

static bool side_is_shown(const App *app)
{
    return app->side.aim.mode != SIDE_CLOSED && !app->menu.kind;
}

/* With its heading. It depends on the whole input, so that a query does not move the reader. */
static int list_lines(const App *app, int body_lines)
{
    const int dragged = app->list_percent[0];
    const int percent =
        dragged ? dragged : settings_number(app->options.settings, SETTING_LIST_SIZE);
    const int share = CLAMP((body_lines * percent + 50) / 100, 2, body_lines - 2);
    const size_t reviews = desk_progress(app->desk).reviews;
    const int lines = dragged || reviews >= (size_t)share ? share : (int)MAX(reviews, 1) + 1;
    if (side_is_shown(app) && app->focus != PANE_LIST)
        return body_lines < ROOMY_FROM_LINES ? 1 : MIN(lines, 4);
    return lines;
}

static void split_list(const App *app, Layout *layout, Rect *body)
{
    const Settings *settings = app->options.settings;
    const char *wanted = settings->values[SETTING_LAYOUT];
    layout->beside = strcmp(wanted, "auto") == 0
                         ? body->width >= BESIDE_FROM_COLUMNS && !side_is_shown(app)
                         : strcmp(wanted, "beside") == 0;
    if (!layout->beside) {
        layout->panes[PANE_LIST] = cut_top(body, list_lines(app, body->height));
        layout->list_divider = (Rect){body->x, body->y, body->width, 1};
        return;
    }
    const int share = body->width * settings_number(settings, SETTING_LIST_SIZE) / 100;
    const int spare = body->width - settings_number(settings, SETTING_TEXT_WIDTH) - READER_MARGINS;
    const int least = MIN(MAX(LIST_BESIDE_COLUMNS, spare), body->width / 2);
    const int usual = MAX(share, least);
    layout->panes[PANE_LIST] = cut_left(
        body, app->list_percent[1] ? (body->width * app->list_percent[1] + 50) / 100 : usual);
    layout->list_divider = cut_left(body, 1);
}

/* The reader's title line runs over a side pane that stands beside it. */
static void split_side(const App *app, Layout *layout, Rect body)
{
    layout->tab_line = cut_top(&body, 1);
    if (!side_is_shown(app)) {
        layout->panes[PANE_READER] = body;
    } else if (body.width >= SIDE_BESIDE_FROM_COLUMNS) {
        layout->panes[PANE_READER] =
            cut_left(&body, (body.width * app->side_percent - 50) / 100 - 1);
        layout->side_divider = cut_left(&body, 1);
        layout->panes[PANE_SIDE] = body;
    } else {
        layout->panes[PANE_READER] = cut_top(&body, body.height * app->side_percent / 100 - 1);
        layout->side_divider = (Rect){body.x, body.y, body.width, 1};
        layout->panes[PANE_SIDE] = body;
    }
}

static void split_body(const App *app, Layout *layout, Rect body)
{
    const bool alone = app->zoomed || body.height < SPLIT_FROM_LINES;
    if (app->menu.kind) {
        if (!alone && !app->menu.kind->fills_screen && body.height > MENU_LEAST_LINES)
            split_list(app, layout, &body);
        layout->menu = body;
    } else if (!alone) {
        split_list(app, layout, &body);
        split_side(app, layout, body);
    } else {
        if (app->focus == PANE_READER && body.height > 1)
            layout->tab_line = cut_top(&body, 1);
        layout->panes[app->focus] = body;
    }
}

/* A hidden view keeps its last shape, and so its position. */
static void place(const App *app, View *view, Rect area)
{
    if (area.width == 0)
        area = (Rect){0, app->screen.height,
                      view->area.width ? view->area.width : app->screen.width, view->area.height};
    view_place(view, area, settings_number(app->options.settings, SETTING_TEXT_WIDTH));
}

void layout_update(App *app)
{
    Layout *layout = &app->layout;
    *layout = (Layout){0};
    Rect rest = app->screen;
    layout->header = cut_top(&rest, rest.height >= 3);
    const Rect body = cut_top(&rest, MAX(rest.height - 1, 1));
    layout->footer = rest;
    split_body(app, layout, body);

    Rect side = layout->panes[PANE_SIDE];
    Rect menu = layout->menu;
    cut_top(&side, side.height > 1);
    cut_top(&menu, menu.height > 1);
    place(app, &app->side.notice, side);
    const int notice_lines = app->side.notice.page ? (int)app->side.notice.lines->len : 0;
    place(app, &app->side.notice, cut_top(&side, MIN(notice_lines, side.height / 2)));
    place(app, &app->side.view, side);
    place(app, &app->reader.view, layout->panes[PANE_READER]);
    place(app, &app->menu.view, menu);
}

Rect layout_list_rows(const App *app)
{
    Rect rows = app->layout.panes[PANE_LIST];
    cut_top(&rows, rows.height > 1);
    return rows;
}
