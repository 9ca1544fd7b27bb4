/* Runs a query over a table. Columns and the word index settle most rows at once; a phrase leaves
 * candidates, which have to be confirmed against their records. */
#pragma once

#include "refdesk/query/query.h"

typedef struct Search Search;

/* Borrows both, and lasts until the table's index updates. */
Search *search_new(const Query *query, Table *table);
void search_free(Search *search);

/* The Row of each review that matches or may, in the input's order. The caller unrefs them. */
GArray *search_candidates(const Search *search);
/* True where rows were left out because their words have not been indexed yet. */
bool search_lacks_words(const Search *search);

/* Settles candidates from the first on, on all cores, until the monotonic clock passes `deadline`.
 * Appends those that match to `matches`, and returns how many it settled. */
size_t search_confirm(Search *search, const Row *rows, size_t count, int64_t deadline,
                      GArray *matches);

/* The first cause for which a record could not be read and was left out, or nullptr. */
const char *search_failure(const Search *search);
