/* Made-up records, and an index's answers as text that can be compared. */
#pragma once

#include "refdesk/index/index.h"
#include "support/support.h"

/* Enough padded reviews for a file to be read in three stretches. */
enum { LARGE_COUNT = 900, LARGE_PADDING = 10000 };

/* Swaps ' for " in a copy. */
char *quoted(const char *text);

/* One line without its newline. The id is rN, and the lead holds the word wN. */
char *review_line(int number, size_t padding);
/* The reviews from `first` on, each followed by `after`. */
GString *review_lines(int first, int count, size_t padding, const char *after);
void append_file(const char *path, const char *text);
void append_reviews(const char *path, int first, int count, size_t padding);
/* Overwrites the first `old` after `anchor` with as many other bytes, and restores the mtime. */
void edit_in_place(const char *path, const char *anchor, const char *old, const char *fresh);
/* Waits until the file is old enough for its time stamps to be trusted. */
void await_stamp(const char *path);

/* `paths` are separated by spaces. Columns and words are all in when it returns. */
Index *open_index(const char *paths, bool thorough);
/* Returns at once. */
Index *open_live(const char *paths);
/* Whether a live index announces news within that time, or ever for -1. */
bool await_news(int milliseconds);
/* Updates a live index until its words are in and `describe` gives text that holds `wanted`. */
void await_text(Index *index, char *describe(Index *), const char *wanted);

/* "[r1 r2]". */
char *ids_of(Index *index);
/* A line for each, starting with "failure" or "notice". */
char *problems_of(Index *index);
/* As ids_of, for the reviews that have the term of the word index, or with a * after it one
 * that starts so. */
char *ids_with(Index *index, const char *term);
/* Every column, a JSON path, some searches and the problems. */
char *answers_of(Index *index);

/* Checks that the input gives the same answers through the cache as in a thorough reading. */
void assert_cache_is_right(const char *paths);

#define assert_text(made, expected)                                                                \
    do {                                                                                           \
        g_autofree char *made_text = (made);                                                       \
        ck_assert_str_eq(made_text, (expected));                                                   \
    } while (0)
