/* Decisions, notes, tags and replies. */
#include "marking.h"

#include "features.h"
#include "refdesk/desk/facets.h"

#include <string.h>

constexpr size_t TAGS_OFFERED = 200;

/* A change of marks on its way through a prompt or a question. */
typedef struct {
    EditKind kind;
    int value;
    char *text;
    char *comment;
    GArray *rows; /* that it is about, whatever arrives or moves meanwhile */
} Pending;

static Pending *pending_of(Stage *stage)
{
    return stage_state(stage, &marking_feature);
}

static void clear(void *state)
{
    Pending *pending = state;
    g_free(pending->text);
    g_free(pending->comment);
    g_clear_pointer(&pending->rows, g_array_unref);
}

static Pending *begin(Stage *stage, EditKind kind, int value)
{
    Pending *pending = pending_of(stage);
    const Selection *listed = list_selection(stage->list);
    const Row row = list_row(stage->list);
    clear(pending);
    *pending =
        (Pending){.kind = kind, .value = value, .rows = g_array_new(FALSE, FALSE, sizeof(Row))};
    g_array_append_vals(pending->rows, stage->for_all ? selection_rows(listed) : &row,
                        stage->for_all ? (guint)selection_count(listed) : 1);
    return pending;
}

static MarkEdit edit_of(const Pending *pending)
{
    return (MarkEdit){.kind = pending->kind,
                      .value = pending->value,
                      .text = pending->text,
                      .comment = pending->comment};
}

/* The screen shows a mark only after this has stored it. */
static Outcome store(void *owner, const char *)
{
    Stage *stage = owner;
    const GArray *rows = pending_of(stage)->rows;
    const MarkEdit edit = edit_of(pending_of(stage));
    g_autoptr(GError) error = nullptr;
    if (!desk_edit(stage->desk, &g_array_index(rows, Row, 0), rows->len, &edit, &error))
        return message_refuse(stage->message, "NOT SAVED: %s", error->message);
    if (stage->for_all)
        message_say(stage->message, STYLE_PLAIN, "Changed %u review%s. %s undoes it.", rows->len,
                    text_plural(rows->len), keymap_hint(stage->keymap, "undo"));
    return STALE_DESK;
}

char *marking_describe(const MarkEdit *edit)
{
    switch (edit->kind) {
    case EDIT_DECISION:
        return edit->value == DECISION_NONE ? g_strdup("unmark")
                                            : g_strdup(decision_name((Decision)edit->value));
    case EDIT_TAG:
    case EDIT_UNTAG:
        return g_strdup_printf("%s \"%s\"", edit->kind == EDIT_TAG ? "tag" : "remove the tag",
                               edit->text);
    case EDIT_READ:
        return g_strdup(edit->value ? "mark as read" : "mark as unread");
    case EDIT_NOTE:
        return g_strdup("set the note");
    default:
        return g_strdup(edit->kind == EDIT_REPLY ? "set the reply" : "set the comment's state");
    }
}

static Outcome apply(Stage *stage)
{
    static const PromptKind question = {
        .hints = "y yes  Esc no", .is_question = true, .accept = store};
    if (!stage->for_all)
        return store(stage, "");
    const guint count = pending_of(stage)->rows->len;
    const MarkEdit edit = edit_of(pending_of(stage));
    g_autofree char *what = marking_describe(&edit);
    g_autofree char *label =
        g_strdup_printf("For all %u listed review%s: %s? (y/n) ", count, text_plural(count), what);
    return prompt_open(stage->prompt, &question, stage, label, "");
}

static Outcome arm_all(Stage *stage, int)
{
    if (!stage_list_is_whole(stage))
        return DONE;
    stage->all_armed = true;
    return message_say(stage->message, STYLE_STRONG, "Choose what to do to all %zu listed reviews.",
                       selection_count(list_selection(stage->list)));
}

static Outcome decide(Stage *stage, int decision)
{
    const Row next = list_row_at(stage->list, list_cursor(stage->list) + 1);
    begin(stage, EDIT_DECISION, decision);
    const Outcome outcome = apply(stage);
    /* Moving first keeps the user's place when the mark takes the paper out of the list. */
    if (outcome == STALE_DESK && decision != DECISION_NONE && next != ROW_NONE)
        list_go_to_row(stage->list, next);
    return outcome;
}

static Outcome toggle_read(Stage *stage, int)
{
    const bool read = !desk_paper_marks(stage->desk, list_row(stage->list))->read;
    begin(stage, EDIT_READ, read);
    const Outcome outcome = apply(stage);
    if (outcome == STALE_DESK)
        message_say(stage->message, STYLE_PLAIN, "Marked as %s.", read ? "read" : "unread");
    return outcome;
}

static Outcome apply_text(Stage *stage, const char *text)
{
    g_free(pending_of(stage)->text);
    pending_of(stage)->text = g_strdup(text);
    return apply(stage);
}

