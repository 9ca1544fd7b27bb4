#pragma once

#include "node.h"
#include "refdesk/query/search.h"

#include <stdatomic.h>

/* What the search keeps of a term until its rows are confirmed. */
typedef struct {
    uint8_t *truths;
    uint8_t *respelt; /* for a phrase: not 0 where one of its words is written beyond ASCII */
    GArray *memo;     /* for a phrase: each record's hash, with its truth in the low bits */
} Term;

struct Search {
    const Query *query;
    Table *table;
    Index *index;
    size_t count; /* of rows, and of each array of truths */
    Term *terms;  /* by the node's number; nullptr for a query without phrases */
    uint8_t *truths;
    bool lacks_words;
    _Atomic(char *) failure;
};

static inline bool is_phrase(const Node *node)
{
    return node->kind == NODE_WORDS && node->phrase.words->len > 1;
}

/* A memo holds this less one where the phrase is there, and less two where it is not. */
static inline uint32_t memo_stamp(const Search *search, Row row)
{
    return (uint32_t)index_entry(search->index, row)->hash | 3;
}
