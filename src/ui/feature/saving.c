#include "saving.h"

#include "features.h"
#include "ui/pane/cell.h"

/* Most disks take less, so that a mark and its key share a frame. */
constexpr int PATIENCE_MILLISECONDS = 8;
/* How many of a bulk change's papers are gathered in one turn: some 3 ms. */
constexpr guint ROWS_PER_TURN = 16384;

typedef struct {
    MarksRequest *request; /* the desk's while it is being saved */
    TakeReceipt answer;    /* nullptr for an edit */
    Row row;
    Row moved_to;  /* after a decision; else ROW_NONE */
    size_t listed; /* 0 unless it is for all */
    GArray *rows;  /* that are not in the request yet, or nullptr */
    char *subject;
    char *label; /* of its text's prompt, or nullptr */
    char *success;
} Draft;

typedef struct {
    Draft *draft;
    GQueue sent; /* Draft */
    bool has_decided;
    Row decided;
    Row moved_to;
    bool has_failed; /* and nothing has been saved since */
    unsigned warnings;
    char *sync_problem;
} Saving;

static Saving *saving_of(Stage *stage)
{
    return stage_state(stage, &saving_feature);
}

static void draft_free(Draft *draft)
{
    if (!draft)
        return;
    request_free(draft->request);
    g_clear_pointer(&draft->rows, g_array_unref);
    g_free(draft->subject);
    g_free(draft->label);
    g_free(draft->success);
    g_free(draft);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, draft_free)

static void clear(void *state)
{
    Saving *saving = state;
    draft_free(saving->draft);
    for (Draft *sent; (sent = g_queue_pop_head(&saving->sent)); draft_free(sent))
        sent->request = nullptr;
    g_free(saving->sync_problem);
}

Outcome saving_refuse(Stage *stage, const GError *error)
{
    saving_of(stage)->has_failed = true;
    saving_of(stage)->warnings++;
    return message_say(stage->message, STYLE_BAD, "NOT SAVED: %s", error->message);
}

void saving_catch_up(Stage *stage)
{
    desk_await_saving(stage->desk);
    if (desk_update(stage->desk))
        stage_refresh(stage, STALE_DESK);
}

void saving_await_edit(Stage *stage, Row row, EditKind kind)
{
    for (const GList *link = saving_of(stage)->sent.head; link; link = link->next) {
        const Draft *sent = link->data;
        const MarkEdit *edit = request_first_edit(sent->request);
        if (edit && edit->kind == kind && sent->row == row && !sent->listed)
            desk_await_saving(stage->desk);
    }
}

static char *name_papers(Stage *stage, const Draft *draft)
{
    if (draft->listed)
        return g_strdup_printf("all %zu listed %s%s", draft->listed,
                               desk_is_by_paper(stage->desk) ? "paper" : "review",
                               text_plural(draft->listed));
    g_autoptr(GString) title = g_string_new(nullptr);
    GString *name = g_string_new(nullptr);
    desk_append_field(stage->desk, draft->row, FIELD_ARXIV_ID, name);
    g_string_append_printf(name, "%s%s", name->len ? " · " : "",
                           cell_text(stage->desk, draft->row, FIELD_TITLE, stage->maths, title));
    if (name->len == 0)
        g_string_append(name, desk_marks_key(stage->desk, draft->row));
    return g_string_free(name, FALSE);
}

static void begin(Stage *stage, const Row *rows, size_t count, bool is_for_all)
{
    Draft *draft = g_new(Draft, 1);
    *draft = (Draft){.request = request_new(REQUEST_EDIT, nullptr),
                     .row = *rows,
                     .moved_to = ROW_NONE,
                     .listed = is_for_all ? count : 0,
                     .rows = g_array_new(FALSE, FALSE, sizeof(Row))};
    g_array_append_vals(draft->rows, rows, (guint)count);
    draft->subject = name_papers(stage, draft);
    draft_free(saving_of(stage)->draft);
    saving_of(stage)->draft = draft;
}

static bool gather_papers(Stage *stage, guint most)
{
    const Draft *draft = saving_of(stage)->draft;
    const guint count = MIN(most, draft->rows->len);
    g_autoptr(GError) error = nullptr;
    if (!desk_add_papers(stage->desk, draft->request, (const void *)draft->rows->data, count,
                         &error)) {
        saving_refuse(stage, error);
        return false;
    }
    g_array_remove_range(draft->rows, 0, count);
    return true;
}

