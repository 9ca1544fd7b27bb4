/* Scrolling, the list's cursor and the focus. */
#include "features.h"

#include "ui/widget/title.h"

static Outcome move_by(Stage *stage, int lines)
{
    View *view = stage_focused_view(stage);
    if (view)
        view_scroll(view, lines);
    else
        list_move_to(stage->list, (gssize)list_cursor(stage->list) + lines);
    return stage_view_moved(stage, view, false);
}

static int focused_height(Stage *stage)
{
    const View *view = stage_focused_view(stage);
    return (view ? view->area : rect_below_title(stage->tiling.tiles.panes[PANE_LIST])).height;
}

static Outcome move_line(Stage *stage, int direction)
{
    View *view = stage_focused_view(stage);
    if (!view || !view->page->is_menu)
        return move_by(stage, direction);
    view_step(view, direction);
    return stage_view_moved(stage, view, true);
}

static Outcome move_page(Stage *stage, int direction)
{
    return move_by(stage, direction * MAX(focused_height(stage) - 1, 1));
}

static Outcome move_half_page(Stage *stage, int direction)
{
    return move_by(stage, direction * MAX(focused_height(stage) / 2, 1));
}

static Outcome move_to_end(Stage *stage, int direction)
{
    View *view = stage_focused_view(stage);
    const Outcome outcome = move_by(stage, direction * (G_MAXINT / 2));
    if (view && view->page->is_menu && view->page->links->len) {
        const int link = direction < 0 ? 0 : (int)view->page->links->len - 1;
        if (view_shows(view, page_link_of(view->page, link)->range.start))
            view->link = link;
    }
    return outcome;
}

static Outcome move_paper(Stage *stage, int direction)
{
    const Row former = list_row(stage->list);
    list_move_to(stage->list, (gssize)list_cursor(stage->list) + direction);
    if (list_row(stage->list) != former || former == ROW_NONE)
        return DONE;
    return message_say(stage->message, STYLE_PLAIN, "This is the %s paper in the list.",
                       direction > 0 ? "last" : "first");
}

static Outcome move_focus(Stage *stage, int direction)
{
    const int panes = paper_pane_is_open(stage->paper) ? PANE_COUNT : PANE_PAPER;
    stage->tiling.focus = (Pane)(((int)stage->tiling.focus + direction + panes) % panes);
    return DONE;
}

static Outcome toggle_zoom(Stage *stage, int)
{
    stage->tiling.zoomed = !stage->tiling.zoomed;
    return DONE;
}

static const Action actions[] = {
    {"down", "j Down ^N", "Move or scroll down", move_line, 1, IN_MENUS},
    {"up", "k Up ^P", "Move or scroll up", move_line, -1, IN_MENUS},
    {"page-down", "Space PgDn ^F", "Down a screen", move_page, 1, IN_MENUS},
    {"page-up", "PgUp ^B", "Up a screen", move_page, -1, IN_MENUS},
    {"half-page-down", "^D", "Down half a screen", move_half_page, 1, IN_MENUS},
    {"half-page-up", "^U", "Up half a screen", move_half_page, -1, IN_MENUS},
    {"top", "g Home", "To the top", move_to_end, -1, IN_MENUS},
    {"bottom", "G End", "To the bottom", move_to_end, 1, IN_MENUS},
    {"next-paper", "J", "Next paper, from any pane", move_paper, 1, 0},
    {"previous-paper", "K", "Previous paper, from any pane", move_paper, -1, 0},
    {"next-pane", "Tab", "Next pane", move_focus, 1, 0},
    {"previous-pane", "BackTab", "Previous pane", move_focus, -1, 0},
    {"zoom", "z", "Zoom the pane to the whole screen, or back", toggle_zoom, 0, 0},
    {},
};

const Feature moving_feature = {.heading = "Moving", .actions = actions};
