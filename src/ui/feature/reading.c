/* The review's tabs, comments and folds. */
#include "features.h"

#include "ui/stage/trail.h"

typedef struct {
    bool had_paper; /* at the last turn of the loop */
} ReadingState;

/* The positions (int) of the links to the current comment's targets, best first. */
static GArray *ranked_links(Stage *stage)
{
    const View *view = review_pane_view(stage->review);
    GArray *ranked =
        targets_ranked(stage_dossier(stage)->targets, review_pane_comment(stage->review));
    g_autoptr(GHashTable) links = g_hash_table_new(nullptr, nullptr);
    const Link *link = nullptr;
    for (int i = (int)ranges_search(view->page->links, view->target.start);
         (link = page_link_of(view->page, i)) && link->range.start < view->target.end; i++) {
        if (link->kind == LINK_PLACE)
            g_hash_table_insert(links, GINT_TO_POINTER(link->value), GINT_TO_POINTER(i));
    }
    guint kept = 0;
    for (guint i = 0; i < ranked->len; i++) {
        void *found = nullptr;
        if (g_hash_table_lookup_extended(links, GINT_TO_POINTER(g_array_index(ranked, int, i)),
                                         nullptr, &found))
            g_array_index(ranked, int, kept++) = GPOINTER_TO_INT(found);
    }
    return g_array_set_size(ranked, kept);
}

static bool is_on_comment(Stage *stage)
{
    return review_pane_tab(stage->review) == TAB_COMMENTS &&
           review_pane_comment(stage->review) >= 0;
}

/* With no link selected Enter goes to the best target too, so the comment's start stays in sight.
 */
static Outcome select_best(Stage *stage)
{
    if (!is_on_comment(stage))
        return DONE;
    View *view = review_pane_view(stage->review);
    g_autoptr(GArray) links = ranked_links(stage);
    const int best = links->len ? g_array_index(links, int, 0) : -1;
    if (best >= 0)
        view->link = view_shows(view, page_link_of(view->page, best)->range.start) ? best : -1;
    return STALE_AIM;
}

/* Quotations and guesses are known only once the paper has been read. A link that the user has
 * moved to stays. */
static Outcome take_in_paper(Stage *stage)
{
    ReadingState *state = stage_state(stage, &reading_feature);
    const bool has_paper = stage_dossier(stage) && stage_dossier(stage)->concordance;
    const bool is_new = has_paper && !state->had_paper;
    state->had_paper = has_paper;
    const View *view = review_pane_view(stage->review);
    if (!is_new || !is_on_comment(stage) || stage->tiling.focus == PANE_PAPER)
        return DONE;
    const Link *before = page_link_of(view->page, view->link - 1);
    const Target *target = before ? dossier_target(stage_dossier(stage), before->value) : nullptr;
    const bool has_moved =
        target && target->how == HOW_PLACE && before->range.start >= view->target.start;
    return has_moved ? DONE : select_best(stage);
}

static Outcome show_tab(Stage *stage, int tab)
{
    const bool opens_comments =
        tab == TAB_COMMENTS && review_pane_tab(stage->review) != TAB_COMMENTS;
    stage_focus(stage, PANE_REVIEW);
    review_pane_set_tab(stage->review, (Tab)tab);
    const View *view = review_pane_view(stage->review);
    if (opens_comments && view->page &&
        view->link == (int)ranges_search(view->page->links, view->target.start))
        (void)select_best(stage);
    return DONE;
}

static Outcome move_comment(Stage *stage, int direction)
{
    ReviewPane *pane = stage->review;
    const Review *review = stage_dossier(stage)->review;
    const int count = (int)review->comments->len + (critique_index(review) >= 0);
    const int wanted =
        review_pane_comment(pane) + (review_pane_tab(pane) == TAB_COMMENTS ? direction : 0);
    if (stage->tiling.focus == PANE_LIST)
        stage_focus(stage, PANE_REVIEW);
    review_pane_go_to_comment(pane, count ? CLAMP(wanted, 0, count - 1) : -1);
    const Outcome outcome = select_best(stage);
    if (count && review_pane_comment(pane) != wanted)
        return message_say(stage->message, STYLE_PLAIN, "This is the %s comment.",
                           direction > 0 ? "last" : "first");
    return outcome;
}

