#include "stage.h"

#include "finder.h"
#include "ui/widget/title.h"

void *stage_state(Stage *stage, const Feature *feature)
{
    void *state = g_hash_table_lookup(stage->states, feature);
    if (!state)
        g_hash_table_insert(stage->states, (void *)(uintptr_t)feature,
                            state = g_malloc0(feature->state_size));
    return state;
}

static TilingNeeds tiling_needs(const Stage *stage, const Aim *aim)
{
    const MenuKind *menu = menu_kind(stage->menu);
    return (TilingNeeds){.settings = stage->options->settings,
                         .reviews = desk_progress(stage->desk).reviews,
                         .has_paper = aim->mode != AIM_CLOSED && !menu,
                         .paper_columns = paper_pane_columns_for(stage->paper, aim),
                         .has_menu = menu != nullptr,
                         .menu_fills_screen = menu && menu->fills_screen};
}

Rect stage_paper_area_for(const Stage *stage, const Aim *aim)
{
    Tiling tiling = stage->tiling;
    if (!paper_pane_is_open(stage->paper))
        tiling.focus = PANE_PAPER;
    const TilingNeeds needs = tiling_needs(stage, aim);
    tiling_divide(&tiling, &needs);
    return tiling.tiles.panes[PANE_PAPER];
}

static void place_panes(Stage *stage)
{
    const Settings *settings = stage->options->settings;
    const Aim aim = paper_pane_current_aim(stage->paper);
    const TilingNeeds needs = tiling_needs(stage, &aim);
    Tiling *tiling = &stage->tiling;
    if (tiling->focus == PANE_PAPER && !paper_pane_is_open(stage->paper))
        tiling->focus = PANE_REVIEW;
    tiling_divide(tiling, &needs);
    const int prose = settings_number(settings, SETTING_TEXT_WIDTH);
    view_place(review_pane_view(stage->review), tiling->tiles.panes[PANE_REVIEW], prose);
    view_place(menu_view(stage->menu), rect_below_title(tiling->tiles.menu), prose);
    paper_pane_place(stage->paper, tiling->tiles.panes[PANE_PAPER], prose);
}

static void take_in_desk(Stage *stage)
{
    const Row shown = review_pane_row(stage->review);
    const uint64_t stamp = desk_record_stamp(stage->desk, shown);
    if (shown != ROW_NONE && stamp != review_pane_stamp(stage->review))
        message_say(stage->message, STYLE_FAIR,
                    "The input has changed, and the review that was open %s.",
                    stamp ? "has been read again" : "is no longer in it");
    stage->desk_changes++;
    list_reselect(stage->list, stage->touched);
}

static void build_review(Stage *stage, bool has_new_paper)
{
    Dossier *dossier = stage_dossier(stage);
    if (dossier && has_new_paper)
        dossier_set_paper(dossier, lectern_file(stage->lectern)->concordance);
    if (dossier)
        dossier->maths = stage->maths;
    g_autofree char *advice = dossier ? nullptr : list_empty_advice(stage->list, stage->keymap);
    review_pane_build(stage->review, advice ? strchr(advice, '\n') + 1 : "");
}

Aim stage_review_aim(const Stage *stage)
{
    const Aim aim = aim_of_link(stage_dossier(stage), view_link(review_pane_view(stage->review)));
    const int comment = review_pane_comment(stage->review);
    const bool on_comment = review_pane_tab(stage->review) == TAB_COMMENTS && comment >= 0;
    return aim.mode == AIM_CLOSED && on_comment ? aim_of_comment(comment) : aim;
}

/* On another review, a pane that has nothing to follow shows the paper's start. */
static void follow_review(Stage *stage, bool is_another)
{
    Aim aim = stage_review_aim(stage);
    aim.mode = AIM_PAPER;
    if (aim_is_somewhere(&aim) || is_another)
        paper_pane_aim(stage->paper, aim, nullptr);
}

/* A view has no hits from when it gets a new page. */
static void mark_hits(Stage *stage, bool afresh)
{
    const Dossier *dossier = stage_dossier(stage);
    const QueriedReview queried = {list_query(stage->list), dossier ? dossier->review : nullptr,
                                   review_pane_tab(stage->review)};
    View *const views[] = {review_pane_view(stage->review), paper_pane_view(stage->paper),
                           menu_view(stage->menu)};
    afresh |= stage->finder->query_count != list_query_count(stage->list);
    stage->finder->query_count = list_query_count(stage->list);
    for (size_t i = 0; i < G_N_ELEMENTS(views); i++) {
        if (afresh)
            views[i]->hit = -1;
        if (views[i]->page && (afresh || !views[i]->hits))
            view_mark_hits(views[i], finder_hits(stage->finder, views[i]->page,
                                                 i == 0 && dossier ? &queried : nullptr));
    }
}

