/* The columns and words of every review in the input, loaded in the background and cached.
 * One thread uses an Index, and what it sees changes only inside index_update and index_wait,
 * which is also how long it lends pointers. The const functions may run on several threads. */
#pragma once

#include "refdesk/base/hash.h"
#include "refdesk/index/row.h"
#include "refdesk/input/source.h"
#include "refdesk/record/record.h"

typedef struct Index Index;

typedef struct {
    const char *const *paths; /* ends with nullptr; "-" is standard input */
    const char *store;        /* an SQLite database that is never opened as input; or nullptr */
    bool live;                /* follow the input, and build the word index unasked */
    bool thorough;            /* leave the cache alone, and tell every problem */
    bool starts_later;        /* at index_start */
    void (*wake)(void *data); /* called from any thread when there is news; may be nullptr */
    void *wake_data;
} IndexOptions;

[[nodiscard]] Index *index_open(const IndexOptions *options);
/* Unless `needs_prose`, the fields of facts_field_needs_prose may be missing. */
void index_start(Index *index, bool needs_prose);
void index_free(Index *index);

/* As desk_update and desk_wait. Waiting includes the paths that are wanted. */
bool index_update(Index *index);
bool index_wait(Index *index, bool words, int milliseconds);
/* Grows whenever rows come, go or change. */
unsigned index_generation(const Index *index);

typedef struct {
    size_t reviews;
    bool loading;
    bool indexing; /* word searches are partial */
    int percent;   /* of the stage under way; -1 where its size is unknown */
} IndexProgress;

IndexProgress index_progress(const Index *index);

typedef struct {
    char *message; /* clean: "file:line:column: cause" */
    bool failure;  /* false for a notice, such as a repeated id */
} IndexProblem;

/* IndexProblem, in the input's order. */
const GArray *index_problems(Index *index);

/* Every Row is below this. Notes have rows too. */
size_t index_row_limit(const Index *index);
/* The reviews in the input's order. Of a paper's records with one id, the newest counts. */
const Row *index_rows(const Index *index, size_t *count);
/* The notes (Row) on the row's paper, in the input's order. The caller unrefs them. */
GArray *index_notes(const Index *index, Row row);

/* Each of these takes a few nanoseconds. A row that has left the input has nothing. */
ItemKind index_kind(const Index *index, Row row);
/* hash_text of the paper's key; 0 where it has none. */
uint64_t index_paper(const Index *index, Row row);
/* Changes with the bytes of the row's record, and differs among that record's items. */
uint64_t index_hash(const Index *index, Row row);
/* Of the row's record, in bytes. */
size_t index_size(const Index *index, Row row);
/* A set of Dispute flags. */
unsigned index_disputes(const Index *index, Row row);
int64_t index_created(const Index *index, Row row);
/* True for a machine's review, which replaces the older ones of its paper and format. */
bool index_supersedes(const Index *index, Row row);
/* NAN where it is missing. A time is in microseconds. */
double index_number(const Index *index, Row row, Field field);
/* An id, a label, a text, or a list with a newline between its items; else "". */
const char *index_text(const Index *index, Row row, Field field);

/* Labels have small codes, which all fields share. Code 0 is "". */
uint32_t index_label(const Index *index, Row row, Field field);
size_t index_label_count(const Index *index);
const char *index_label_text(const Index *index, uint32_t code);

/* These go through a whole column at once, and fill a byte for every row below the limit. */
void index_map_labels(const Index *index, Field field, const uint8_t *by_code, uint8_t *by_row);
/* `inside` where low <= number <= high, else 0. */
void index_map_range(const Index *index, Field field, double low, double high, uint8_t inside,
                     uint8_t *by_row);
/* False where no review or note has a value for the field. It costs nothing for each row. */
bool index_has_field(const Index *index, Field field);

/* Rows that lie far apart are read sooner where about this many are announced at a time. */
constexpr size_t INDEX_PREFETCH_ROWS = 32;
void index_prefetch(const Index *index, const Row *rows, size_t count, Field field);

/* facts_keyword_key of each keyword, in the order of index_text. */
const uint64_t *index_keyword_keys(const Index *index, Row row, size_t *count);

/* Both take hash_text of record ids, and go through all rows. The first gives the newest review
 * with the id, or ROW_NONE; the second every review (Row) with any of them. */
Row index_find_record(const Index *index, uint64_t id);
GArray *index_find_records(const Index *index, const HashMap *ids);
/* The reviews (Row) of a paper, in the input's order. */
GArray *index_find_paper(const Index *index, uint64_t paper);

/* A JSON path, as a column that is made in the background and cached. */
typedef uint16_t IndexPath;

typedef struct {
    unsigned version; /* grows whenever values arrive */
    bool is_whole;    /* for the input that has been read */
    bool occurs;      /* some record has it, if only as null */
} PathProgress;

/* The same for the same path. Its values arrive in index_update and index_wait. */
IndexPath index_want_path(Index *index, const char *path);
PathProgress index_path_progress(const Index *index, IndexPath path);
/* A clean line for each scalar at or under the path, less what is confidential; else "". */
const char *index_path_text(const Index *index, Row row, IndexPath path);

/* nullptr for a row that has left the input. */
const Source *index_source(const Index *index, Row row);
bool index_has_file(const Index *index, const struct stat *status);

/* What one thread keeps from one reading to the next. Starts all zero. */
typedef struct {
    SourceReader source;
    Record record;
    uint64_t hash; /* of the record; 0 for none */
} ReviewReader;

void review_reader_clear(ReviewReader *reader);

/* Puts the row's record into `reader->record`, and tells which of its items the row is. Fails
 * where the record has changed. */
[[nodiscard]] bool index_load(const Index *index, Row row, ReviewReader *reader, size_t *item,
                              GError **error);
/* The same, read in full, with what other items say of its paper among its facts. The caller's. */
[[nodiscard]] Review *index_review(const Index *index, Row row, ReviewReader *reader,
                                   GError **error);

/* The word index comes in parts, each for a run of the input. */
typedef struct {
    GBytes *block;   /* nullptr until it is there */
    const Row *rows; /* of each of its reviews and notes; ROW_NONE for a hidden repeat */
    uint32_t count;
} IndexWords;

size_t index_words_count(const Index *index);
IndexWords index_words(const Index *index, size_t part);
/* Has a damaged part made again. */
void index_distrust_words(Index *index, size_t part);

/* Drops what belongs to vanished inputs from the cache, and keeps it under its cap. Fails where
 * some of this index could not be written there. */
[[nodiscard]] bool index_sweep_cache(const Index *index, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReviewReader, review_reader_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Index, index_free)
