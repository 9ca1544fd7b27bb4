#include "ui/feature/features.h"

constexpr int KEY_COLUMNS = 17;
constexpr int HELP_COLUMNS = 45;
constexpr int TOPIC_COLUMNS = 9;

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

static void build_all(void *stage, Menu *, Page *page)
{
    add_actions(stage, page);
    page_heading(page, "Mouse");
    page_block(page, BLOCK_TEXT, false);
    page_add(
        page, STYLE_PLAIN,
        "Scroll with the wheel, click a row, tab or link, and drag a divider. To select text, hold "
        "Shift (Option or Fn on macOS) as you drag, or switch the mouse off.",
        -1);
}

/* One screen of 80x24, whatever features come. */
static const struct {
    const char *heading;
    Hint hints[8];
} basics[] = {
    {"Move",
     {{"down", "down"},
      {"up", "up"},
      {"page-down", "page"},
      {"next-pane", "next pane"},
      {"zoom", "zoom"},
      {"close", "close"}}},
    {"Read",
     {{"overview", "overview"},
      {"comments", "comments"},
      {"next-comment", "next comment"},
      {"next-paper", "next paper"}}},
    {"Paper",
     {{"open", "follow"},
      {"back", "back"},
      {"paper", "open"},
      {"printed", "as printed"},
      {"fetch", "fetch"}}},
    {"Find",
     {{"search", "query"},
      {"verdict", "verdict"},
      {"sort", "sort"},
      {"facets", "facets"},
      {"new", "new"},
      {"relevance", "best first"}}},
    {"Decide",
     {{"keep", "keep"},
      {"maybe", "maybe"},
      {"drop", "drop"},
      {"note", "note"},
      {"tag", "tag"},
      {"undo", "undo"}}},
    {"Send",
     {{"reply", "reply to a comment"}, {"copy", "copy"}, {"export", "digest, letter or table"}}},
};

static void add_topic(Page *page, const char *heading, bool gap)
{
    page_block(page, BLOCK_TEXT, gap)->hang = TOPIC_COLUMNS;
    page_add(page, STYLE_HEADING, heading, -1);
    page_pad(page, TOPIC_COLUMNS);
}

static void build_basics(void *owner, Menu *, Page *page)
{
    static const char *const notes[][2] = {
        {"List", "✓ kept   ? maybe   ✗ dropped   · read   ✎ has a note"},
        {"", "≠ its reviewers disagree   ↻ reviewed again since you decided"},
        {"Comment", "✓ in the paper   ≈ reworded   ✗ not found in the paper"},
        {"", "○ not there, but not counted   ? cannot tell"},
        {"Query", "verdict:reject,conditional confidence:>=moderate rating:>5"},
        {"", "collision \"error bars\" -keyword:lstm cites:\"Table I\""},
        {"", "(mark:none OR is:changed) is:disputed decided:>-7d @saved"},
    };
    const Keymap *keymap = ((Stage *)owner)->keymap;
    for (size_t i = 0; i < G_N_ELEMENTS(basics); i++) {
        add_topic(page, basics[i].heading, false);
        for (const Hint *hint = basics[i].hints; hint->action; hint++) {
            page_add(page, STYLE_KEY, keymap_hint(keymap, hint->action), -1);
            page_addf(page, STYLE_PLAIN, " %s  ", hint->label);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(notes); i++) {
        add_topic(page, notes[i][0], *notes[i][0]);
        page_add(page, STYLE_PLAIN, notes[i][1], -1);
    }
    page_paragraph(page,
                   "A review can be wrong, above all a machine's. Check it against the paper.");
    page_block(page, BLOCK_TEXT, true);
    page_add(page, STYLE_KEY, keymap_hint(keymap, "help"), -1);
    page_add(page, STYLE_PLAIN, " again lists every key.", -1);
}

static Outcome show_help(Stage *stage, int)
{
    static const MenuKind first = {.title = "Help", .fills_screen = true, .build = build_basics};
    static const MenuKind all = {.title = "Every key", .fills_screen = true, .build = build_all};
    const MenuKind *open = menu_kind(stage->menu);
    return menu_open(stage->menu, open == &first || open == &all ? &all : &first, stage);
}

static const Action actions[] = {
    {"help", "? F1", "Help; again for every key", show_help, 0, IN_MENUS},
    {},
};

const Feature help_menu = {.heading = "Other", .actions = actions};
