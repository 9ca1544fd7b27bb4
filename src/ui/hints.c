#include "hints.h"

#include <string.h>

static const Hint in_list[] = {
    {"open", "read"},
    {"comments", "comments"},
    {"verdict", "verdict"},
    {"search", "query"},
    {"keep", "keep"},
    {"drop", "drop"},
    {"sort", "sort"},
    {"relevance", "best first"},
    {"note", "note"},
    {"export", "export"},
    {"undo", "undo"},
    {"close", "quit"},
    {},
};

static const Hint in_review[] = {
    {"open", "follow"}, {"next-link", "next link"}, {"next-paper", "next paper"},
    {"keep", "keep"},   {"drop", "drop"},           {"close", "list"},
    {"paper", "paper"}, {"search", "find"},         {"back", "back"},
    {"note", "note"},   {"zoom", "zoom"},           {},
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
    {},
};

static const Hint for_all[] = {
    {"keep", "keep"},     {"maybe", "maybe"},   {"drop", "drop"},
    {"unmark", "unmark"}, {"tag", "tag"},       {"note", "note"},
    {"read", "read"},     {"cancel", "cancel"}, {},
};

static const Hint *pane_hints(const Stage *stage)
{
    if (stage->all_armed)
        return for_all;
    if (stage->tiling.focus == PANE_PAPER)
        return paper_pane_hints(stage->paper);
    if (stage->tiling.focus == PANE_REVIEW)
        return review_pane_tab(stage->review) == TAB_COMMENTS ? in_comments : in_review;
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

static void paint_actions(const Stage *stage, Pen *pen, const Hint *hints, int end)
{
    for (; hints && hints->action; hints++) {
        g_autofree char *key = keymap_keys(stage->keymap, hints->action, 1);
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

void hints_paint(Stage *stage, Grid *grid)
{
    Pen pen = grid_pen(grid, stage->tiling.tiles.footer, 0);
    if (prompt_kind(stage->prompt)) {
        paint_prompt_hints(&pen, prompt_kind(stage->prompt)->hints);
        return;
    }
    if (menu_kind(stage->menu)) {
        const char *choose = menu_kind(stage->menu)->choose_hint;
        const Hint in_menu[] = {{"open", choose},   {"down", "down"},
                                {"up", "up"},       {"search", choose ? nullptr : "find"},
                                {"close", "close"}, {}};
        paint_actions(stage, &pen, in_menu, pen.end);
        return;
    }
    const char *help = keymap_hint(stage->keymap, "help");
    const int end = pen.end - glyph_width(help, -1) - (int)strlen("  help ");
    for (const Feature *const *feature = stage->features; *feature; feature++) {
        if ((*feature)->hints)
            paint_actions(stage, &pen, (*feature)->hints(stage), end);
    }
    paint_actions(stage, &pen, pane_hints(stage), end);
    paint_hint(&pen, help, "help", pen.end);
}
