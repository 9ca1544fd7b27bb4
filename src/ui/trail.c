#include "actions.h"
#include "parts.h"

enum { STEPS_KEPT = 1000 };

typedef struct {
    Row row;
    Tab tab;
    int comment;
    ViewSpot reader;
    SideAim aim;
    ViewSpot side;
    Pane focus;
} Step;

GArray *trail_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Step));
}

void trail_push(App *app)
{
    const Step step = {.row = app->list.row,
                       .tab = app->reader.tab,
                       .comment = app->reader.comment,
                       .reader = view_spot(&app->reader.view),
                       .aim = app->side.aim,
                       .side = view_spot(&app->side.view),
                       .focus = app->focus};
    if (step.row == ROW_NONE)
        return;
    if (app->trail->len == STEPS_KEPT)
        g_array_remove_index(app->trail, 0);
    g_array_append_val(app->trail, step);
}

void go_back(App *app)
{
    if (app->menu.kind || app->trail->len == 0) {
        if (!close_one(app))
            message_say(app, STYLE_PLAIN, "There is nothing to go back to.");
        return;
    }
    const Step step = g_array_index(app->trail, Step, app->trail->len - 1);
    g_array_set_size(app->trail, app->trail->len - 1);
    list_go_to_row(app, step.row);
    if (!app->reader.dossier)
        return;
    reader_set_tab(app, step.tab);
    if (step.tab == TAB_COMMENTS)
        reader_go_to_comment(app, step.comment);
    app->focus = step.focus;
    side_open(app, step.aim);
    layout_update(app);
    view_restore(&app->reader.view, &step.reader);
    view_restore(&app->side.view, &step.side);
}
