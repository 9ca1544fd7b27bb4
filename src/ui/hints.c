/* The keys that matter most just now, on the last line. */
#include "actions.h"
#include "parts.h"

#include <string.h>

/* Each list runs from most to least useful, and ends with a nullptr action. */
typedef struct {
    const char *action;
    const char *label;
} Hint;

static const Hint in_list[] = {
    {"open", "read"},
    {"comments", "comments"},
    {"verdict", "verdict"},
    {"search", "query"},
    {"keep", "keep"},
    {"drop", "drop"},
    {"sort", "sort"},
    {"confidence", "confidence"},
    {"maybe", "maybe"},
    {"facets", "facets"},
    {"note", "note"},
    {"export", "export"},
    {"undo", "undo"},
    {"close", "quit"},
    {0},
};

static const Hint in_reader[] = {
    {"open", "follow"}, {"next-link", "next link"}, {"next-paper", "next paper"},
    {"keep", "keep"},   {"drop", "drop"},           {"close", "list"},
    {"paper", "paper"}, {"search", "find"},         {"back", "back"},
    {"note", "note"},   {"zoom", "zoom"},           {0},
};

static const Hint in_comments[] = {
    {"open", "follow"},
    {"next-comment", "next comment"},
    {"next-link", "next place"},
    {"reply", "reply"},
    {"comment-state", "state"},
    {"close", "close"},
    {"back", "back"},
    {"passages", "who cites it"},
    {"copy", "copy"},
    {"next-paper", "next paper"},
    {0},
};

static const Hint in_paper[] = {
    {"open", "who cites it"},
    {"next-comment", "next comment"},
    {"back", "back"},
    {"outline", "outline"},
    {"search", "find"},
    {"next-link", "next cited"},
    {"zoom", "zoom"},
    {"open-outside", "viewer"},
    {"reply", "reply"},
    {"close", "close"},
    {0},
};

static const Hint in_passages[] = {
    {"open", "go there"},
    {"down", "next"},
    {"next-comment", "next comment"},
    {"back", "back"},
    {"close", "close"},
    {"fetch", "fetch the paper"},
    {0},
};

static const Hint for_all[] = {
    {"keep", "keep"},     {"maybe", "maybe"},   {"drop", "drop"},
    {"unmark", "unmark"}, {"tag", "tag"},       {"note", "note"},
    {"read", "read"},     {"cancel", "cancel"}, {0},
};

static const Hint *pane_hints(const App *app)
{
    if (app->marking.armed)
        return for_all;
    if (app->focus == PANE_SIDE)
        return app->side.shows_paper ? in_paper : in_passages;
    if (app->focus == PANE_READER)
        return app->reader.tab == TAB_COMMENTS ? in_comments : in_reader;
    return in_list;
}

/* Leaves a hint out unless it fits before column `end`. */
static void paint_hint(Pen *pen, const char *key, const char *label, int end)
{
    if (pen->x + glyph_width(key, -1) + glyph_width(label, -1) + 2 > end)
        return;
    pen_printf(pen, STYLE_KEY, " %s", key);
    pen_printf(pen, STYLE_PLAIN, " %s ", label);
}

static void paint_actions(const App *app, Pen *pen, const Hint *hints, int end)
{
    for (; hints->action; hints++) {
        g_autofree char *key = keymap_keys(app->bindings, hints->action, 1);
        if (*key && hints->label)
            paint_hint(pen, key, hints->label, end);
    }
}

/* A prompt's keys are fixed, and written as "key label  key label". */
static void paint_prompt_hints(Pen *pen, const char *hints)
{
    g_auto(GStrv) each = g_strsplit(hints, "  ", -1);
    for (char **hint = each; *hint; hint++) {
        char *space = strchr(*hint, ' ');
        *space = '\0';
        paint_hint(pen, *hint, space + 1, pen->end);
    }
}

void hints_paint(App *app, Grid *grid)
{
    Pen pen = grid_pen(grid, app->layout.footer, 0);
    if (app->prompt.kind) {
        paint_prompt_hints(&pen, app->prompt.kind->hints);
        return;
    }
    if (app->menu.kind) {
        const char *choose = app->menu.kind->choose_hint;
        const Hint in_menu[] = {{"open", choose},   {"down", "down"},
                                {"up", "up"},       {"search", choose ? nullptr : "find"},
                                {"close", "close"}, {0}};
        paint_actions(app, &pen, in_menu, pen.end);
        return;
    }
    g_autofree char *help = keymap_hint(app, "help");
    const int end = pen.end - glyph_width(help, -1) - (int)strlen("  help ");
    if (app->fetch)
        paint_actions(app, &pen, (const Hint[]){{"cancel", "stop fetching"}, {0}}, end);
    if (view_overhang(&app->side.view) > 0)
        paint_actions(app, &pen, (const Hint[]){{"pan-right", "more of the table"}, {0}}, end);
    paint_actions(app, &pen, pane_hints(app), end);
    paint_hint(&pen, help, "help", pen.end);
}
