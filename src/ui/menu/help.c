#include "ui/feature/features.h"

enum { KEY_COLUMNS = 17, HELP_COLUMNS = 45 };

static void add_row(Page *page, const char *keys, const char *help)
{
    page_block(page, BLOCK_LINES, false)->hang = KEY_COLUMNS;
    page_add(page, STYLE_KEY, keys, -1);
    page_pad(page, KEY_COLUMNS);
    page_add(page, STYLE_PLAIN, help, -1);
}

static void add_actions(const Stage *stage, Page *page)
{
    const Keymap *keymap = stage->keymap;
    const char *heading = nullptr;
    const Action *action = nullptr;
    for (guint i = 0; (action = keymap_action_at(keymap, i, &heading)); i++) {
        if ((action->flags & WITH_TEAM) && !desk_has_team(stage->desk))
            continue;
        if (heading)
            page_heading(page, heading);
        g_autofree char *keys = keymap_keys(keymap, action->name, G_MAXINT);
        add_row(page, keys, action->help);
        page_pad(page, KEY_COLUMNS + HELP_COLUMNS);
        page_addf(page, STYLE_LABEL, ":%s", action->name);
    }
}

static void build(void *stage, Menu *, Page *page)
{
    static const char *const signs[][2] = {
        {"✓ ? ✗", "Kept, maybe, dropped"},
        {"·", "Read, and not yet judged"},
        {"!", "The review's voices disagree"},
        {"↻", "Reviewed again since you judged it"},
        {"✎", "Has a note"},
        {"●2", "In the paper's margin: cited twice by the review"},
    };
    static const char *const queries[] = {
        "verdict:reject,conditional confidence:>=moderate novelty:>5",
        "collision \"error bars\" -keyword:lstm comments:baseline cites:\"Table I\"",
        "(mark:none OR is:changed) is:disputed tag:reading-group @saved",
    };
    add_actions(stage, page);
    page_heading(page, "Signs");
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        add_row(page, signs[i][0], signs[i][1]);
    page_heading(page, "Queries");
    for (size_t i = 0; i < G_N_ELEMENTS(queries); i++) {
        page_block(page, BLOCK_ITEM, false);
        page_add(page, STYLE_PLAIN, queries[i], -1);
    }
    page_heading(page, "Mouse");
    page_block(page, BLOCK_TEXT, false);
    page_add(
        page, STYLE_PLAIN,
        "Scroll with the wheel, click a row, tab or link, and drag a divider. To select text, hold "
        "Shift (Option or Fn on macOS) as you drag, or switch the mouse off.",
        -1);
    page_paragraph(page, "The reviews are machine-written. Check them against the paper.");
}

static Outcome show_help(Stage *stage, int)
{
    static const MenuKind help = {.title = "Help", .fills_screen = true, .build = build};
    return menu_open(stage->menu, &help, stage);
}

static const Action actions[] = {
    {"help", "? F1", "This help", show_help, 0, IN_MENUS},
    {},
};

const Feature help_menu = {.heading = "Other", .actions = actions};