void stage_refresh(Stage *stage, Outcome outcome)
{
    if (outcome & STALE_DESK)
        take_in_desk(stage);
    const bool is_another = review_pane_turn_to(stage->review, list_row(stage->list));
    if (is_another)
        lectern_turn_to(stage->lectern, list_row(stage->list));
    const bool paper_is_open = paper_pane_is_open(stage->paper);
    const Tab tab = review_pane_tab(stage->review);
    if (stage_dossier(stage) && (paper_is_open || tab == TAB_COMMENTS || tab == TAB_PLACES))
        lectern_read(stage->lectern, 0);
    const bool has_new_paper = lectern_update(stage->lectern);
    if (is_another || has_new_paper || (outcome & (STALE_DESK | STALE_PAGES)))
        build_review(stage, has_new_paper);

    if (is_another || has_new_paper || (outcome & STALE_PAGES))
        paper_pane_forget(stage->paper, is_another      ? ANOTHER_REVIEW
                                        : has_new_paper ? ANOTHER_PAPER
                                                        : ANOTHER_LOOK);
    if (paper_is_open && (is_another || (outcome & STALE_AIM)))
        follow_review(stage, is_another);
    paper_pane_update(stage->paper, stage_dossier(stage));
    place_panes(stage);

    if (has_new_paper || (outcome & (STALE_DESK | STALE_MENU)))
        menu_rebuild(stage->menu);
    mark_hits(stage, outcome & STALE_HITS);
}

Outcome stage_run(Stage *stage, const Action *action)
{
    stage->for_all = stage->all_armed;
    stage->all_armed = false;
    if (stage->for_all && !(action->flags & FOR_ALL))
        return message_say(stage->message, STYLE_PLAIN, "Nothing was marked.");
    if ((menu_kind(stage->menu) && !(action->flags & IN_MENUS)) ||
        ((action->flags & WITH_TEAM) && !desk_has_team(stage->desk)))
        return DONE;
    if ((action->flags & ON_REVIEW) && !stage_dossier(stage))
        return message_say(stage->message, STYLE_PLAIN, "No review is open.");
    return action->run(stage, action->argument);
}

Outcome stage_run_named(Stage *stage, const char *name)
{
    return stage_run(stage, keymap_action_named(stage->keymap, name));
}

Outcome stage_query(Stage *stage, const char *query, Row preferred)
{
    g_autoptr(GError) error = nullptr;
    return list_select(stage->list, query, nullptr, preferred, &error)
               ? STALE_MENU
               : message_refuse(stage->message, "%s", error->message);
}

Outcome stage_view_moved(Stage *stage, const View *view, bool by_link)
{
    if (view != review_pane_view(stage->review))
        return DONE;
    review_pane_moved(stage->review, by_link);
    return by_link ? STALE_AIM : DONE;
}

View *stage_focused_view(Stage *stage)
{
    if (menu_kind(stage->menu))
        return menu_view(stage->menu);
    if (stage->tiling.focus == PANE_LIST)
        return nullptr;
    return stage->tiling.focus == PANE_PAPER ? paper_pane_view(stage->paper)
                                             : review_pane_view(stage->review);
}

void stage_focus(Stage *stage, Pane pane)
{
    stage->tiling.focus = pane;
    stage_refresh(stage, DONE);
}

bool stage_close_one(Stage *stage)
{
    if (menu_kind(stage->menu))
        menu_close(stage->menu);
    else if (stage->tiling.zoomed)
        stage->tiling.zoomed = false;
    else if (paper_pane_is_open(stage->paper))
        paper_pane_aim(stage->paper, (Aim){.mode = AIM_CLOSED}, nullptr);
    else if (stage->tiling.focus != PANE_LIST)
        stage->tiling.focus = PANE_LIST;
    else
        return false;
    return true;
}

Dossier *stage_dossier(const Stage *stage)
{
    return review_pane_dossier(stage->review);
}

Waker stage_waker(const Stage *stage)
{
    return (Waker){stage->options->host.wake, stage->options->host.data};
}

bool stage_list_is_whole(Stage *stage)
{
    const bool whole =
        !selection_is_partial(list_selection(stage->list)) && !desk_progress(stage->desk).loading;
    if (!whole)
        message_say(stage->message, STYLE_FAIR,
                    "The list is still filling. Try again when the header says it is done.");
    return whole;
}
