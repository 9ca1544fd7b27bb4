#include "trail.h"

constexpr guint STEPS_KEPT = 1000;
/* Long enough for a paper that is in the cache, which then shows with no frame between. */
constexpr int CACHED_PAPER_WAIT_MS = 8;

typedef struct {
    Row row;
    Tab tab;
    int comment;
    ViewSpot review;
    Aim aim;
    ViewSpot paper;
    Pane focus;
} TrailStep;

GArray *trail_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(TrailStep));
}

void trail_push(Stage *stage)
{
    const TrailStep step = {.row = list_row(stage->list),
                            .tab = review_pane_tab(stage->review),
                            .comment = review_pane_comment(stage->review),
                            .review = view_spot(review_pane_view(stage->review)),
                            .aim = paper_pane_current_aim(stage->paper),
                            .paper = view_spot(paper_pane_view(stage->paper)),
                            .focus = stage->tiling.focus};
    if (step.row == ROW_NONE)
        return;
    if (stage->trail->len == STEPS_KEPT)
        g_array_remove_index(stage->trail, 0);
    g_array_append_val(stage->trail, step);
}

Outcome trail_jump(Stage *stage, Aim aim)
{
    trail_push(stage);
    lectern_read(stage->lectern, CACHED_PAPER_WAIT_MS);
    paper_pane_aim(stage->paper, aim, nullptr);
    stage_focus(stage, PANE_PAPER);
    /* The review has just become narrower. */
    View *review = review_pane_view(stage->review);
    if (view_link(review))
        view_reveal(review, view_link(review)->range);
    return DONE;
}

bool trail_go_back(Stage *stage)
{
    if (stage->trail->len == 0)
        return false;
    const TrailStep step = g_array_index(stage->trail, TrailStep, stage->trail->len - 1);
    g_array_set_size(stage->trail, stage->trail->len - 1);
    list_go_to_row(stage->list, step.row);
    stage_refresh(stage, DONE);
    if (!stage_dossier(stage))
        return true;
    review_pane_set_tab(stage->review, step.tab);
    if (step.tab == TAB_COMMENTS)
        review_pane_go_to_comment(stage->review, step.comment);
    paper_pane_aim(stage->paper, step.aim, &step.paper);
    stage_focus(stage, step.focus);
    view_restore(review_pane_view(stage->review), &step.review);
    return true;
}
