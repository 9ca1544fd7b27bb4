/* Actions that belong to no pane. */
#include "features.h"

#include <string.h>

static Outcome copy_current(Stage *stage, int)
{
    if (stage->tiling.focus == PANE_PAPER && paper_pane_shows_paper(stage->paper))
        return stage_run_named(stage, "copy-passage");
    const Dossier *dossier = stage_dossier(stage);
    const Review *review = dossier->review;
    const Comment *comment = review_pane_tab(stage->review) == TAB_COMMENTS
                                 ? review_comment(review, review_pane_comment(stage->review))
                                 : nullptr;
    g_autofree char *paper = dossier_name(dossier);
    g_autofree char *name = comment ? dossier_comment_name(comment) : nullptr;
    g_autoptr(GString) text = g_string_new(paper);
    if (comment)
        g_string_append_printf(text, ", %s", name);
    if (comment && comment->locator >= 0)
        g_string_append_printf(text, " (%s)", review_passage(review, comment->locator)->text);
    const Passage *body = comment ? review_passage(review, comment->body) : nullptr;
    g_string_append_printf(text, ": %s", body ? body->text : comment ? "" : review->facts.summary);
    stage->options->host.copy(stage->options->host.data, text->str);
    return message_say(stage->message, STYLE_PLAIN, "Copied %s of %s.",
                       comment ? name : "the summary", paper);
}

static Outcome toggle_mouse(Stage *stage, int)
{
    stage->mouse = !stage->mouse;
    return message_say(stage->message, STYLE_PLAIN,
                       stage->mouse ? "The mouse is on."
                                    : "The mouse is off, so the terminal selects text.");
}

static Outcome run_named(void *owner, const char *name)
{
    Stage *stage = owner;
    const Action *action = keymap_action_named(stage->keymap, name);
    if (action) {
        menu_close(stage->menu);
        stage_refresh(stage, DONE);
        return stage_run(stage, action) & ~(Outcome)REFUSED;
    }
    if (!*name || strcmp(name, "q") == 0)
        return *name ? QUIT : DONE;
    g_autofree char *complaint = text_unknown("action", name, keymap_names(stage->keymap));
    return message_refuse(stage->message, "%s", complaint);
}

static GPtrArray *complete_name(void *owner, const char *text, size_t cursor, size_t *start)
{
    g_autofree char *typed = g_strndup(text, cursor);
    *start = 0;
    return prompt_candidates(keymap_names(((Stage *)owner)->keymap), typed);
}

static Outcome ask_action(Stage *stage, int)
{
    static const PromptKind action = {.hints = "Enter run  Tab complete  Esc cancel",
                                      .accept = run_named,
                                      .complete = complete_name};
    return prompt_open(stage->prompt, &action, stage, ":", "");
}

static Outcome cancel(Stage *stage, int)
{
    for (const Feature *const *feature = stage->features; *feature; feature++) {
        if ((*feature)->cancel && (*feature)->cancel(stage))
            return STALE_HITS;
    }
    return stage_close_one(stage) ? DONE : stage_query(stage, "", list_row(stage->list));
}

static Outcome close_top(Stage *stage, int quits)
{
    return quits || !stage_close_one(stage) ? QUIT : DONE;
}

static const Action actions[] = {
    {"copy", "y", "Copy the comment or the summary", copy_current, 0, ON_REVIEW},
    {"mouse", "M", "Switch the mouse on or off", toggle_mouse, 0, IN_MENUS},
    {"action", ":", "Run any action by name", ask_action, 0, IN_MENUS},
    {"cancel", "Esc", "Stop, close or clear", cancel, 0, IN_MENUS},
    {"close", "q", "Close; quit from the list", close_top, false, IN_MENUS},
    {"quit", "Q", "Quit", close_top, true, IN_MENUS},
    {},
};

const Feature general_feature = {.heading = "Other", .actions = actions};
