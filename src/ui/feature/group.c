/* Screening with others: the blind, conflicts and agreement. Someone alone sees none of it. */
#include "features.h"
#include "refdesk/page/annotations.h"
#include "saving.h"

typedef struct {
    bool has_greeted;
    unsigned counted_at; /* the stage's desk_changes */
    size_t conflicts;
} Group;

static Outcome list_conflicts(Stage *stage, int)
{
    menu_close(stage->menu);
    review_pane_set_tab(stage->review, TAB_OVERVIEW);
    return stage_query(stage, "is:conflict", ROW_NONE) | STALE_PAGES;
}

static Outcome decide_finally(Stage *stage, int decision)
{
    return draft_decide(stage, EDIT_FINAL, (Decision)decision);
}

static Outcome switch_blind(void *owner, const char *)
{
    Stage *stage = owner;
    const bool lifts = desk_is_blind(stage->desk);
    return saving_set(stage, &(MarkEdit){.kind = EDIT_UNBLIND, .value = lifts},
                      lifts ? "The blind is lifted, for you alone."
                            : "Blind again: others' marks show once you have decided.");
}

/* What has been seen cannot be unseen, so a slip of the finger must not lift it. */
static Outcome toggle_blind(Stage *stage, int)
{
    static const PromptKind question = {
        .hints = "y yes  Esc no", .is_question = true, .accept = switch_blind};
    return desk_is_blind(stage->desk)
               ? prompt_open(stage->prompt, &question, stage,
                             "Show others' marks on papers that you have not decided? (y/n) ", "")
               : switch_blind(stage, "");
}

static void build_team(void *owner, Menu *, Page *page)
{
    Stage *stage = owner;
    const Selection *listed = list_selection(stage->list);
    g_auto(Agreement) agreement =
        desk_agreement(stage->desk, selection_rows(listed), selection_count(listed));
    annotations_add_agreement(&agreement, page);
    page_block(page, BLOCK_TEXT, true);
    page_addf(page, STYLE_LABEL, "Of the papers that are listed. %s %s the blind.",
              keymap_hint(stage->keymap, "blind"),
              desk_is_blind(stage->desk) ? "lifts" : "restores");
}

static Outcome show_team(Stage *stage, int)
{
    static const MenuKind team = {.title = "Team", .fills_screen = true, .build = build_team};
    return menu_open(stage->menu, &team, stage);
}

/* Marks made under another of one's own names look like a colleague's, so say who this is. */
static Outcome greet(Stage *stage)
{
    Group *group = stage_state(stage, &group_feature);
    if (group->has_greeted || !desk_has_team(stage->desk) || prompt_kind(stage->prompt))
        return DONE;
    group->has_greeted = true;
    if (!message_is_shown(stage->message))
        message_say(stage->message, STYLE_PLAIN, "You screen as %s%s. %s shows the team.",
                    desk_screener(stage->desk), desk_is_blind(stage->desk) ? ", blind" : "",
                    keymap_hint(stage->keymap, "team"));
    return DONE;
}

static void add_status(Stage *stage, GPtrArray *words)
{
    Group *group = stage_state(stage, &group_feature);
    if (!desk_has_team(stage->desk))
        return;
    if (group->counted_at != stage->desk_changes)
        group->conflicts = desk_count_conflicts(stage->desk);
    group->counted_at = stage->desk_changes;
    if (group->conflicts)
        g_ptr_array_add(words, g_strdup_printf("%zu conflict%s (%s)", group->conflicts,
                                               text_plural(group->conflicts),
                                               keymap_hint(stage->keymap, "conflicts")));
    if (!desk_is_blind(stage->desk))
        g_ptr_array_add(words, g_strdup("unblinded"));
}

static const Hint *hints(Stage *stage)
{
    static const Hint in_conflict[] = {
        {"final-keep", "final keep"}, {"final-drop", "final drop"}, {"final-maybe", "maybe"}, {}};
    const Row row = list_row(stage->list);
    return row != ROW_NONE && desk_paper_marks(stage->desk, row)->conflict ? in_conflict : nullptr;
}

constexpr unsigned FINAL = WITH_TEAM | ON_REVIEW | FOR_ALL;

static const Action actions[] = {
    {"conflicts", "X", "List the papers that you disagree on", list_conflicts, 0,
     WITH_TEAM | IN_MENUS},
    {"final-keep", "Y", "The group's final decision: keep", decide_finally, DECISION_KEEP, FINAL},
    {"final-maybe", "~", "The same: maybe", decide_finally, DECISION_MAYBE, FINAL},
    {"final-drop", "D", "The same: drop", decide_finally, DECISION_DROP, FINAL},
    {"final-none", "", "Remove the final decision", decide_finally, DECISION_NONE, FINAL},
    {"team", "T", "Everyone's progress and agreement", show_team, 0, WITH_TEAM | IN_MENUS},
    {"blind", "I", "Lift the blind, or restore it", toggle_blind, 0, WITH_TEAM | IN_MENUS},
    {},
};

const Feature group_feature = {.heading = "Group",
                               .actions = actions,
                               .state_size = sizeof(Group),
                               .work = greet,
                               .add_status = add_status,
                               .hints = hints};