static Outcome move_target(Stage *stage, int direction)
{
    if (!is_on_comment(stage))
        return move_comment(stage, 0);
    View *view = review_pane_view(stage->review);
    g_autoptr(GArray) links = ranked_links(stage);
    const int count = (int)links->len;
    if (count == 0)
        return message_say(stage->message, STYLE_PLAIN, "This comment leads nowhere in the paper.");
    int at = count - 1;
    while (at > 0 && g_array_index(links, int, at) != view->link)
        at--;
    /* The first press shows where the selection leads. */
    const bool is_open = paper_pane_is_open(stage->paper);
    at = is_open ? (at + count + direction) % count : at;
    view_select(view, g_array_index(links, int, at));
    message_say(stage->message, STYLE_PLAIN, "Target %d of %d.", at + 1, count);
    return is_open ? STALE_AIM : trail_jump(stage, stage_review_aim(stage));
}

static Outcome show_earlier(Stage *stage, int)
{
    const Row earlier = desk_older_review(stage->desk, review_pane_review(stage->review));
    if (earlier == ROW_NONE)
        return message_say(stage->message, STYLE_PLAIN, "This paper has been reviewed only once.");
    review_pane_choose_review(stage->review, earlier);
    return STALE_PAGES;
}

static Outcome toggle_maths(Stage *stage, int)
{
    stage->maths = !stage->maths;
    message_say(stage->message, STYLE_PLAIN,
                stage->maths ? "Showing maths." : "Showing the LaTeX source.");
    return STALE_PAGES;
}

static Outcome toggle_confidential(Stage *stage, int)
{
    Dossier *dossier = stage_dossier(stage);
    dossier->confidential = !dossier->confidential;
    if (review_pane_tab(stage->review) != TAB_RAW)
        show_tab(stage, TAB_REPORTS);
    stage_refresh(stage, STALE_PAGES);
    View *view = review_pane_view(stage->review);
    const Link *link = nullptr;
    for (int i = 0; (link = page_link_of(view->page, i)); i++) {
        if (link->kind == LINK_FOLD) {
            view_select(view, i);
            if (dossier->confidential)
                view_aim(view, link->range, 1);
            return DONE;
        }
    }
    return message_say(stage->message, STYLE_PLAIN, "This review has no confidential remarks.");
}

static const Action actions[] = {
    {"overview", "1", "Overview: verdicts, lead and critique", show_tab, TAB_OVERVIEW, 0},
    {"comments", "2", "Comments, major then minor", show_tab, TAB_COMMENTS, 0},
    {"places", "3", "Places, each with the passages that cite it", show_tab, TAB_PLACES, 0},
    {"reports", "4", "Reports of the referee and the editor", show_tab, TAB_REPORTS, 0},
    {"claims", "5", "Claims, citations and keywords", show_tab, TAB_CLAIMS, 0},
    {"raw", "6", "Raw JSON", show_tab, TAB_RAW, 0},
    {"next-comment", "]", "Next comment; an open paper follows", move_comment, 1, ON_REVIEW},
    {"previous-comment", "[", "Previous comment", move_comment, -1, ON_REVIEW},
    {"next-target", "}", "Next spot that the comment leads to", move_target, 1, ON_REVIEW},
    {"previous-target", "{", "Previous spot that it leads to", move_target, -1, ON_REVIEW},
    {"earlier-review", "E", "The review before this one, and round again", show_earlier, 0,
     ON_REVIEW},
    {"maths", "$", "Show LaTeX as maths, or its source", toggle_maths, 0, 0},
    {"confidential", "C", "Show or fold the confidential remarks", toggle_confidential, 0,
     ON_REVIEW},
    {},
};

const Feature reading_feature = {.heading = "Reading",
                                 .actions = actions,
                                 .state_size = sizeof(ReadingState),
                                 .work = take_in_paper};
