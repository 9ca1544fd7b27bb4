/* Finds and reads the papers of reviews. */
#pragma once

#include "refdesk/base/arxiv_id.h"
#include "refdesk/base/task.h"
#include "refdesk/desk/selection.h"
#include "refdesk/paper/match/concordance.h"
#include "refdesk/paper/shelf.h"

/* False where the row's review has no valid arXiv id. The version is the reviewed one, or 0. */
[[nodiscard]] bool desk_arxiv_id(Desk *desk, Row row, ArxivId *id);

/* The file of the row's paper, which the caller frees, or nullptr: the one that was given or
 * chosen, else one named by the paper's key, else the only PDF beside the reviews of one paper,
 * else the text that the record holds. `file_version` gets the version that its name gives, or 0.
 */
char *desk_paper_path(Desk *desk, Row row, int *file_version);
char *desk_paper_of_kind(Desk *desk, Row row, ShelfKind kind, int *file_version);

/* Makes a file that of the input's one paper, or else of the selection's, while the desk is
 * open. ERROR_USAGE where that has several. */
[[nodiscard]] bool desk_give_paper(Desk *desk, const Selection *selection, const char *path,
                                   GError **error);
/* The same for good; nullptr forgets the choice. */
[[nodiscard]] bool desk_choose_paper(Desk *desk, Row row, const char *path, GError **error);

/* For commands that are given a paper's file. Blocks. */
[[nodiscard]] Paper *desk_read_paper(const char *path, GError **error);

/* The paper of one review at a time, read in the background on first need. */
typedef struct Lectern Lectern;

typedef struct {
    bool has_id;
    ArxivId id;
    char *path;       /* nullptr where there is no file, or none has been sought yet */
    int version;      /* that the file's name gives, or 0 */
    ShelfKind wanted; /* that the reader has switched to */
    Paper *paper;
    Concordance *concordance; /* of `paper` */
    char *failure;
    bool is_reading;
} PaperFile;

Lectern *lectern_new(Desk *desk, Waker waker);
void lectern_free(Lectern *lectern);

/* Forgets the paper. Nothing is sought until it is asked for. Takes ROW_NONE. */
void lectern_turn_to(Lectern *lectern, Row row);

/* The address holds for the lectern's life. A `paper` in it lasts until lectern_turn_to or
 * lectern_update. */
const PaperFile *lectern_file(const Lectern *lectern);
/* The same, after looking for a file where there is none yet. */
const PaperFile *lectern_find(Lectern *lectern);

/* Has the next lectern_update look for the file afresh, after a download. */
void lectern_find_again(Lectern *lectern);

/* Has it take a file of this kind for this review, now or once there is one. False for none yet. */
bool lectern_prefer(Lectern *lectern, ShelfKind kind);

/* Starts to read the file unless that has been done, and waits at most this long for it. */
void lectern_read(Lectern *lectern, int wait_milliseconds);
/* Waits for a reading that is under way. True where none is left. */
bool lectern_wait(Lectern *lectern, int milliseconds);

/* Takes in a reading that has ended, and reads the file again where it has changed on disk. True
 * where `paper` or `failure` is now another. */
bool lectern_update(Lectern *lectern);
