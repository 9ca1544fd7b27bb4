/* Settles the rows that a phrase has left open, against their records. */
#include "refdesk/base/threads.h"
#include "search_state.h"

/* Starting a thread costs as much as confirming a few rows. */
constexpr size_t ROWS_PER_THREAD = 16;

/* One thread's work on one row. A review is read only if it has to be. */
typedef struct {
    Search *search;
    ReviewReader reader;
    Review *review;
    Row review_row;
    GError *error;
} Trial;

static bool review_has(const Review *review, const QueryNode *node)
{
    for (guint i = 0; i < review->passages->len; i++) {
        const Passage *passage = review_passage(review, (int)i);
        if (node->parts & 1U << role_info(passage->role)->part &&
            phrase_is_in(&node->phrase, passage->text, passage->length))
            return true;
    }
    const Facts *facts = &review->facts;
    return node->parts & 1U << PART_REST &&
           (phrase_is_in(&node->phrase, facts->arxiv_id, strlen(facts->arxiv_id)) ||
            phrase_is_in(&node->phrase, facts->id, strlen(facts->id)));
}

static bool term_holds(Trial *trial, const QueryNode *node, Row row)
{
    const NodeState *state = &trial->search->states[node->number];
    if (state->truths[row] != TRUTH_MAYBE || !state->memo || trial->error)
        return state->truths[row] == TRUTH_YES;
    if (!trial->review || trial->review_row != row) {
        g_clear_pointer(&trial->review, review_free);
        trial->review = index_review(trial->search->index, row, &trial->reader, &trial->error);
        trial->review_row = row;
    }
    if (!trial->review)
        return false;
    const bool found = review_has(trial->review, node);
    state->truths[row] = found ? TRUTH_YES : TRUTH_NO;
    memo_put(trial->search, state, row, state->truths[row]);
    return found;
}

static bool holds_for_any(Trial *trial, const QueryNode *node, Row row);

static bool holds(Trial *trial, const QueryNode *node, Row row)
{
    if (node->kind > NODE_NOT)
        return term_holds(trial, node, row);
    if (node->kind == NODE_NOT)
        return !holds_for_any(trial, node->children->pdata[0], row);
    for (guint i = 0; i < node->children->len; i++) {
        if (holds(trial, node->children->pdata[i], row) == (node->kind == NODE_ANY))
            return node->kind == NODE_ANY;
    }
    return node->kind == NODE_ALL;
}

/* Of the reviews that the row stands for. */
static bool holds_for_any(Trial *trial, const QueryNode *node, Row row)
{
    const RowSpan rows = table_reviews(trial->search->table, &row);
    for (size_t i = 0; i < rows.count; i++) {
        if (holds(trial, node, rows.rows[i]))
            return true;
    }
    return false;
}

static void settle(Trial *trial, Row row)
{
    Search *search = trial->search;
    const bool matches = holds_for_any(trial, search->query->root, row) && !trial->error;
    search->truths[row] = matches ? TRUTH_YES : TRUTH_NO;
    g_clear_pointer(&trial->review, review_free);
    if (!trial->error)
        return;
    char *cause = g_strdup(trial->error->message);
    if (!atomic_compare_exchange_strong(&search->failure, &(char *){nullptr}, cause))
        g_free(cause);
    g_clear_error(&trial->error);
}

typedef struct {
    Search *search;
    const Row *rows;
    size_t count;
    int64_t deadline;
    atomic_size_t next;
} Candidates;

static void *confirm_some(void *data)
{
    Candidates *candidates = data;
    Trial trial = {.search = candidates->search};
    for (size_t i = 0; (i = atomic_fetch_add(&candidates->next, 1)) < candidates->count;) {
        if (trial.search->truths[candidates->rows[i]] != TRUTH_MAYBE)
            continue;
        settle(&trial, candidates->rows[i]);
        if (g_get_monotonic_time() > candidates->deadline)
            break;
    }
    review_reader_clear(&trial.reader);
    return nullptr;
}

size_t search_confirm(Search *search, const Row *rows, size_t count, int64_t deadline,
                      GArray *matches)
{
    if (!search->may_confirm) {
        g_array_append_vals(matches, rows, (guint)count);
        return count;
    }
    size_t open = 0;
    for (size_t i = 0; i < count; i++)
        open += search->truths[rows[i]] == TRUTH_MAYBE;
    Candidates candidates = {.search = search, .rows = rows, .count = count, .deadline = deadline};
    if (open)
        threads_share(confirm_some, &candidates, open / ROWS_PER_THREAD + 1, YIELD_NOT);
    size_t done = 0;
    for (; done < count && search->truths[rows[done]] != TRUTH_MAYBE; done++) {
        if (search->truths[rows[done]] == TRUTH_YES)
            g_array_append_val(matches, rows[done]);
    }
    return done;
}
