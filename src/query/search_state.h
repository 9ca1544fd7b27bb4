#pragma once

#include "node.h"
#include "refdesk/query/search.h"
#include "refdesk/table/papers.h"

#include <stdatomic.h>

/* What the search keeps of a node until its rows are confirmed. */
typedef struct {
    uint8_t *truths;
    GArray *memo;      /* of slow words: each record's hash, with its Truth in the low bits */
    size_t parts_done; /* of the word index, by lookup_ahead */
} NodeState;

struct Search {
    const Query *query;
    Table *table;
    Index *index;
    bool by_paper;
    size_t count;      /* of rows, and of each array of truths */
    NodeState *states; /* by the node's number */
    bool may_confirm;  /* some node can leave rows open, so all keep their truths */
    uint8_t *truths;
    bool lacks_words;
    _Atomic(char *) failure;
};

static inline uint32_t memo_stamp(const Search *search, Row row)
{
    return (uint32_t)index_hash(search->index, row) << 3 | 4;
}

static inline bool memo_has(const Search *search, const NodeState *state, Row row)
{
    const uint32_t memo = g_array_index(state->memo, uint32_t, row);
    return memo && (memo & ~3U) == memo_stamp(search, row);
}

static inline Truth memo_get(const NodeState *state, Row row)
{
    return g_array_index(state->memo, uint32_t, row) & 3;
}

static inline void memo_put(const Search *search, const NodeState *state, Row row, Truth truth)
{
    g_array_index(state->memo, uint32_t, row) = memo_stamp(search, row) | truth;
}

/* lookup.c. The inside of a word takes a walk through every term, so it is looked up into the memo
 * beforehand, until the deadline. True once that is done. */
bool lookup_ahead(Search *search, const QueryNode *node, int64_t deadline);
/* The Truth of words or a place in each row: TRUTH_MAYBE too where it is not indexed yet. */
void lookup_rows(Search *search, const QueryNode *node, uint8_t *by_row);
