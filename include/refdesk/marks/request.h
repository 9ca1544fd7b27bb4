/* Everything that is asked of the store. A change is on disk before it is shown. */
#pragma once

#include "refdesk/marks/history.h"

typedef enum {
    EDIT_DECISION,
    EDIT_FINAL,
    EDIT_NOTE,
    EDIT_TAG,
    EDIT_UNTAG,
    EDIT_READ,
    EDIT_COMMENT_STATE,
    EDIT_REPLY,
    EDIT_QUERY, /* this and the next belong to no paper */
    EDIT_UNBLIND,
} EditKind;

typedef struct {
    EditKind kind;
    int value;        /* a Decision, a CommentState, or yes or no */
    const char *text; /* the note, tag, reply or query; "" removes it */
    const char *name; /* of the saved query, or the comment's key from mark_sheet_address */
    CommentWords about;
    /* The note or reply that the typing started from. What was saved elsewhere since then is kept
     * beside the new text. nullptr replaces whatever is there. */
    const char *seen;
} MarkEdit;

typedef enum {
    REQUEST_EDIT,
    REQUEST_ASIDE, /* an edit that is no step of undo */
    REQUEST_UNDO,
    REQUEST_REDO,
    REQUEST_RESTORE,
    REQUEST_SYNC,
    REQUEST_RENAME,
    REQUEST_UPGRADE, /* of a store in an older format, which any change also does */
    REQUEST_HISTORY, /* this and the rest only read */
    REQUEST_DUMP,
    REQUEST_REFRESH,
} RequestKind;

/* What a merge did, in items. All but the first two count my own. */
typedef struct {
    size_t taken;
    size_t theirs; /* of those taken */
    size_t replaced_decisions;
    size_t replaced_texts;
    size_t replaced_others;
    size_t kept_both;
    size_t outdated; /* they went only into the history, because the store has a newer value */
} MergeCounts;

typedef struct {
    GError *error; /* a merge can have both an error, for bad lines, and counts */
    size_t papers; /* that it changed */
    char *key;     /* the first of them */
    char *comment; /* the key of a comment that it was about, or nullptr */
    char *what;    /* the step that was made, undone or redone, in a few words */
    bool was_restore;
    MergeCounts counts;
    GPtrArray *screeners; /* the others whose marks were taken in */
    GPtrArray *warnings;
    GString *dump; /* of a damaged store, all that could be read */
    History *history;
} Receipt;

typedef struct MarksRequest MarksRequest;

/* All of these copy what they are given. `argument` is the folder to sync with, my new name, or
 * the key of the paper whose history is wanted. */
[[nodiscard]] MarksRequest *request_new(RequestKind kind, const char *argument);
/* For an edit that belongs to no paper. */
[[nodiscard]] MarksRequest *request_new_setting(const MarkEdit *edit);
/* Takes the dump. `source` names it in messages. */
[[nodiscard]] MarksRequest *request_new_restore(const char *source, GBytes *dump);
void request_free(MarksRequest *request);

/* Each edit is made to each paper, all of them or none. A tag is stored as one clean line. */
void request_add_edit(MarksRequest *request, const MarkEdit *edit);
/* `judged` may be nullptr. Of several for one paper, the newest counts. */
void request_add_paper(MarksRequest *request, const char *key, const JudgedReview *judged);

/* Replaces the text of its first edit. */
void request_set_text(MarksRequest *request, const char *text);
/* So that one that has failed can be sent again. */
void request_forget_receipt(MarksRequest *request);

/* nullptr where it has none. */
const MarkEdit *request_first_edit(const MarksRequest *request);
Receipt *request_receipt(MarksRequest *request);
/* `keep` or `tag "a", tag "b"`. The caller frees it. */
[[nodiscard]] char *request_describe_edits(const MarksRequest *request);
/* What of mine its edits would replace, such as "3 decisions of yours", or nullptr for nothing.
 * The caller frees it. */
[[nodiscard]] char *marks_foresee_losses(Marks *marks, const MarksRequest *request);

/* Carries the request out, after all that were sent, and copies its error. Undo and redo fail
 * with ERROR_NOT_FOUND where there is no step. */
[[nodiscard]] bool marks_run(Marks *marks, MarksRequest *request, GError **error);

/* Takes the request, and carries it out in the background, after those sent before. Waits up to
 * `milliseconds` for the oldest that is under way. */
void marks_send(Marks *marks, MarksRequest *request, int milliseconds);
/* True while any request is under way, and while a change that was sent is not yet on disk. */
bool marks_are_busy(const Marks *marks);
bool marks_are_saving(const Marks *marks);
/* Both wait until all that was sent is on disk, the second until it is in the shared folder too. */
void marks_await(Marks *marks);
void marks_finish(Marks *marks);
/* The oldest request that marks_update has taken in, which the caller frees, or nullptr. Syncs that
 * the browser makes by itself come here too. */
[[nodiscard]] MarksRequest *marks_collect(Marks *marks);

/* "0000.00001: keep" or "40 papers: the restore". The caller frees it. */
[[nodiscard]] char *receipt_describe_step(const Receipt *receipt);
/* "replaced 2 decisions and 1 note or reply", or nullptr where a merge left my work as it was.
 * The caller frees it. */
[[nodiscard]] char *merge_describe_losses(const MergeCounts *counts);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MarksRequest, request_free)