static Outcome accept_text(void *owner, const char *text)
{
    Stage *stage = owner;
    return !stage->for_all && strcmp(text, prompt_initial(stage->prompt)) == 0
               ? DONE
               : apply_text(stage, text);
}

static const PromptKind text_prompt = {
    .hints = "Enter save  ^X editor  Esc cancel", .takes_editor = true, .accept = accept_text};

static Outcome ask_note(Stage *stage, int in_editor)
{
    begin(stage, EDIT_NOTE, 0);
    prompt_open(stage->prompt, &text_prompt, stage, "Note: ",
                stage->for_all ? "" : desk_paper_marks(stage->desk, list_row(stage->list))->note);
    return in_editor ? prompt_use_editor(stage->prompt) : DONE;
}

static Outcome accept_tag(void *owner, const char *text)
{
    const bool removes = *text == '-';
    pending_of(owner)->kind = removes ? EDIT_UNTAG : EDIT_TAG;
    return text[removes] ? apply_text(owner, text + removes) : DONE;
}

static GPtrArray *complete_tag(void *owner, const char *text, size_t cursor, size_t *start)
{
    const Stage *stage = owner;
    *start = MIN((size_t)(*text == '-'), cursor);
    g_autofree char *typed = g_strndup(text + *start, cursor - *start);
    g_autoptr(Query) query = nullptr;
    g_autoptr(Selection) tagged = list_select_aside(stage->list, "-tag:none", &query);
    g_autoptr(GArray) counts = facets_count(stage->desk, tagged, FIELD_TAG, TAGS_OFFERED);
    g_autofree const char **tags = g_new0(const char *, counts->len + 1);
    for (guint i = 0; i < counts->len; i++)
        tags[i] = g_array_index(counts, FacetCount, i).value;
    return prompt_candidates(tags, typed);
}

static Outcome ask_tag(Stage *stage, int)
{
    static const PromptKind tag = {.hints = "Enter add  -tag remove  Tab complete  Esc cancel",
                                   .accept = accept_tag,
                                   .complete = complete_tag};
    begin(stage, EDIT_TAG, 0);
    return prompt_open(stage->prompt, &tag, stage, "Tag: ", "");
}

/* A comment is changed only while it is on screen. */
static Outcome answer(Stage *stage, int kind)
{
    const int index = review_pane_comment(stage->review);
    if (review_pane_tab(stage->review) != TAB_COMMENTS || index < 0)
        return message_say(stage->message, STYLE_PLAIN, "Choose a comment first, with %s.",
                           keymap_hint(stage->keymap, "next-comment"));
    const Dossier *dossier = stage_dossier(stage);
    const Comment *comment = review_comment(dossier->review, index);
    const CommentMarks marks = dossier_comment_marks(dossier, index);
    const int state = marks.state == COMMENT_DISPUTED ? COMMENT_OPEN : (int)marks.state + 1;
    begin(stage, (EditKind)kind, kind == EDIT_REPLY ? 0 : state)->comment =
        marks_comment_key(dossier->review, comment);
    if (kind != EDIT_REPLY)
        return apply(stage);
    g_autofree char *name = dossier_comment_name(comment);
    g_autofree char *label = g_strdup_printf("Reply to %s: ", name);
    return prompt_open(stage->prompt, &text_prompt, stage, label, marks.reply);
}

constexpr unsigned ONE_OR_ALL = ON_REVIEW | FOR_ALL;

static const Action actions[] = {
    {"keep", "+ =", "Keep, and move on", decide, DECISION_KEEP, ONE_OR_ALL},
    {"maybe", "m", "Maybe, and move on", decide, DECISION_MAYBE, ONE_OR_ALL},
    {"drop", "-", "Drop, and move on", decide, DECISION_DROP, ONE_OR_ALL},
    {"unmark", "0", "Remove the mark", decide, DECISION_NONE, ONE_OR_ALL},
    {"note", "a", "Write a note", ask_note, false, ONE_OR_ALL},
    {"edit-note", "A", "Write a note in $EDITOR", ask_note, true, ONE_OR_ALL},
    {"tag", "t", "Add a tag, or remove one with -tag", ask_tag, 0, ONE_OR_ALL},
    {"read", "U", "Mark as read, or as unread", toggle_read, 0, ONE_OR_ALL},
    {"mark-all", "*", "Apply the next of these to all listed", arm_all, 0, ON_REVIEW},
    {"comment-state", "x", "The comment's state: open, done, disputed", answer, EDIT_COMMENT_STATE,
     ON_REVIEW},
    {"reply", "r", "Reply to the comment", answer, EDIT_REPLY, ON_REVIEW},
    {},
};

const Feature marking_feature = {
    .heading = "Marking", .actions = actions, .state_size = sizeof(Pending), .clear = clear};
