/* An author's answers to comments. */
#include "features.h"
#include "saving.h"

/* A comment is changed only while it is on screen. -1, with a message, where none is. */
static int choose_comment(Stage *stage)
{
    const int comment = review_pane_comment(stage->review);
    if (review_pane_tab(stage->review) == TAB_COMMENTS && comment >= 0)
        return comment;
    message_say(stage->message, STYLE_PLAIN, "Choose a comment first, with %s.",
                keymap_hint(stage->keymap, "next-comment"));
    return -1;
}

/* The edit of the draft that it begins, or nullptr. A new state is the one after the present. */
static const MarkEdit *begin_answer(Stage *stage, int comment, EditKind kind)
{
    const Review *review = stage_dossier(stage)->review;
    const Row row = list_row(stage->list);
    saving_await_edit(stage, row, kind);
    g_autoptr(MarkSheet) sheet = desk_mark_sheet(stage->desk, row, review, nullptr);
    const CommentAnswer *answer = &mark_sheet_answer(sheet, comment)->answer;
    MarkEdit edit = {.kind = kind};
    if (kind == EDIT_REPLY)
        edit.seen = answer->reply;
    else
        edit.value = answer->state == COMMENT_DISPUTED ? COMMENT_OPEN : answer->state + 1;
    mark_sheet_address(sheet, review, comment, &edit);
    const MarksRequest *request = draft_begin(stage, row, &edit);
    return request ? request_first_edit(request) : nullptr;
}

static Outcome cycle_state(Stage *stage, int)
{
    const int comment = choose_comment(stage);
    return comment >= 0 && begin_answer(stage, comment, EDIT_COMMENT_STATE)
               ? draft_save(stage, nullptr)
               : DONE;
}

static Outcome ask_reply(Stage *stage, const char *quotation)
{
    const int comment = choose_comment(stage);
    const MarkEdit *edit = comment < 0 ? nullptr : begin_answer(stage, comment, EDIT_REPLY);
    if (!edit)
        return DONE;
    const Dossier *dossier = stage_dossier(stage);
    g_autofree char *name = comment == critique_index(dossier->review)
                                ? g_strdup("the critique")
                                : dossier_comment_title(dossier, comment);
    g_autofree char *label = g_strdup_printf("Reply to %s: ", name);
    g_autofree char *text =
        g_strconcat(edit->seen, *edit->seen && *quotation ? "\n\n" : "", quotation, nullptr);
    return draft_ask_text(stage, label, text);
}

static Outcome reply(Stage *stage, int)
{
    return ask_reply(stage, "");
}

/* As Markdown quotes, in a paragraph of its own, which the letter sets off. */
static Outcome quote(Stage *stage, int)
{
    char page[PAPER_LABEL_SIZE];
    g_autofree char *passage = paper_pane_passage(stage->paper, page);
    if (!passage)
        return message_say(stage->message, STYLE_PLAIN,
                           "Open the paper at a passage first, with %s.",
                           keymap_hint(stage->keymap, "open"));
    g_autoptr(GString) quotation = g_string_new(g_strstrip(passage));
    const bool has_lines = g_string_replace(quotation, "\n", "\n> ", 0) > 0;
    g_string_prepend(quotation, "> ");
    if (*page)
        g_string_append_printf(quotation, "%s (p. %s)", has_lines ? "\n>" : "", page);
    return ask_reply(stage, g_string_append(quotation, "\n\n")->str);
}

/* A reply from format 1 lacks its comment's words, without which it could not follow a rewording.
 * They are stored when it is first seen beside them; where that fails it is as it was. */
static Outcome record_words(Stage *stage)
{
    uint64_t *seen = stage_state(stage, &replying_feature);
    const Dossier *dossier = stage_dossier(stage);
    if (!dossier || !dossier->sheet || *seen == review_pane_stamp(stage->review))
        return DONE;
    *seen = review_pane_stamp(stage->review);
    g_autoptr(MarksRequest) request = request_new(REQUEST_ASIDE, nullptr);
    for (guint i = 0; i < dossier->sheet->answers->len; i++) {
        const TiedAnswer *tied = &g_array_index(dossier->sheet->answers, TiedAnswer, i);
        const CommentAnswer *answer = &tied->answer;
        if (tied->mine && tied->is_recalled && *answer->reply)
            request_add_edit(request, &(MarkEdit){.kind = EDIT_REPLY,
                                                  .name = answer->key,
                                                  .text = answer->reply,
                                                  .seen = answer->reply,
                                                  .about = answer->about});
    }
    if (!request_first_edit(request))
        return DONE;
    request_add_paper(request, dossier->sheet->paper.key, nullptr);
    return saving_send(stage, g_steal_pointer(&request), saving_ignore);
}

static const Hint *hints(Stage *stage)
{
    static const Hint beside_paper[] = {{"quote", "quote"}, {}};
    return stage->tiling.focus != PANE_LIST && review_pane_tab(stage->review) == TAB_COMMENTS &&
                   paper_pane_shows_paper(stage->paper)
               ? beside_paper
               : nullptr;
}

static const Action actions[] = {
    {"comment-state", "x", "The comment's state: open, done, disputed", cycle_state, 0, ON_REVIEW},
    {"reply", "r", "Reply to the comment", reply, 0, ON_REVIEW},
    {"quote", "\"", "Quote the paper's passage in the reply", quote, 0, ON_REVIEW},
    {},
};

const Feature replying_feature = {.heading = "Marking",
                                  .actions = actions,
                                  .state_size = sizeof(uint64_t),
                                  .work = record_words,
                                  .hints = hints};