Outcome draft_begin_all(Stage *stage)
{
    saving_catch_up(stage);
    const Selection *listed = list_selection(stage->list);
    if (selection_count(listed) == 0)
        return message_say(stage->message, STYLE_PLAIN, "Nothing is listed.");
    if (!stage_list_is_whole(stage))
        return DONE;
    begin(stage, selection_rows(listed), selection_count(listed), true);
    stage->all_armed = true;
    return message_say(stage->message, STYLE_STRONG, "Choose what to do to %s.",
                       saving_of(stage)->draft->subject);
}

MarksRequest *draft_begin(Stage *stage, Row row, const MarkEdit *edit)
{
    if (!stage->for_all)
        begin(stage, &row, 1, false);
    if (!gather_papers(stage, G_MAXUINT))
        return nullptr;
    if (edit)
        request_add_edit(draft_request(stage), edit);
    return draft_request(stage);
}

MarksRequest *draft_request(Stage *stage)
{
    return saving_of(stage)->draft->request;
}

static Outcome send_off(Stage *stage, Draft *draft)
{
    Saving *saving = saving_of(stage);
    const bool is_brief = saving->sent.length == 0 && draft->listed == 0;
    g_queue_push_tail(&saving->sent, draft);
    desk_send_request(stage->desk, draft->request, is_brief ? PATIENCE_MILLISECONDS : 0);
    return DONE;
}

Outcome saving_ignore(Stage *, Receipt *)
{
    return DONE;
}

Outcome saving_send(Stage *stage, MarksRequest *request, TakeReceipt answer)
{
    const Draft draft = {.request = request, .answer = answer, .row = ROW_NONE};
    return send_off(stage, g_memdup2(&draft, sizeof draft));
}

Outcome saving_set(Stage *stage, const MarkEdit *edit, const char *success)
{
    const Draft draft = {
        .request = request_new_setting(edit), .moved_to = ROW_NONE, .success = g_strdup(success)};
    return send_off(stage, g_memdup2(&draft, sizeof draft));
}

static Outcome send_draft(void *stage, const char *)
{
    return send_off(stage, g_steal_pointer(&saving_of(stage)->draft));
}

Outcome draft_save(Stage *stage, const char *success)
{
    static const PromptKind question = {
        .hints = "y yes  Esc no", .is_question = true, .accept = send_draft};
    Draft *draft = saving_of(stage)->draft;
    g_free(draft->success);
    draft->success = g_strdup(success);
    if (!draft->listed)
        return send_draft(stage, "");
    g_autofree char *what = request_describe_edits(draft->request);
    g_autofree char *label = g_strdup_printf("For %s: %s? (y/n) ", draft->subject, what);
    g_autofree char *losses = desk_foresee_losses(stage->desk, draft->request);
    prompt_open(stage->prompt, &question, stage, label, "");
    if (losses)
        message_say(stage->message, STYLE_FAIR, "This replaces %s. The history keeps them.",
                    losses);
    return DONE;
}

Outcome draft_decide(Stage *stage, EditKind kind, Decision decision)
{
    Saving *saving = saving_of(stage);
    const Row row = list_row(stage->list);
    const Row next = list_row_at(stage->list, list_cursor(stage->list) + 1);
    if (!draft_begin(stage, row, &(MarkEdit){.kind = kind, .value = decision}))
        return DONE;
    if (!stage->for_all && decision != DECISION_NONE) {
        /* Moving first keeps the user's place when the mark takes the paper out of the list. */
        if (next != ROW_NONE)
            list_go_to_row(stage->list, next);
        saving->has_decided = true;
        saving->decided = row;
        saving->moved_to = saving->draft->moved_to = list_row(stage->list);
    }
    return draft_save(stage, nullptr);
}

Row draft_last_decided(Stage *stage, bool *is_fresh)
{
    const Saving *saving = saving_of(stage);
    const bool is_there = saving->has_decided && desk_record_stamp(stage->desk, saving->decided);
    *is_fresh = is_there && saving->moved_to == list_row(stage->list);
    return is_there ? saving->decided : ROW_NONE;
}

Outcome draft_ask(Stage *stage, const PromptKind *kind, const char *label, const char *text)
{
    prompt_open(stage->prompt, kind, stage, label, text);
    prompt_set_subject(stage->prompt, saving_of(stage)->draft->subject);
    return DONE;
}

static Outcome accept_text(void *stage, const char *text)
{
    MarksRequest *request = draft_request(stage);
    const char *seen = request_first_edit(request)->seen;
    g_autofree char *former = seen ? g_strstrip(text_clean(seen, -1)) : nullptr;
    if (g_strcmp0(text, former) == 0)
        return DONE;
    request_set_text(request, text);
    return draft_save(stage, nullptr);
}

