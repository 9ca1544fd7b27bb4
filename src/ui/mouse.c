#include "mouse.h"

#include "ui/widget/title.h"

constexpr int WHEEL_LINES = 3;

/* nullptr for the list, or for no pane at all. */
static View *view_under(Stage *stage, int x, int y)
{
    const struct Tiles *tiles = &stage->tiling.tiles;
    if (menu_kind(stage->menu))
        return rect_holds(tiles->menu, x, y) ? menu_view(stage->menu) : nullptr;
    if (rect_holds(tiles->panes[PANE_REVIEW], x, y))
        return review_pane_view(stage->review);
    return rect_holds(tiles->panes[PANE_PAPER], x, y) ? paper_pane_view(stage->paper) : nullptr;
}

static Outcome press_view(Stage *stage, View *view, int x, int y)
{
    const int link = rect_holds(view->area, x, y) ? view_link_at(view, x, y) : -1;
    if (!menu_kind(stage->menu))
        stage->tiling.focus = view == review_pane_view(stage->review) ? PANE_REVIEW : PANE_PAPER;
    if (link < 0)
        return DONE;
    view->link = link;
    stage_view_moved(stage, view, true);
    return stage_run_named(stage, "open");
}

static Outcome press(Stage *stage, Drag *drag, int x, int y)
{
    const struct Tiles *tiles = &stage->tiling.tiles;
    const bool has_menu = menu_kind(stage->menu) != nullptr;
    const Tab tab = has_menu ? TAB_COUNT : review_pane_tab_at(stage->review, x, y);
    const Rect rows = rect_below_title(tiles->panes[PANE_LIST]);
    if (tab != TAB_COUNT) {
        stage_focus(stage, PANE_REVIEW);
        review_pane_set_tab(stage->review, tab);
    } else if (rect_holds(tiles->list_divider, x, y)) {
        *drag = DRAG_LIST;
    } else if (rect_holds(tiles->paper_divider, x, y)) {
        *drag = DRAG_PAPER;
    } else if (view_under(stage, x, y)) {
        return press_view(stage, view_under(stage, x, y), x, y);
    } else if (rect_holds(rows, x, y) && !has_menu) {
        stage->tiling.focus = PANE_LIST;
        list_move_to(stage->list, (gssize)columns_top(stage->columns) + y - rows.y);
    }
    return DONE;
}

static Outcome turn_wheel(Stage *stage, int direction, int x, int y)
{
    View *view = view_under(stage, x, y);
    if (view)
        view_scroll(view, direction * WHEEL_LINES);
    else if (rect_holds(stage->tiling.tiles.panes[PANE_LIST], x, y) && !menu_kind(stage->menu))
        list_move_to(stage->list, (gssize)list_cursor(stage->list) + direction);
    return stage_view_moved(stage, view, false);
}

Outcome mouse_take(Stage *stage, Drag *drag, MouseAction action, int x, int y)
{
    stage->touched = true;
    stage->all_armed = false;
    if (action == MOUSE_WHEEL_DOWN || action == MOUSE_WHEEL_UP)
        return turn_wheel(stage, action == MOUSE_WHEEL_DOWN ? 1 : -1, x, y);
    if (action != MOUSE_DRAG)
        *drag = DRAG_NONE;
    else if (*drag == DRAG_LIST)
        tiling_drag_list(&stage->tiling, x, y);
    else if (*drag == DRAG_PAPER)
        tiling_drag_paper(&stage->tiling, x, y);
    if (action != MOUSE_PRESS)
        return DONE;
    message_show(stage->message, nullptr);
    return press(stage, drag, x, y);
}
