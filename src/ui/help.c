#include "actions.h"
#include "parts.h"

enum { KEY_COLUMNS = 17, HELP_COLUMNS = 45 };

static void add_row(Page *page, const char *keys, const char *help)
{
    page_block(page, BLOCK_LINES, false)->hang = KEY_COLUMNS;
    page_add(page, STYLE_KEY, keys, -1);
    page_pad(page, KEY_COLUMNS);
    page_add(page, STYLE_PLAIN, help, -1);
}

static void add_actions(const App *app, Page *page)
{
    for (size_t i = 0; i < action_count(); i++) {
        const Action *action = action_at(i);
        if (!action->name) {
            page_heading(page, action->help);
            continue;
        }
        g_autofree char *keys = keymap_keys(app->bindings, action->name, G_MAXINT);
        add_row(page, keys, action->help);
        page_pad(page, KEY_COLUMNS + HELP_COLUMNS);
        page_addf(page, STYLE_LABEL, ":%s", action->name);
    }
}

static void build(App *app, Page *page)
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
    add_actions(app, page);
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

void show_help(App *app)
{
    static const MenuKind help = {.title = "Help", .fills_screen = true, .build = build};
    menu_open(app, &help);
}

static bool run_named(App *app, const char *name)
{
    const Action *action = action_named(name);
    if (action) {
        menu_close(app);
        action_run(app, action);
    } else if (g_strcmp0(name, "q") == 0) {
        quit_now(app);
    } else if (*name) {
        g_autofree const char **names = action_names();
        g_autofree char *complaint = text_unknown("action", name, names);
        message_say(app, STYLE_BAD, "%s", complaint);
        return false;
    }
    return true;
}

static GPtrArray *complete_name(App *app G_GNUC_UNUSED, const char *text, size_t cursor,
                                size_t *start)
{
    g_autofree const char **names = action_names();
    g_autofree char *typed = g_strndup(text, cursor);
    *start = 0;
    return prompt_candidates(names, typed);
}

void ask_action(App *app)
{
    static const PromptKind action = {.hints = "Enter run  Tab complete  Esc cancel",
                                      .accept = run_named,
                                      .complete = complete_name};
    prompt_open(app, &action, ":", "");
}
