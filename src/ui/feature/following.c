/* Links: choosing one, following it, and coming back. */
#include "features.h"

#include "refdesk/page/paper_page.h"
#include "ui/stage/trail.h"

static Outcome move_link(Stage *stage, int direction)
{
    const bool enters = !stage_focused_view(stage);
    if (enters)
        stage_focus(stage, PANE_REVIEW);
    View *view = stage_focused_view(stage);
    if ((enters && view_link(view)) || view_step_link(view, direction))
        return stage_view_moved(stage, view, true);
    if (menu_kind(stage->menu))
        return DONE;
    return message_say(stage->message, STYLE_PLAIN, "There is no %s link here.",
                       direction > 0 ? "further" : "earlier");
}

static Outcome follow(Stage *stage, Link link)
{
    if (link.kind == LINK_CHOICE)
        return menu_choose(stage->menu, link.value);
    if (link.kind == LINK_FOLD)
        return stage_run_named(stage, "confidential");
    Aim aim = aim_of_link(stage_dossier(stage), &link);
    aim.mode = link.kind == LINK_MARGIN ? AIM_PASSAGES : AIM_PAPER;
    if (link.kind == LINK_PLACE || link.kind == LINK_PAPER || link.kind == LINK_MARGIN)
        return trail_jump(stage, aim);
    trail_push(stage);
    if (link.kind == LINK_OTHER_REVIEW) {
        list_go_to_row(stage->list, desk_other_review(stage->desk, list_row(stage->list)));
        return DONE;
    }
    stage_focus(stage, PANE_REVIEW);
    if (link.kind == LINK_PASSAGE)
        review_pane_go_to_mention(stage->review, link.value);
    else
        review_pane_go_to_comment(stage->review, link.value);
    if (link.kind == LINK_PASSAGE && stage_dossier(stage)->paper &&
        paper_pane_is_open(stage->paper))
        paper_pane_aim(stage->paper, aim, nullptr);
    return DONE;
}

static Outcome follow_link(Stage *stage, int)
{
    const View *view = stage_focused_view(stage);
    const Aim aim = paper_pane_current_aim(stage->paper);
    if (!view) {
        trail_push(stage);
        stage->tiling.focus = PANE_REVIEW;
        return DONE;
    }
    if (view_link(view))
        return follow(stage, *view_link(view));
    if (menu_kind(stage->menu)) {
        menu_close(stage->menu);
        return DONE;
    }
    if (stage->tiling.focus == PANE_REVIEW && stage_review_aim(stage).mode == AIM_PAPER)
        return trail_jump(stage, stage_review_aim(stage));
    if (stage->tiling.focus == PANE_PAPER && paper_pane_shows_paper(stage->paper) && *aim.place.key)
        return trail_jump(stage, (Aim){.mode = AIM_PASSAGES, .place = aim.place});
    return message_say(stage->message, STYLE_PLAIN, "No link is selected. %s goes to the next one.",
                       keymap_hint(stage->keymap, "next-link"));
}

/* The selected mark, else the first in sight. */
static const Link *margin_in_sight(const View *view)
{
    const Link *link = view_link(view);
    for (int i = 0; !link || link->kind != LINK_MARGIN || !view_shows(view, link->range.start);
         i++) {
        if (!(link = page_link_of(view->page, i)))
            break;
    }
    return link;
}

/* From the paper to the current comment if that leads there; from the review to the next that does.
 */
static Outcome go_to_comment(Stage *stage, int)
{
    const Dossier *dossier = stage_dossier(stage);
    const Link *mark = paper_pane_shows_paper(stage->paper)
                           ? margin_in_sight(paper_pane_view(stage->paper))
                           : nullptr;
    if (!mark)
        return message_say(stage->message, STYLE_PLAIN,
                           "No mark is in sight in the paper's margin.");
    const int from = review_pane_comment(stage->review) + (stage->tiling.focus != PANE_PAPER);
    const BlockRange blocks =
        paper_spot_blocks(dossier->paper, &(PaperSpot){.block = (guint)mark->value});
    int chosen = -1;
    guint nearest = G_MAXUINT;
    for (int i = (int)dossier->targets->len; i-- > 0;) {
        const Target *target = dossier_target(dossier, i);
        /* Having no sign, the distance to a comment before `from` wraps round to the end. */
        const guint distance = (guint)(target->comment - from);
        if (target->comment >= 0 && distance <= nearest && target->spot.found &&
            target->spot.block >= blocks.first && target->spot.block < blocks.end) {
            chosen = i;
            nearest = distance;
        }
    }
    if (chosen < 0)
        return follow(stage, *mark);
    trail_push(stage);
    stage_focus(stage, PANE_REVIEW);
    const int comment = dossier_target(dossier, chosen)->comment;
    if (comment < (int)dossier->review->comments->len)
        review_pane_go_to_mention(stage->review, chosen);
    else
        review_pane_go_to_comment(stage->review, comment);
    return DONE;
}

static Outcome go_back(Stage *stage, int)
{
    if ((!menu_kind(stage->menu) && trail_go_back(stage)) || stage_close_one(stage))
        return DONE;
    return message_say(stage->message, STYLE_PLAIN, "There is nothing to go back to.");
}

static const Action actions[] = {
    {"next-link", "l Right", "Next cited place or other link", move_link, 1, IN_MENUS},
    {"previous-link", "h Left", "Previous cited place or other link", move_link, -1, IN_MENUS},
    {"open", "Enter", "Open the review, or follow the link", follow_link, 0, IN_MENUS},
    {"to-comment", "B", "From the paper's margin to its comments in turn", go_to_comment, 0,
     ON_REVIEW},
    {"back", "Backspace ^O", "Go back a step", go_back, 0, IN_MENUS},
    {},
};

const Feature following_feature = {.heading = "Reading", .actions = actions};
