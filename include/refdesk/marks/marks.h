/* What the screeners have decided and written, as one of them may see it. Changes are made
 * through marks/request.h. One thread uses a Marks; any number of processes may share its file. */
#pragma once

#include "refdesk/base/task.h"

#include <stdint.h>

typedef enum : uint8_t { DECISION_NONE, DECISION_KEEP, DECISION_MAYBE, DECISION_DROP } Decision;
typedef enum : uint8_t { COMMENT_OPEN, COMMENT_DONE, COMMENT_DISPUTED } CommentState;

/* The review that a decision was made on. Strings are "" where unknown. */
typedef struct {
    const char *id;
    const char *verdict;
    const char *confidence;
    int64_t created;
    int majors;
    int minors;
} JudgedReview;

/* A comment's words, each "" where unknown. */
typedef struct {
    const char *reviewer;
    const char *label;
    const char *text;
} CommentWords;

/* One screener's work on one comment. */
typedef struct {
    const char *screener;
    const char *key;    /* of the comment that it was first written for */
    CommentWords about; /* the comment as it read when it was last answered */
    CommentState state;
    const char *reply; /* as typed; "" for none */
} CommentAnswer;

/* Another screener's marks. */
typedef struct {
    const char *screener;
    Decision decision;
    const char *note;
    const char *const *tags;
} TeamMark;

typedef struct {
    const char *key; /* "" for a paper on which there is nothing to see */
    Decision decision;
    int64_t decided; /* microseconds since 1970 */
    JudgedReview judged;
    const char *note;        /* as typed, not cleaned; "" for none */
    const char *const *tags; /* sorted, ending with nullptr */
    bool read;

    const TeamMark *team; /* by name; none while the blind hides them */
    size_t team_count;
    size_t hidden_count;  /* how many screeners' marks it hides */
    Decision final;       /* the one that was set, else that of two or more who all agree */
    const char *final_by; /* "" unless it was set */
    bool conflict;

    const CommentAnswer *answers; /* mine and the team's; marks/sheet.h ties them to comments */
    size_t answer_count;
} PaperMarks;

typedef struct {
    const char *path;     /* nullptr means $REFDESK_MARKS, else the default file */
    const char *screener; /* nullptr or "" means the login name */
    /* For the browser: follow other programs' changes, and sync with this folder, if any. */
    bool live;
    const char *sync_folder;
    Waker waker; /* told when marks_update has something to do */
} MarksOptions;

typedef struct Marks Marks;

/* Never fails, and creates nothing. A store that cannot be used reads as empty, refuses each
 * change and sets marks_problem. */
[[nodiscard]] Marks *marks_new(const MarksOptions *options);
/* Waits until all that was sent is on disk. */
void marks_free(Marks *marks);

/* For a first screen. Where the store takes longer to read than this, there seem to be no marks
 * until marks_update or marks_arrive takes them in. */
void marks_go_ahead(Marks *marks, int milliseconds);
bool marks_are_arriving(const Marks *marks);
void marks_arrive(Marks *marks);

/* Takes in what has been saved, here or by other programs. True where the marks changed. */
bool marks_update(Marks *marks);
/* Differs after each change. What the functions below lend lasts as long as it stays. */
unsigned marks_generation(Marks *marks);

const char *marks_problem(Marks *marks);
const char *marks_path(const Marks *marks);
bool marks_are_empty(Marks *marks);

const char *marks_screener(const Marks *marks);
/* Whether two names are one screener's. */
bool screener_is(const char *name, const char *other);
/* The other screeners, sorted and ending with nullptr; none for someone who works alone. */
const char *const *marks_team(Marks *marks);
bool marks_are_blind(Marks *marks);

/* Never nullptr. From here on, `paper` is hash_text of the key. */
const PaperMarks *marks_at(Marks *marks, uint64_t paper);

/* What filters and counts ask of every paper. */
typedef struct {
    Decision decision;
    Decision final;
    bool conflict;
} Standing;

/* Several times faster than asking for one paper at a time. */
void marks_standings(Marks *marks, const uint64_t *papers, size_t count, Standing *standings);
/* The same for my notes, with nullptr where there is none. */
void marks_notes(Marks *marks, const uint64_t *papers, size_t count, const char **notes);
/* A script that names a screener gets the answer; in the browser the blind holds. */
Decision marks_decision_of(Marks *marks, uint64_t paper, const char *screener);

/* Visits each paper that I have decided on. */
typedef void (*DecisionVisit)(uint64_t paper, Decision decision, int64_t decided, void *data);
void marks_each_decision(Marks *marks, DecisionVisit visit, void *data);

/* hash_text (uint64_t) of the stored keys that could be records' ids. Unless `afresh`, it leaves
 * out those that it has given before. */
[[nodiscard]] GArray *marks_loose_keys(Marks *marks, bool afresh);

typedef struct {
    const char *record;
    const char *paper;
} RecordOfPaper;

/* Shows the marks that are stored under records' ids, or under papers' former keys, with their
 * papers, without writing. */
void marks_join(Marks *marks, const RecordOfPaper *records, size_t count);

/* My saved queries, name to text. The caller unrefs the table. */
[[nodiscard]] GHashTable *marks_saved_queries(Marks *marks);

const char *decision_name(Decision decision);
[[nodiscard]] bool decision_find(const char *name, Decision *decision);
const char *comment_state_name(CommentState state);

/* Appends a line for each of the team who has decided: "ana: keep". */
void marks_append_team(const PaperMarks *paper, GString *out);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Marks, marks_free)
