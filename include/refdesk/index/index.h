/* The columns and words of every review in the input, loaded in the background and cached.
 * One thread uses an Index, and what it sees changes only inside index_update and index_wait,
 * which is also how long it lends pointers. The const functions may run on several threads. */
#pragma once

#include "refdesk/index/entry.h"
#include "refdesk/index/row.h"
#include "refdesk/input/source.h"
#include "refdesk/record/field.h"
#include "refdesk/record/review.h"

typedef struct Index Index;

typedef struct {
    const char *const *paths; /* ends with nullptr; "-" is standard input */
    bool live;                /* follow the input, and build the word index unasked */
    bool thorough;            /* parse every record in full, and leave the cache alone */
    void (*wake)(void *data); /* called from any thread when there is news; may be nullptr */
    void *wake_data;
} IndexOptions;

Index *index_open(const IndexOptions *options);
void index_free(Index *index);

/* As desk_update and desk_wait. */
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

/* Every Row is below this. */
size_t index_row_limit(const Index *index);
/* The reviews in the input's order. Of records with one id, the last counts. */
const Row *index_rows(const Index *index, size_t *count);

/* Each of these takes a few nanoseconds. A row that has left the input has nothing. */
const Entry *index_entry(const Index *index, Row row);
/* hash_text of the paper's key; 0 where it has none. */
uint64_t index_paper(const Index *index, Row row);
/* Changes with the bytes of the row's record. */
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
/* An id, a label, the summary, or the keywords with a newline between them; else "". */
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

/* entry_keyword_key of each keyword, in the order of index_text, and entry_title_key of each
 * cited title. */
const uint64_t *index_keyword_keys(const Index *index, Row row, size_t *count);
const uint64_t *index_cited_keys(const Index *index, Row row, size_t *count);

/* Both take a hash as in Entry, and give ROW_NONE where there is no such review. */
Row index_find_record(const Index *index, uint64_t identity);
Row index_find_latest(Index *index, uint64_t paper);
/* Every review of the row's paper (Row), oldest first. */
GArray *index_reviews_of_paper(Index *index, Row row);

/* nullptr for a row that has left the input. */
const Source *index_source(const Index *index, Row row);
bool index_has_file(const Index *index, const struct stat *status);

/* The record's bytes, followed by SCAN_PADDING zeros. Fails where they have changed. */
bool index_read(const Index *index, Row row, Reader *reader, GString *bytes, GError **error);

/* What one thread keeps from one reading to the next. Starts all zero. */
typedef struct {
    Reader source;
    GString *record;
} ReviewReader;

void review_reader_clear(ReviewReader *reader);

/* The caller's. Fails where the record has changed. */
[[nodiscard]] Review *index_review(const Index *index, Row row, ReviewReader *reader,
                                   GError **error);

/* The word index comes in parts, each for a run of the input. */
typedef struct {
    GBytes *block;   /* nullptr until it is there */
    const Row *rows; /* of each of its reviews; ROW_NONE for a hidden repeat */
    uint32_t count;
} IndexWords;

size_t index_words_count(const Index *index);
IndexWords index_words(const Index *index, size_t part);
/* Has a damaged part made again. */
void index_distrust_words(Index *index, size_t part);

typedef enum {
    TERM_WORD,    /* folded, as word_next gives it */
    TERM_PLACE,   /* a place's key */
    TERM_RESPELT, /* a word that the record spells with more than ASCII */
} TermKind;

/* A row's word index is not there yet. */
enum { PARTS_UNKNOWN = 1 << 7 };

/* Sets parts[row], for every row, to a bit for each Part that has the term, or with `prefix` a
 * term that starts so. */
void index_find_term(Index *index, TermKind kind, const char *text, bool prefix, uint8_t *parts);
bool index_has_words(const Index *index, Row row);

/* Drops what belongs to vanished inputs from the cache, and keeps it under its cap. */
void index_sweep_cache(const Index *index);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReviewReader, review_reader_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Index, index_free)
