/* Finding text in a pane, and stepping through the hits. */
#include "features.h"

#include "ui/stage/finder.h"

static Outcome tell_hit(Stage *stage, const View *view)
{
    const bool in_review = view == review_pane_view(stage->review);
    return message_say(stage->message, STYLE_PLAIN, "Hit %d of %u%s%s.", view->hit + 1,
                       view->hits->len, in_review ? " in " : "",
                       in_review ? tab_name(review_pane_tab(stage->review)) : "");
}

/* Places and Raw repeat the other tabs, so a search leaves them out unless it starts there. */
static void turn_to_tab_with_hits(Stage *stage, const View *view, int direction)
{
    const Dossier *dossier = stage_dossier(stage);
    const Tab from = review_pane_tab(stage->review);
    if (!dossier || (view->hits->len && (from == TAB_PLACES || from == TAB_RAW)))
        return;
    for (int step = 1; step < TAB_COUNT; step++) {
        const Tab tab = (Tab)(((int)from + direction * step + TAB_COUNT) % TAB_COUNT);
        if (tab == TAB_PLACES || tab == TAB_RAW)
            continue;
        g_autoptr(Page) page = tab_page(dossier, tab);
        g_autoptr(GArray) hits = finder_hits(
            stage->finder, page, &(QueriedReview){list_query(stage->list), dossier->review, tab});
        if (hits->len) {
            review_pane_set_tab(stage->review, tab);
            stage_refresh(stage, DONE);
            return;
        }
    }
}

static Outcome move_hit(Stage *stage, int direction)
{
    if (!stage_focused_view(stage))
        stage_focus(stage, PANE_REVIEW);
    View *view = stage_focused_view(stage);
    if (!view_step_hit(view, direction)) {
        if (view == review_pane_view(stage->review))
            turn_to_tab_with_hits(stage, view, direction);
        if (view->hits->len == 0 && stage->finder->text)
            return message_say(stage->message, STYLE_FAIR, "\"%s\" is not here.",
                               stage->finder->text);
        if (view->hits->len == 0)
            return message_say(stage->message, STYLE_PLAIN,
                               "There are no hits here. %s finds text.",
                               keymap_hint(stage->keymap, "search"));
        view_go_to_hit(view, direction > 0 ? 0 : (int)view->hits->len - 1);
    }
    return tell_hit(stage, view) | stage_view_moved(stage, view, false);
}

static Outcome change_text(void *owner, const char *text)
{
    Stage *stage = owner;
    finder_set(stage->finder, stage->desk, text);
    stage_refresh(stage, STALE_HITS);
    View *view = stage_focused_view(stage);
    if (view && !view_step_hit(view, 1) && view->hits->len)
        view_go_to_hit(view, 0);
    return stage_view_moved(stage, view, false);
}

static Outcome accept_text(void *owner, const char *text)
{
    const View *view = stage_focused_view(owner);
    if (view && view->hit >= 0)
        return tell_hit(owner, view);
    return *text ? move_hit(owner, 1) : DONE;
}

static Outcome cancel_text(void *owner)
{
    return change_text(owner, "");
}

static Outcome search(Stage *stage, int)
{
    static const PromptKind find = {.hints = "Enter find  Esc cancel",
                                    .accept = accept_text,
                                    .change = change_text,
                                    .cancel = cancel_text};
    return stage_focused_view(stage) ? prompt_open(stage->prompt, &find, stage, "Find: ", "")
                                     : stage_run_named(stage, "query");
}

static bool cancel(Stage *stage)
{
    const bool was_finding = stage->finder->text != nullptr;
    finder_set(stage->finder, stage->desk, "");
    return was_finding;
}

static const Action actions[] = {
    {"search", "/", "In the list, query; in other panes, find", search, 0, IN_MENUS},
    {"next-hit", "n", "Next hit", move_hit, 1, IN_MENUS},
    {"previous-hit", "N", "Previous hit", move_hit, -1, IN_MENUS},
    {},
};

const Feature finding_feature = {.heading = "Finding", .actions = actions, .cancel = cancel};
