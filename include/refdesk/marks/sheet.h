/* A snapshot of the marks that this user may see on one review, with each answer tied to the
 * comment that it belongs to now. It owns all that it points to, and outlasts any change. */
#pragma once

#include "refdesk/marks/request.h"
#include "refdesk/marks/wording.h"

typedef struct {
    CommentAnswer answer;
    int comment; /* -1 where the comment is gone */
    Fate fate;   /* of the comment since the answer was written */
    bool mine;
    bool is_recalled; /* the store has only the key, and the words are from a review at hand */
} TiedAnswer;

typedef struct {
    PaperMarks paper; /* without its answers */
    const char *screener;
    GArray *answers; /* TiedAnswer, by comment and mine first; those whose comment is gone last */
    GArray *fates;   /* Fate of each comment beside an earlier review; empty without one */
    GStringChunk *strings;
    GPtrArray *blocks;
} MarkSheet;

typedef struct {
    const Review *review;
    const Review *earlier;   /* an older one that it is compared with, or nullptr */
    const GPtrArray *others; /* the paper's other reviews (Review), or nullptr */
} SheetReviews;

/* An answer to another reviewer, or to a later review, is left out: its comment is not gone. */
[[nodiscard]] MarkSheet *mark_sheet_new(const PaperMarks *paper, const char *screener,
                                        const SheetReviews *reviews);
void mark_sheet_free(MarkSheet *sheet);

/* Sets the edit's name and wording, which it borrows from both, for an answer to a comment. */
void mark_sheet_address(MarkSheet *sheet, const Review *review, int comment, MarkEdit *edit);
/* The comment that such a name stands for, or -1. */
int mark_sheet_find(const MarkSheet *sheet, const Review *review, const char *name);

/* The rest take a nullptr sheet, which has no answers. */

/* Everyone's answers to a comment in turn, and then nullptr. -1 gives those whose comment is gone.
 */
const TiedAnswer *mark_sheet_answer_at(const MarkSheet *sheet, int comment, guint position);
/* Mine. Never nullptr: an unanswered comment is open, with the reply "" and FATE_SAME. */
const TiedAnswer *mark_sheet_answer(const MarkSheet *sheet, int comment);
/* My replies whose comment is gone, in turn, and then nullptr. */
const CommentAnswer *mark_sheet_gone(const MarkSheet *sheet, guint position);

/* Borrows from the facts. */
JudgedReview judged_review(const Facts *facts);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MarkSheet, mark_sheet_free)
