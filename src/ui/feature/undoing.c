#include "features.h"
#include "marking.h"
#include "refdesk/base/error.h"

#include <string.h>

/* Of a paper's reviews, the one that was judged or is on screen, else the latest. */
static Row row_of(Stage *stage, const MarkEdit *edit)
{
    const Row judged =
        edit->judged.id && *edit->judged.id ? desk_find(stage->desk, edit->judged.id) : ROW_NONE;
    const Dossier *dossier = stage_dossier(stage);
    if (judged != ROW_NONE)
        return judged;
    if (dossier && strcmp(facts_paper_key(&dossier->review->facts), edit->key) == 0)
        return list_row(stage->list);
    return desk_find(stage->desk, edit->key);
}

static void show_comment(Stage *stage, const char *key)
{
    const Review *review = stage_dossier(stage)->review;
    for (int i = 0; i < (int)review->comments->len; i++) {
        g_autofree char *candidate = marks_comment_key(review, review_comment(review, i));
        if (strcmp(candidate, key) == 0) {
            review_pane_go_to_comment(stage->review, i);
            return;
        }
    }
}

static Outcome undo_or_redo(Stage *stage, int direction)
{
    g_autoptr(GError) error = nullptr;
    const GArray *edits =
        direction < 0 ? desk_undo(stage->desk, &error) : desk_redo(stage->desk, &error);
    if (!edits) {
        if (error->code == ERROR_NOT_FOUND)
            message_say(stage->message, STYLE_PLAIN, "There is nothing to %s.",
                        direction < 0 ? "undo" : "redo");
        else
            message_say(stage->message, STYLE_BAD, "NOT SAVED: %s", error->message);
        return DONE;
    }
    const MarkEdit *edit = &g_array_index(edits, MarkEdit, 0);
    const bool about_comment = edit->kind == EDIT_COMMENT_STATE || edit->kind == EDIT_REPLY;
    g_autofree char *comment = about_comment ? g_strdup(edit->comment) : nullptr;
    g_autofree char *what = marking_describe(edit);
    g_autofree char *which =
        edits->len == 1 ? g_strdup(edit->key) : g_strdup_printf("%u papers", edits->len);
    const Row row = edits->len == 1 ? row_of(stage, edit) : ROW_NONE;
    stage_refresh(stage, STALE_DESK);
    if (row != ROW_NONE)
        list_go_to_row(stage->list, row);
    stage_refresh(stage, DONE);
    if (row != ROW_NONE && comment && stage_dossier(stage))
        show_comment(stage, comment);
    return message_say(stage->message, STYLE_PLAIN, "%s for %s: %s.",
                       direction < 0 ? "Undone" : "Redone", which, what);
}

static const Action actions[] = {
    {"undo", "u", "Undo", undo_or_redo, -1, 0},
    {"redo", "^R", "Redo", undo_or_redo, 1, 0},
    {},
};

const Feature undoing_feature = {.heading = "Marking", .actions = actions};
