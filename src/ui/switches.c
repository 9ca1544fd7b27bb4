#include "actions.h"
#include "parts.h"

void toggle_zoom(App *app)
{
    app->zoomed = !app->zoomed;
}

void toggle_maths(App *app)
{
    app->maths = !app->maths;
    reader_rebuild(app);
    side_rebuild(app);
    message_say(app, STYLE_PLAIN, app->maths ? "Showing maths." : "Showing the LaTeX source.");
}

void toggle_mouse(App *app)
{
    app->mouse = !app->mouse;
    message_say(app, STYLE_PLAIN,
                app->mouse ? "The mouse is on."
                           : "The mouse is off, so the terminal selects text.");
}

void toggle_confidential(App *app)
{
    if (!reader_has_review(app))
        return;
    Dossier *dossier = app->reader.dossier;
    dossier->confidential = !dossier->confidential;
    if (app->reader.tab != TAB_RAW)
        show_tab(app, TAB_REPORTS);
    reader_rebuild(app);
    const Link *link = nullptr;
    for (int i = 0; (link = page_link_of(app->reader.view.page, i)); i++) {
        if (link->kind == LINK_FOLD) {
            view_select(&app->reader.view, i);
            if (dossier->confidential)
                view_aim(&app->reader.view, link->range, 1);
            return;
        }
    }
    message_say(app, STYLE_PLAIN, "This review has no confidential remarks.");
}
