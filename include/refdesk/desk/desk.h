/* The reviews, the marks and the papers together: the one API that both front ends call.
 * One thread uses a Desk. What it sees changes only inside desk_update and the desk's edits. */
#pragma once

#include "refdesk/arxiv/catalog.h"
#include "refdesk/desk/marking.h"
#include "refdesk/index/index.h"
#include "refdesk/table/field.h"

typedef struct Desk Desk;

typedef struct {
    const char *const *paths;  /* ends with nullptr; "-" is standard input */
    const char *marks_path;    /* or nullptr */
    const char *papers_folder; /* or nullptr */
    GHashTable *saved_queries; /* from the settings, name to text; or nullptr */
    /* For the browser: build the word index unasked, and follow the input and the marks. */
    bool live;
    const char *screener;    /* who I am; or nullptr */
    const char *sync_folder; /* where the browser exchanges marks; or nullptr */
    bool by_paper;           /* as desk_set_by_paper */
    bool starts_later;       /* at desk_start */
    bool thorough;           /* parse every record in full, and leave the cache alone */
    /* Called from any thread when desk_update has something to do. May be nullptr. */
    void (*wake)(void *data);
    void *wake_data;
} DeskOptions;

/* Returns at once; the reviews arrive through desk_update. */
Desk *desk_open(const DeskOptions *options);
/* Begins to read, for a caller that will ask for no fields but those in use by now. */
void desk_start(Desk *desk);
void desk_free(Desk *desk);

/* Takes in background work, in a few milliseconds. True where selections are now out of date. */
bool desk_update(Desk *desk);

/* Blocks until every record, and with `words` the word index too, and every field in use is in,
 * or for `milliseconds`. True where it is all in. */
bool desk_wait(Desk *desk, bool words, int milliseconds);

IndexProgress desk_progress(const Desk *desk);

/* What has come since a live desk was last open on this input; is:new lists it. */
typedef struct {
    int64_t since; /* microseconds since 1970; 0, with no counts, on the first visit */
    size_t papers;
    size_t reviewed_again; /* papers that were there, and have a new review */
} Arrivals;

Arrivals desk_arrivals(Desk *desk);

/* IndexProblem, in the input's order. Borrowed until the next update. */
const GArray *desk_problems(Desk *desk);

/* Drops what belongs to vanished inputs from the cache, and keeps it under its cap. Fails where
 * some of this input's index could not be written. */
[[nodiscard]] bool desk_sweep_cache(const Desk *desk, GError **error);

/* Finds any field or JSON path by its name, and starts whatever has to be worked out for it, which
 * desk_wait then waits for. A name that means nothing is ERROR_USAGE; that no record has a path is
 * known only after that wait. */
[[nodiscard]] bool desk_field(Desk *desk, const char *name, Field *field, GError **error);
/* Only starts that work. */
void desk_use_field(Desk *desk, Field field);
/* True while a field in use is still being worked out. */
bool desk_is_computing(const Desk *desk);
/* False where no row can have a value for it. */
bool desk_has_field(Desk *desk, Field field);

/* Whether selections made from now on have a row for each paper, whose fields are the paper's. */
void desk_set_by_paper(Desk *desk, bool by_paper);
bool desk_is_by_paper(const Desk *desk);
/* Of papers or of reviews, as selections have them. */
size_t desk_row_count(Desk *desk);

/* A number, a time in microseconds, or a flag as 0 or 1. NAN where it is missing. */
double desk_number(Desk *desk, Row row, Field field);
/* Appends a field's value as one clean line; nothing where it is missing. */
void desk_append_field(Desk *desk, Row row, Field field, GString *out);
/* The items of a list field. The caller frees them with g_strfreev. */
char **desk_field_items(Desk *desk, Row row, Field field);
/* Of the file that the row stands in, as a clean line; nothing for a pipe. */
void desk_append_file_name(const Desk *desk, Row row, GString *out);
/* Changes when the row's record does, and is 0 once that has left the input. */
uint64_t desk_record_stamp(const Desk *desk, Row row);
bool desk_is_disputed(Desk *desk, Row row);
bool desk_is_changed(Desk *desk, Row row);

/* Reads and parses the record again. Fails where its bytes have changed since they were indexed. */
[[nodiscard]] Review *desk_review(Desk *desk, Row row, GError **error);

/* The review with this record id, or the one that lists this paper, named as people paste it.
 * With a version, the latest review of that version. Else ROW_NONE. */
Row desk_find(Desk *desk, const char *id);

/* Every review of the row's paper (Row), oldest first. */
GArray *desk_reviews_of_paper(Desk *desk, Row row);
/* Those that no newer review supersedes (Row), in the input's order. The first lists the paper. */
GArray *desk_current_reviews(Desk *desk, Row row);

/* Where the row's paper may be, best first, and where a download goes. The caller frees them. */
char **desk_paper_folders(Desk *desk, Row row);
char *desk_download_folder(const Desk *desk);

/* nullptr where the paper has not been fetched. Borrowed until desk_reload_catalog. */
const CatalogEntry *desk_catalog_entry(Desk *desk, Row row);
void desk_reload_catalog(Desk *desk);

/* True where writing to `path` would overwrite one of the input files. */
bool desk_is_input(Desk *desk, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Desk, desk_free)
