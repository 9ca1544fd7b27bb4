#include "actions.h"
#include "parts.h"

#include <string.h>

enum { TAGS_OFFERED = 200 };

static void set_pending(App *app, EditKind kind, int value, const char *text)
{
    Marking *marking = &app->marking;
    G_GNUC_UNUSED g_autofree char *former = marking->text;
    marking->kind = kind;
    marking->value = value;
    marking->text = g_strdup(text);
}

/* The screen shows a mark only after this has stored it. */
static bool store(App *app, const Row *rows, size_t count)
{
    const Marking *marking = &app->marking;
    const MarkEdit edit = {.kind = marking->kind,
                           .value = marking->value,
                           .text = marking->text,
                           .comment = marking->comment};
    g_autoptr(GError) error = nullptr;
    if (!desk_edit(app->desk, rows, count, &edit, &error))
        message_say(app, STYLE_BAD, "NOT SAVED: %s", error->message);
    return !error;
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

static bool store_for_all(App *app, const char *answer G_GNUC_UNUSED)
{
    const size_t count = app->marking.rows->len;
    g_autofree char *undo = keymap_hint(app, "undo");
    if (!store(app, (const Row *)(void *)app->marking.rows->data, count))
        return false;
    app_refresh(app);
    message_say(app, STYLE_PLAIN, "Changed %zu review%s. %s undoes it.", count, text_plural(count),
                undo);
    return true;
}

/* The rows are those counted in the question, whatever arrives before the answer. */
static void confirm_for_all(App *app)
{
    static const PromptKind question = {
        .hints = "y yes  Esc no", .is_question = true, .accept = store_for_all};
    Marking *marking = &app->marking;
    const size_t count = selection_count(app->list.selection);
    g_array_append_vals(g_array_set_size(marking->rows, 0), selection_rows(app->list.selection),
                        (guint)count);
    g_autofree char *what = marking_describe(
        &(MarkEdit){.kind = marking->kind, .value = marking->value, .text = marking->text});
    g_autofree char *label =
        g_strdup_printf("For all %zu listed review%s: %s? (y/n) ", count, text_plural(count), what);
    prompt_open(app, &question, label, "");
}

static bool apply(App *app, Row row)
{
    if (app->marking.for_all) {
        confirm_for_all(app);
        return true;
    }
    if (!store(app, &row, 1))
        return false;
    app_refresh(app);
    return true;
}

void mark_all_next(App *app)
{
    if (!reader_has_review(app) || !list_is_whole(app))
        return;
    app->marking.armed = true;
    message_say(app, STYLE_STRONG, "Choose what to do to all %zu listed reviews.",
                selection_count(app->list.selection));
}

void mark_decision(App *app, int decision)
{
    if (!reader_has_review(app))
        return;
    const Row row = app->list.row;
    const Row next = list_row_at(&app->list, list_cursor(&app->list) + 1);
    set_pending(app, EDIT_DECISION, decision, nullptr);
    if (app->marking.for_all) {
        confirm_for_all(app);
    } else if (store(app, &row, 1)) {
        /* Moving first keeps the user's place when the mark takes the paper out of the list. */
        if (decision != DECISION_NONE && next != ROW_NONE)
            list_go_to_row(app, next);
        app_refresh(app);
    }
}

void mark_read(App *app)
{
    if (!reader_has_review(app))
        return;
    const bool read = !desk_paper_marks(app->desk, app->list.row)->read;
    set_pending(app, EDIT_READ, read, nullptr);
    if (apply(app, app->list.row) && !app->marking.for_all)
        message_say(app, STYLE_PLAIN, "Marked as %s.", read ? "read" : "unread");
}

static bool accept_text(App *app, const char *text)
{
    if (!app->marking.for_all && strcmp(text, app->prompt.initial) == 0)
        return true;
    set_pending(app, app->marking.kind, 0, text);
    return apply(app, app->prompt.row);
}

static const PromptKind text_prompt = {
    .hints = "Enter save  ^X editor  Esc cancel", .takes_editor = true, .accept = accept_text};

void ask_note(App *app, int in_editor)
{
    if (!reader_has_review(app))
        return;
    set_pending(app, EDIT_NOTE, 0, nullptr);
    prompt_open(app, &text_prompt, "Note: ",
                app->marking.for_all ? "" : desk_paper_marks(app->desk, app->list.row)->note);
    if (in_editor)
        prompt_use_editor(app);
}

static bool accept_tag(App *app, const char *text)
{
    const bool removes = *text == '-';
    if (!text[removes])
        return true;
    set_pending(app, removes ? EDIT_UNTAG : EDIT_TAG, 0, text + removes);
    return apply(app, app->prompt.row);
}

static GPtrArray *complete_tag(App *app, const char *text, size_t cursor, size_t *start)
{
    *start = MIN((size_t)(*text == '-'), cursor);
    g_autofree char *typed = g_strndup(text + *start, cursor - *start);
    g_autoptr(Query) query = nullptr;
    g_autoptr(Selection) tagged = filtering_select(app, "-tag:none", &query);
    g_autoptr(GArray) counts = facets_count(app->desk, tagged, FIELD_TAG, TAGS_OFFERED);
    g_autofree const char **tags = g_new0(const char *, counts->len + 1);
    for (guint i = 0; i < counts->len; i++)
        tags[i] = g_array_index(counts, FacetCount, i).value;
    return prompt_candidates(tags, typed);
}

void ask_tag(App *app)
{
    static const PromptKind tag = {.hints = "Enter add  -tag remove  Tab complete  Esc cancel",
                                   .accept = accept_tag,
                                   .complete = complete_tag};
    if (reader_has_review(app))
        prompt_open(app, &tag, "Tag: ", "");
}

/* A comment is changed only while it is on screen. */
static bool choose_comment(App *app)
{
    ReviewPane *reader = &app->reader;
    if (!reader_has_review(app))
        return false;
    if (reader->tab != TAB_COMMENTS || reader->comment < 0) {
        g_autofree char *next = keymap_hint(app, "next-comment");
        message_say(app, STYLE_PLAIN, "Choose a comment first, with %s.", next);
        return false;
    }
    const Review *review = reader->dossier->review;
    g_free(app->marking.comment);
    app->marking.comment = marks_comment_key(review, review_comment(review, reader->comment));
    return true;
}

void mark_comment_state(App *app)
{
    if (!choose_comment(app))
        return;
    const CommentState state =
        dossier_comment_marks(app->reader.dossier, app->reader.comment).state;
    set_pending(app, EDIT_COMMENT_STATE, state == COMMENT_DISPUTED ? COMMENT_OPEN : (int)state + 1,
                nullptr);
    apply(app, app->list.row);
}

void ask_reply(App *app)
{
    if (!choose_comment(app))
        return;
    const ReviewPane *reader = &app->reader;
    g_autofree char *name =
        dossier_comment_name(review_comment(reader->dossier->review, reader->comment));
    g_autofree char *label = g_strdup_printf("Reply to %s: ", name);
    set_pending(app, EDIT_REPLY, 0, nullptr);
    prompt_open(app, &text_prompt, label,
                dossier_comment_marks(reader->dossier, reader->comment).reply);
}
