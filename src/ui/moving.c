#include "actions.h"
#include "parts.h"

static void after_moving(App *app, const View *view, bool by_link)
{
    if (view != &app->reader.view)
        return;
    reader_moved(app, by_link);
    if (by_link)
        side_follow_reader(app);
}

static void move_by(App *app, int lines)
{
    View *view = app_focused_view(app);
    if (view) {
        view_scroll(view, lines);
        after_moving(app, view, false);
    } else {
        list_move_to(app, (gssize)list_cursor(&app->list) + lines);
    }
}

static int focused_height(App *app)
{
    const View *view = app_focused_view(app);
    return view ? view->area.height : layout_list_rows(app).height;
}

void move_line(App *app, int direction)
{
    View *view = app_focused_view(app);
    if (view && view->page->is_menu) {
        view_step(view, direction);
        after_moving(app, view, true);
    } else {
        move_by(app, direction);
    }
}

void move_page(App *app, int direction)
{
    move_by(app, direction * MAX(focused_height(app) - 1, 1));
}

void move_half_page(App *app, int direction)
{
    move_by(app, direction * MAX(focused_height(app) / 2, 1));
}

void move_to_end(App *app, int direction)
{
    View *view = app_focused_view(app);
    move_by(app, direction * (G_MAXINT / 2));
    if (view && view->page->is_menu && view->page->links->len) {
        const int link = direction < 0 ? 0 : (int)view->page->links->len - 1;
        if (view_shows(view, page_link_of(view->page, link)->range.start))
            view->link = link;
    }
}

void move_sideways(App *app, int direction)
{
    if (view_overhang(&app->side.view) > 0)
        view_pan(&app->side.view, direction);
    else
        message_say(app, STYLE_PLAIN, "No table in sight is cut off.");
}

void move_paper(App *app, int direction)
{
    const Row former = app->list.row;
    list_move_to(app, (gssize)list_cursor(&app->list) + direction);
    if (app->list.row == former && former != ROW_NONE)
        message_say(app, STYLE_PLAIN, "This is the %s paper in the list.",
                    direction > 0 ? "last" : "first");
}

void move_comment(App *app, int direction)
{
    ReviewPane *reader = &app->reader;
    if (!reader_has_review(app))
        return;
    const int count = (int)reader->dossier->review->comments->len;
    const int wanted = reader->comment + (reader->tab == TAB_COMMENTS ? direction : 0);
    if (app->focus == PANE_LIST)
        app->focus = PANE_READER;
    layout_update(app);
    reader_go_to_comment(app, count ? CLAMP(wanted, 0, count - 1) : -1);
    if (count && reader->comment != wanted)
        message_say(app, STYLE_PLAIN, "This is the %s comment.", direction > 0 ? "last" : "first");
    else if (count && app->side.aim.mode != SIDE_CLOSED && !side_follow_reader(app))
        message_say(app, STYLE_PLAIN, "This comment names no place.");
}

void move_link(App *app, int direction)
{
    const bool enters = !app_focused_view(app);
    if (enters) {
        app->focus = PANE_READER;
        layout_update(app);
    }
    View *view = app_focused_view(app);
    if ((enters && view_link(view)) || view_step_link(view, direction))
        after_moving(app, view, true);
    else if (!app->menu.kind)
        message_say(app, STYLE_PLAIN, "There is no %s link here.",
                    direction > 0 ? "further" : "earlier");
}

void move_focus(App *app, int direction)
{
    const int panes = app->side.aim.mode == SIDE_CLOSED ? PANE_SIDE : PANE_COUNT;
    app->focus = (Pane)(((int)app->focus + direction + panes) % panes);
}

void show_tab(App *app, int tab)
{
    app->focus = PANE_READER;
    layout_update(app);
    reader_set_tab(app, (Tab)tab);
}