Outcome draft_ask_text(Stage *stage, const char *label, const char *text)
{
    static const PromptKind prompt = {
        .hints = "Enter save  ^X editor  Esc cancel", .takes_editor = true, .accept = accept_text};
    Draft *draft = saving_of(stage)->draft;
    if (!draft->label)
        draft->label = g_strdup(label);
    return draft_ask(stage, &prompt, label, text);
}

/* Takes the draft. */
static Outcome take_back(Stage *stage, Draft *draft)
{
    Saving *saving = saving_of(stage);
    draft_free(saving->draft);
    saving->draft = draft;
    saving_refuse(stage, request_receipt(draft->request)->error);
    request_forget_receipt(draft->request);
    if (draft->moved_to != ROW_NONE && draft->moved_to == list_row(stage->list) &&
        desk_record_stamp(stage->desk, draft->row))
        list_go_to_row(stage->list, draft->row);
    if (draft->label)
        draft_ask_text(stage, draft->label, request_first_edit(draft->request)->text);
    return STALE_PAGES;
}

static Outcome tell_of_success(Stage *stage, const Draft *draft)
{
    const Receipt *receipt = request_receipt(draft->request);
    saving_of(stage)->has_failed = false;
    if (draft->listed)
        message_say(stage->message, STYLE_PLAIN, "Changed %zu paper%s. %s undoes it.",
                    receipt->papers, text_plural(receipt->papers),
                    keymap_hint(stage->keymap, "undo"));
    else if (receipt->counts.kept_both)
        message_say(stage->message, STYLE_FAIR,
                    "It was changed elsewhere while you typed. Both versions are kept.");
    else if (draft->success)
        message_say(stage->message, STYLE_PLAIN, "%s", draft->success);
    return DONE;
}

/* The browser syncs again and again, so a lasting problem is told once. */
static Outcome tell_of_sync(Stage *stage, const Receipt *receipt)
{
    Saving *saving = saving_of(stage);
    g_autofree char *losses = merge_describe_losses(&receipt->counts);
    g_autofree char *former = saving->sync_problem;
    saving->sync_problem = receipt->error ? g_strdup(receipt->error->message) : nullptr;
    if (receipt->error && g_strcmp0(former, saving->sync_problem) != 0) {
        saving->warnings++;
        message_say(stage->message, STYLE_FAIR, "Sync: %s", saving->sync_problem);
    } else if (losses) {
        message_say(stage->message, STYLE_FAIR, "Your marks from another machine %s.", losses);
    }
    return DONE;
}

static Outcome take_finished(Stage *stage, MarksRequest *request)
{
    GQueue *sent = &saving_of(stage)->sent;
    Receipt *receipt = request_receipt(request);
    if (!sent->head || ((Draft *)sent->head->data)->request != request) {
        g_autoptr(MarksRequest) sync = request;
        return tell_of_sync(stage, request_receipt(sync));
    }
    g_autoptr(Draft) draft = g_queue_pop_head(sent);
    if (draft->answer)
        return draft->answer(stage, receipt);
    return receipt->error ? take_back(stage, g_steal_pointer(&draft))
                          : tell_of_success(stage, draft);
}

/* Receipts wait while another draft is being made, since one that failed takes its place. */
static Outcome work(Stage *stage)
{
    if (stage->all_armed && saving_of(stage)->draft->rows->len) {
        stage->all_armed = gather_papers(stage, ROWS_PER_TURN);
        const Waker waker = stage_waker(stage);
        waker_wake(&waker);
    }
    Outcome outcome = DONE;
    for (MarksRequest *request; !prompt_kind(stage->prompt) && !stage->all_armed &&
                                (request = desk_collect_request(stage->desk));)
        outcome |= take_finished(stage, request);
    return outcome;
}

static bool is_busy(Stage *stage)
{
    return desk_has_requests(stage->desk);
}

static bool may_quit(Stage *stage)
{
    const unsigned warnings = saving_of(stage)->warnings;
    desk_finish_saving(stage->desk);
    stage_refresh(stage, work(stage));
    return saving_of(stage)->warnings == warnings;
}

static void add_status(Stage *stage, GPtrArray *words)
{
    const Saving *saving = saving_of(stage);
    if (desk_is_saving(stage->desk))
        g_ptr_array_add(words, g_strdup("saving"));
    else if (saving->has_failed)
        g_ptr_array_add(words, g_strdup("NOT SAVED"));
    if (saving->sync_problem)
        g_ptr_array_add(words, g_strdup("sync failed"));
}

const Feature saving_feature = {.state_size = sizeof(Saving),
                                .clear = clear,
                                .work = work,
                                .is_busy = is_busy,
                                .may_quit = may_quit,
                                .add_status = add_status};
