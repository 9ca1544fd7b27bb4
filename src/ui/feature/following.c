/* Links: choosing one, following it, and coming back. */
#include "features.h"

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
    if (link.kind == LINK_PLACE)
        return trail_jump(stage, aim_of_link(&link));
    if (link.kind == LINK_MARGIN)
        return trail_jump(stage, (Aim){.mode = AIM_PASSAGES, .place = link.place});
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
        paper_pane_aim(stage->paper, aim_of_link(&link), nullptr);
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
    if (stage->tiling.focus == PANE_PAPER && paper_pane_shows_paper(stage->paper) && *aim.place.key)
        return trail_jump(stage, (Aim){.mode = AIM_PASSAGES, .place = aim.place});
    return message_say(stage->message, STYLE_PLAIN, "No link is selected. %s goes to the next one.",
                       keymap_hint(stage->keymap, "next-link"));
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
    {"back", "Backspace ^O", "Go back a step", go_back, 0, IN_MENUS},
    {},
};

const Feature following_feature = {.heading = "Reading", .actions = actions};
