#include "actions.h"
#include "parts.h"

enum { WHEEL_LINES = 3, LEAST_PERCENT = 10, MOST_PERCENT = 90 };

static int percent_of(int offset, int whole)
{
    return CLAMP((100 * offset + whole / 2) / MAX(whole, 1), LEAST_PERCENT, MOST_PERCENT);
}

static void drag_to(App *app, int x, int y)
{
    const Layout *layout = &app->layout;
    const Rect reader = layout->panes[PANE_READER];
    if (app->drag == DRAG_LIST && layout->beside)
        app->list_percent[1] = percent_of(x, app->screen.width);
    else if (app->drag == DRAG_LIST)
        app->list_percent[0] =
            percent_of(y - layout->header.height, layout->footer.y - layout->header.height);
    else if (app->drag == DRAG_SIDE && layout->side_divider.width == 1)
        app->side_percent = percent_of(x - reader.x + 2, app->screen.width - reader.x);
    else if (app->drag == DRAG_SIDE)
        app->side_percent = percent_of(y - reader.y + 1, layout->footer.y - reader.y);
}

/* nullptr for the list, or for no pane at all. */
static View *view_under(App *app, int x, int y)
{
    if (app->menu.kind)
        return rect_holds(app->layout.menu, x, y) ? &app->menu.view : nullptr;
    if (rect_holds(app->layout.panes[PANE_READER], x, y))
        return &app->reader.view;
    return rect_holds(app->layout.panes[PANE_SIDE], x, y) ? &app->side.view : nullptr;
}

static bool press_title(App *app, int x, int y)
{
    for (int tab = 0; tab < TAB_COUNT && !app->menu.kind; tab++) {
        if (rect_holds(app->tab_areas[tab], x, y)) {
            show_tab(app, tab);
            return true;
        }
    }
    if (rect_holds(app->layout.list_divider, x, y))
        app->drag = DRAG_LIST;
    else if (rect_holds(app->layout.side_divider, x, y))
        app->drag = DRAG_SIDE;
    return app->drag != DRAG_NONE;
}

static void press(App *app, int x, int y)
{
    const Rect rows = layout_list_rows(app);
    View *view = view_under(app, x, y);
    app->drag = DRAG_NONE;
    if (press_title(app, x, y))
        return;
    if (view) {
        const int link = rect_holds(view->area, x, y) ? view_link_at(view, x, y) : -1;
        if (!app->menu.kind)
            app->focus = view == &app->reader.view ? PANE_READER : PANE_SIDE;
        if (link >= 0) {
            view->link = link;
            reader_moved(app, view == &app->reader.view);
            follow_link(app);
        }
    } else if (rect_holds(rows, x, y) && !app->menu.kind) {
        app->focus = PANE_LIST;
        list_move_to(app, (gssize)app->list.top + y - rows.y);
    }
}

static void turn_wheel(App *app, int direction, int x, int y)
{
    View *view = view_under(app, x, y);
    if (view) {
        view_scroll(view, direction * WHEEL_LINES);
        reader_moved(app, false);
    } else if (rect_holds(app->layout.panes[PANE_LIST], x, y) && !app->menu.kind) {
        list_move_to(app, (gssize)list_cursor(&app->list) + direction);
    }
}

void app_mouse(App *app, MouseAction action, int x, int y)
{
    if (app->prompt.kind || !app->mouse)
        return;
    app->touched = true;
    app->marking.armed = false;
    if (action == MOUSE_PRESS) {
        message_clear(app);
        press(app, x, y);
    } else if (action == MOUSE_DRAG) {
        drag_to(app, x, y);
    } else if (action == MOUSE_RELEASE) {
        app->drag = DRAG_NONE;
    } else {
        turn_wheel(app, action == MOUSE_WHEEL_DOWN ? 1 : -1, x, y);
    }
    layout_update(app);
}
