/* The review's tabs, comments and folds. */
#include "features.h"

static Outcome show_tab(Stage *stage, int tab)
{
    stage_focus(stage, PANE_REVIEW);
    review_pane_set_tab(stage->review, (Tab)tab);
    return DONE;
}

static Outcome move_comment(Stage *stage, int direction)
{
    ReviewPane *pane = stage->review;
    const int count = (int)stage_dossier(stage)->review->comments->len;
    const int wanted =
        review_pane_comment(pane) + (review_pane_tab(pane) == TAB_COMMENTS ? direction : 0);
    if (stage->tiling.focus == PANE_LIST)
        stage_focus(stage, PANE_REVIEW);
    review_pane_go_to_comment(pane, count ? CLAMP(wanted, 0, count - 1) : -1);
    const Link *link = view_link(review_pane_view(pane));
    if (count && review_pane_comment(pane) != wanted)
        return message_say(stage->message, STYLE_PLAIN, "This is the %s comment.",
                           direction > 0 ? "last" : "first");
    if (count && paper_pane_is_open(stage->paper) && !(link && *link->place.key))
        return message_say(stage->message, STYLE_PLAIN, "This comment names no place.");
    return STALE_AIM;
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
    {"maths", "$", "Show LaTeX as maths, or its source", toggle_maths, 0, 0},
    {"confidential", "C", "Show or fold the confidential remarks", toggle_confidential, 0,
     ON_REVIEW},
    {},
};

const Feature reading_feature = {.heading = "Reading", .actions = actions};
