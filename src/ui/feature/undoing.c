/* Looking back: undo, redo and a paper's history. */
#include "features.h"
#include "refdesk/base/error.h"
#include "refdesk/page/history_page.h"
#include "saving.h"

static void show_comment(Stage *stage, const char *name)
{
    const Review *review = stage_dossier(stage)->review;
    g_autoptr(MarkSheet) sheet =
        desk_mark_sheet(stage->desk, list_row(stage->list), review, nullptr);
    const int comment = mark_sheet_find(sheet, review, name);
    if (comment >= 0)
        review_pane_go_to_comment(stage->review, comment);
}

static void show_change(Stage *stage, const Receipt *receipt)
{
    Row row = list_row(stage->list);
    if (row == ROW_NONE || !g_str_equal(desk_marks_key(stage->desk, row), receipt->key))
        row = desk_find(stage->desk, receipt->key);
    if (row == ROW_NONE)
        return;
    list_go_to_row(stage->list, row);
    stage_refresh(stage, DONE);
    if (receipt->comment && stage_dossier(stage))
        show_comment(stage, receipt->comment);
}

static Outcome tell_of_step(Stage *stage, const Receipt *receipt, bool is_undo)
{
    if (receipt->error && receipt->error->code == ERROR_NOT_FOUND)
        return message_say(stage->message, STYLE_PLAIN, "There is nothing to %s.",
                           is_undo ? "undo" : "redo");
    if (receipt->error)
        return saving_refuse(stage, receipt->error);
    if (receipt->papers == 1 && *receipt->key)
        show_change(stage, receipt);
    g_autofree char *step = receipt_describe_step(receipt);
    message_say(stage->message, STYLE_PLAIN, "%s for %s.", is_undo ? "Undone" : "Redone", step);
    return STALE_MENU;
}

static Outcome tell_of_undo(Stage *stage, Receipt *receipt)
{
    return tell_of_step(stage, receipt, true);
}

static Outcome tell_of_redo(Stage *stage, Receipt *receipt)
{
    return tell_of_step(stage, receipt, false);
}

static Outcome travel(Stage *stage, int kind)
{
    /* The receipt replaces this, mostly within the same frame. */
    message_say(stage->message, STYLE_PLAIN, kind == REQUEST_UNDO ? "Undoing…" : "Redoing…");
    return saving_send(stage, request_new((RequestKind)kind, nullptr),
                       kind == REQUEST_UNDO ? tell_of_undo : tell_of_redo);
}

typedef struct {
    History *history; /* that the menu shows */
} Undoing;

static void clear(void *state)
{
    history_free(((Undoing *)state)->history);
}

static void build_history(void *state, Menu *, Page *page)
{
    history_append(((const Undoing *)state)->history, page);
}

static const MenuKind history_menu = {.title = "History of this paper", .build = build_history};

static Outcome show_history(Stage *stage, Receipt *receipt)
{
    if (receipt->error)
        return message_say(stage->message, STYLE_BAD, "%s", receipt->error->message);
    Undoing *undoing = stage_state(stage, &undoing_feature);
    clear(undoing);
    undoing->history = g_steal_pointer(&receipt->history);
    menu_close(stage->menu);
    return menu_open(stage->menu, &history_menu, undoing);
}

static Outcome toggle_history(Stage *stage, int)
{
    if (menu_kind(stage->menu) == &history_menu) {
        menu_close(stage->menu);
        return DONE;
    }
    const char *key = desk_marks_key(stage->desk, list_row(stage->list));
    return *key ? saving_send(stage, request_new(REQUEST_HISTORY, key), show_history)
                : message_say(stage->message, STYLE_PLAIN, "A review without an id has no marks.");
}

static const Action actions[] = {
    {"undo", "u", "Undo, also in a later sitting", travel, REQUEST_UNDO, 0},
    {"redo", "^R", "Redo", travel, REQUEST_REDO, 0},
    {"history", "i", "Every earlier mark, note and reply", toggle_history, 0, IN_MENUS | ON_REVIEW},
    {},
};

const Feature undoing_feature = {
    .heading = "Marking", .actions = actions, .state_size = sizeof(Undoing), .clear = clear};
