/* Runs a query over a table. Columns and the word index settle most rows at once; some phrases
 * leave candidates, which have to be confirmed against their records. */
#pragma once

#include "refdesk/query/query.h"

typedef struct Search Search;

/* Borrows both, and lasts until the table's index updates. Where the table is by paper, its rows
 * are the papers' leads. */
Search *search_new(const Query *query, Table *table);
void search_free(Search *search);

/* The Row of each that matches or may, in the input's order. The caller unrefs them. nullptr where
 * the monotonic clock has passed `deadline` first: then call it again. */
GArray *search_candidates(Search *search, int64_t deadline);
/* True where rows were left out because their words have not been indexed yet. */
bool search_lacks_words(const Search *search);

/* Settles candidates from the first on, on all cores, until the deadline.
 * Appends those that match to `matches`, and returns how many it settled. */
size_t search_confirm(Search *search, const Row *rows, size_t count, int64_t deadline,
                      GArray *matches);

/* The first cause for which a record could not be read and was left out, or nullptr. */
const char *search_failure(const Search *search);
