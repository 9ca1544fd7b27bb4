/* The user's own work. A change is on disk before the call that makes it returns.
 * One thread uses a Marks; any number of processes may share its file. */
#pragma once

#include "refdesk/record/review.h"

typedef enum { DECISION_NONE, DECISION_KEEP, DECISION_MAYBE, DECISION_DROP } Decision;
typedef enum { COMMENT_OPEN, COMMENT_DONE, COMMENT_DISPUTED } CommentState;

/* The review that a decision was made on. Strings are "" where unknown. */
typedef struct {
    const char *id;
    const char *verdict;
    const char *confidence;
    int64_t created;
    int majors;
    int minors;
} JudgedReview;

typedef struct {
    const char *key; /* see facts_paper_key */
    Decision decision;
    int64_t decided; /* microseconds since 1970 */
    JudgedReview judged;
    const char *note;        /* as typed, not cleaned; "" for none */
    const char *const *tags; /* sorted, ending with nullptr */
    bool read;
} PaperMarks;

typedef struct {
    CommentState state;
    const char *reply; /* as typed; "" for none */
} CommentMarks;

typedef enum {
    EDIT_DECISION,
    EDIT_NOTE,
    EDIT_TAG,
    EDIT_UNTAG,
    EDIT_READ,
    EDIT_COMMENT_STATE,
    EDIT_REPLY,
} EditKind;

typedef struct {
    EditKind kind;
    int value; /* a Decision, a CommentState, or whether it is read */
    const char *key;
    const char *text;    /* the note, tag or reply */
    const char *comment; /* from marks_comment_key */
    JudgedReview judged; /* for a decision; all zero where no review is at hand */
} MarkEdit;

typedef struct Marks Marks;

/* Never fails and creates nothing. A nullptr path means $REFDESK_MARKS, else the default file.
 * A store that cannot be used reads as empty, refuses each change and sets marks_problem. */
Marks *marks_open(const char *path);
void marks_free(Marks *marks);
const char *marks_problem(Marks *marks);
const char *marks_path(const Marks *marks);

/* Never nullptr; an unmarked paper's key is "". Borrowed until the next change or refresh. */
const PaperMarks *marks_paper(Marks *marks, const char *key);
CommentMarks marks_comment(Marks *marks, const char *key, const char *comment);
/* Visits every paper that has, or has had, any marks. The visitor must not change them. */
void marks_each(Marks *marks, void (*visit)(const PaperMarks *paper, void *data), void *data);

/* Names a comment by its words, so that its state survives reordering. The caller frees it. */
char *marks_comment_key(const Review *review, const Comment *comment);

/* All of the edits or none, as one step of undo. A tag is stored as one clean line. */
bool marks_apply(Marks *marks, const MarkEdit *edits, size_t count, GError **error);

/* Both return the step's edits (MarkEdit), borrowed until the next change, or nullptr with
 * ERROR_NOT_FOUND where there is no step. What another process has changed since is left. */
const GArray *marks_undo(Marks *marks, GError **error);
const GArray *marks_redo(Marks *marks, GError **error);

/* Merges marks stored under a record id into its paper's. Not a step of undo. */
bool marks_move(Marks *marks, const char *from_key, const char *to_key, GError **error);

/* Takes in what other processes have written. True where there was anything. */
bool marks_refresh(Marks *marks);

/* Saved queries, name to text, kept with the marks. The caller unrefs the table.
 * Saving an empty text forgets the name. */
GHashTable *marks_saved_queries(Marks *marks);
bool marks_save_query(Marks *marks, const char *name, const char *text, GError **error);

/* Borrows from the facts. */
JudgedReview judged_review(const Facts *facts);

const char *decision_name(Decision decision);
bool decision_find(const char *name, Decision *decision);
const char *comment_state_name(CommentState state);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Marks, marks_free)
