#include "actions.h"

#include "parts.h"

#include <string.h>

static const Action table[] = {
    {.help = "Moving"},
    {"down", "j Down ^N", "Move or scroll down", .run_with = move_line, .argument = 1,
     .flags = IN_MENUS},
    {"up", "k Up ^P", "Move or scroll up", .run_with = move_line, .argument = -1,
     .flags = IN_MENUS},
    {"page-down", "Space PgDn ^F", "Down a screen", .run_with = move_page, .argument = 1,
     .flags = IN_MENUS},
    {"page-up", "PgUp ^B", "Up a screen", .run_with = move_page, .argument = -1, .flags = IN_MENUS},
    {"half-page-down", "^D", "Down half a screen", .run_with = move_half_page, .argument = 1,
     .flags = IN_MENUS},
    {"half-page-up", "^U", "Up half a screen", .run_with = move_half_page, .argument = -1,
     .flags = IN_MENUS},
    {"top", "g Home", "To the top", .run_with = move_to_end, .argument = -1, .flags = IN_MENUS},
    {"bottom", "G End", "To the bottom", .run_with = move_to_end, .argument = 1, .flags = IN_MENUS},
    {"next-paper", "J", "Next paper, from any pane", .run_with = move_paper, .argument = 1},
    {"previous-paper", "K", "Previous paper, from any pane", .run_with = move_paper,
     .argument = -1},
    {"next-pane", "Tab", "Next pane", .run_with = move_focus, .argument = 1},
    {"previous-pane", "BackTab", "Previous pane", .run_with = move_focus, .argument = -1},
    {"zoom", "z", "Zoom the pane to the whole screen, or back", .run = toggle_zoom},

    {.help = "Reading"},
    {"overview", "1", "Overview: verdicts, lead and critique", .run_with = show_tab,
     .argument = TAB_OVERVIEW},
    {"comments", "2", "Comments, major then minor", .run_with = show_tab, .argument = TAB_COMMENTS},
    {"places", "3", "Places, each with the passages that cite it", .run_with = show_tab,
     .argument = TAB_PLACES},
    {"reports", "4", "Reports of the referee and the editor", .run_with = show_tab,
     .argument = TAB_REPORTS},
    {"claims", "5", "Claims, citations and keywords", .run_with = show_tab, .argument = TAB_CLAIMS},
    {"raw", "6", "Raw JSON", .run_with = show_tab, .argument = TAB_RAW},
    {"next-comment", "]", "Next comment; an open paper follows", .run_with = move_comment,
     .argument = 1},
    {"previous-comment", "[", "Previous comment", .run_with = move_comment, .argument = -1},
    {"next-link", "l Right", "Next cited place or other link", .run_with = move_link, .argument = 1,
     .flags = IN_MENUS},
    {"previous-link", "h Left", "Previous cited place or other link", .run_with = move_link,
     .argument = -1, .flags = IN_MENUS},
    {"open", "Enter", "Open the review, or follow the link", .run = follow_link, .flags = IN_MENUS},
    {"back", "Backspace ^O", "Go back a step", .run = go_back, .flags = IN_MENUS},
    {"passages", "P", "Every passage that cites this place", .run = show_passages},
    {"maths", "$", "Show LaTeX as maths, or its source", .run = toggle_maths},
    {"confidential", "C", "Show or fold the confidential remarks", .run = toggle_confidential},

    {.help = "The paper"},
    {"paper", "p", "Open or close the paper pane", .run = show_paper},
    {"outline", "O", "The paper's outline", .run = show_outline},
    {"pan-right", ">", "Scroll a wide table to the right", .run_with = move_sideways,
     .argument = 1},
    {"pan-left", "<", "Scroll it back", .run_with = move_sideways, .argument = -1},
    {"fetch", "F", "Download the paper and its title from arXiv", .run = fetch_current},
    {"open-outside", "o", "Open the PDF at this page, or the arXiv page", .run = open_outside},

    {.help = "Finding"},
    {"search", "/", "In the list, query; in other panes, find", .run = ask_query_or_find,
     .flags = IN_MENUS},
    {"query", "\\", "Edit the query, from any pane", .run = ask_query},
    {"next-hit", "n", "Next hit", .run_with = move_hit, .argument = 1, .flags = IN_MENUS},
    {"previous-hit", "N", "Previous hit", .run_with = move_hit, .argument = -1, .flags = IN_MENUS},
    {"verdict", "v", "Cycle the verdict filter", .run_with = cycle_filter,
     .argument = FIELD_VERDICT},
    {"confidence", "c", "Cycle the confidence filter", .run_with = cycle_filter,
     .argument = FIELD_CONFIDENCE},
    {"facets", "f", "Counts to choose filters from", .run = show_facets, .flags = IN_MENUS},
    {"sort", "s", "Sort", .run = show_sorts},
    {"similar", "S", "The papers most like this one", .run = show_similar, .flags = IN_MENUS},
    {"save-query", "W", "Save the query, to use as @name", .run = ask_query_name},

    {.help = "Marking"},
    {"keep", "+ =", "Keep, and move on", .run_with = mark_decision, .argument = DECISION_KEEP,
     .flags = FOR_ALL},
    {"maybe", "m", "Maybe, and move on", .run_with = mark_decision, .argument = DECISION_MAYBE,
     .flags = FOR_ALL},
    {"drop", "-", "Drop, and move on", .run_with = mark_decision, .argument = DECISION_DROP,
     .flags = FOR_ALL},
    {"unmark", "0", "Remove the mark", .run_with = mark_decision, .argument = DECISION_NONE,
     .flags = FOR_ALL},
    {"note", "a", "Write a note", .run_with = ask_note, .argument = false, .flags = FOR_ALL},
    {"edit-note", "A", "Write a note in $EDITOR", .run_with = ask_note, .argument = true,
     .flags = FOR_ALL},
    {"tag", "t", "Add a tag, or remove one with -tag", .run = ask_tag, .flags = FOR_ALL},
    {"read", "U", "Mark as read, or as unread", .run = mark_read, .flags = FOR_ALL},
    {"mark-all", "*", "Apply the next of these to all listed", .run = mark_all_next},
    {"comment-state", "x", "The comment's state: open, done, disputed", .run = mark_comment_state},
    {"reply", "r", "Reply to the comment", .run = ask_reply},
    {"undo", "u", "Undo", .run_with = undo_or_redo, .argument = -1},
    {"redo", "^R", "Redo", .run_with = undo_or_redo, .argument = 1},

    {.help = "Other"},
    {"copy", "y", "Copy the comment or the summary", .run = copy_current},
    {"export", "e", "Export", .run = show_exports},
    {"problems", "!", "What could not be read", .run = show_problems, .flags = IN_MENUS},
    {"mouse", "M", "Switch the mouse on or off", .run = toggle_mouse, .flags = IN_MENUS},
    {"action", ":", "Run any action by name", .run = ask_action, .flags = IN_MENUS},
    {"help", "? F1", "This help", .run = show_help, .flags = IN_MENUS},
    {"cancel", "Esc", "Stop, close or clear", .run = cancel_top, .flags = IN_MENUS},
    {"close", "q", "Close; quit from the list", .run = close_top, .flags = IN_MENUS},
    {"quit", "Q", "Quit", .run = quit_now, .flags = IN_MENUS},
};

size_t action_count(void)
{
    return G_N_ELEMENTS(table);
}

const Action *action_at(size_t index)
{
    return &table[index];
}

const Action *action_named(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
        if (g_strcmp0(table[i].name, name) == 0)
            return &table[i];
    }
    return nullptr;
}

const char **action_names(void)
{
    const char **names = g_new0(const char *, G_N_ELEMENTS(table) + 1);
    for (size_t i = 0, count = 0; i < G_N_ELEMENTS(table); i++) {
        if (table[i].name)
            names[count++] = table[i].name;
    }
    return names;
}

void action_run(App *app, const Action *action)
{
    app->marking.for_all = app->marking.armed;
    app->marking.armed = false;
    if (app->marking.for_all && !(action->flags & FOR_ALL))
        message_say(app, STYLE_PLAIN, "Nothing was marked.");
    else if (app->menu.kind && !(action->flags & IN_MENUS))
        return;
    else if (action->run)
        action->run(app);
    else
        action->run_with(app, action->argument);
    layout_update(app);
}
