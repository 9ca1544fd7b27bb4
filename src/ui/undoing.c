#include "actions.h"
#include "parts.h"
#include "refdesk/base/error.h"

#include <string.h>

/* Of a paper's reviews, the one that was judged or is on screen, else the latest. */
static Row row_of(App *app, const MarkEdit *edit)
{
    const Row judged =
        edit->judged.id && *edit->judged.id ? desk_find(app->desk, edit->judged.id) : ROW_NONE;
    const Dossier *dossier = app->reader.dossier;
    if (judged != ROW_NONE)
        return judged;
    if (dossier && strcmp(facts_paper_key(&dossier->review->facts), edit->key) == 0)
        return app->reader.row;
    return desk_find(app->desk, edit->key);
}

static void show_comment(App *app, const char *key)
{
    const Review *review = app->reader.dossier->review;
    for (int i = 0; i < (int)review->comments->len; i++) {
        g_autofree char *candidate = marks_comment_key(review, review_comment(review, i));
        if (strcmp(candidate, key) == 0) {
            reader_go_to_comment(app, i);
            return;
        }
    }
}

void undo_or_redo(App *app, int direction)
{
    g_autoptr(GError) error = nullptr;
    const GArray *edits =
        direction < 0 ? desk_undo(app->desk, &error) : desk_redo(app->desk, &error);
    if (!edits) {
        if (error->code == ERROR_NOT_FOUND)
            message_say(app, STYLE_PLAIN, "There is nothing to %s.",
                        direction < 0 ? "undo" : "redo");
        else
            message_say(app, STYLE_BAD, "NOT SAVED: %s", error->message);
        return;
    }
    const MarkEdit *edit = &g_array_index(edits, MarkEdit, 0);
    const bool about_comment = edit->kind == EDIT_COMMENT_STATE || edit->kind == EDIT_REPLY;
    g_autofree char *comment = about_comment ? g_strdup(edit->comment) : nullptr;
    g_autofree char *what = marking_describe(edit);
    g_autofree char *which =
        edits->len == 1 ? g_strdup(edit->key) : g_strdup_printf("%u papers", edits->len);
    const Row row = edits->len == 1 ? row_of(app, edit) : ROW_NONE;
    app_refresh(app);
    if (row != ROW_NONE)
        list_go_to_row(app, row);
    if (row != ROW_NONE && comment && app->reader.dossier)
        show_comment(app, comment);
    message_say(app, STYLE_PLAIN, "%s for %s: %s.", direction < 0 ? "Undone" : "Redone", which,
                what);
}
