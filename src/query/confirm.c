/* Settles the rows that a phrase has left open, against their records. */
#include "glance.h"
#include "refdesk/base/threads.h"
#include "search_state.h"

#include <string.h>

/* Starting a thread costs as much as confirming a few rows. */
enum { ROWS_PER_THREAD = 16 };

/* One thread's work on one row. The record is read, and then parsed, only if it has to be. */
typedef struct {
    Search *search;
    Reader reader;
    Row row;
    GString *record; /* empty until it is read */
    Review *review;
    GError *error;
} Trial;

static bool ids_have(const Trial *trial, const Node *node)
{
    const char *id = index_text(trial->search->index, trial->row, FIELD_ID);
    const char *paper = index_text(trial->search->index, trial->row, FIELD_ARXIV_ID);
    return node->parts & 1U << PART_REST && (phrase_is_in(&node->phrase, paper, strlen(paper)) ||
                                             phrase_is_in(&node->phrase, id, strlen(id)));
}

static bool prose_has(Trial *trial, const Node *node)
{
    const Search *search = trial->search;
    if (!trial->record->len &&
        !index_read(search->index, trial->row, &trial->reader, trial->record, &trial->error))
        return false;
    const bool literal = index_entry(search->index, trial->row)->literal &&
                         !search->terms[node->number].respelt[trial->row];
    const Truth truth = glance_for_phrase(trial->record, &node->phrase, node->parts, literal);
    if (truth != TRUTH_MAYBE)
        return truth == TRUTH_YES;
    if (!trial->review)
        trial->review = review_parse(trial->record->str, trial->record->len, &trial->error);
    for (guint i = 0; trial->review && i < trial->review->passages->len; i++) {
        const Passage *passage = review_passage(trial->review, (int)i);
        if (node->parts & 1U << role_info(passage->role)->part &&
            phrase_is_in(&node->phrase, passage->text, passage->length))
            return true;
    }
    return false;
}

static bool holds(Trial *trial, const Node *node)
{
    if (node->kind <= NODE_NOT) {
        const bool settling = node->kind != NODE_ALL;
        for (guint i = 0; i < node->children->len; i++) {
            if (holds(trial, node->children->pdata[i]) == settling)
                return node->kind == NODE_ANY;
        }
        return node->kind != NODE_ANY;
    }
    const Term *term = &trial->search->terms[node->number];
    if (term->truths[trial->row] != TRUTH_MAYBE || !is_phrase(node) || trial->error)
        return term->truths[trial->row] == TRUTH_YES;
    const bool found = ids_have(trial, node) || prose_has(trial, node);
    if (!trial->error)
        g_array_index(term->memo, uint32_t, trial->row) =
            memo_stamp(trial->search, trial->row) - (found ? 1 : 2);
    return found;
}

static void settle(Trial *trial, Row row)
{
    Search *search = trial->search;
    trial->row = row;
    g_string_truncate(trial->record, 0);
    search->truths[row] = holds(trial, search->query->root) && !trial->error ? TRUTH_YES : TRUTH_NO;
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
} Batch;

static void *confirm_some(void *data)
{
    Batch *batch = data;
    g_autoptr(GString) record = g_string_new(nullptr);
    Trial trial = {.search = batch->search, .record = record};
    for (size_t i = 0; (i = atomic_fetch_add(&batch->next, 1)) < batch->count;) {
        if (batch->search->truths[batch->rows[i]] != TRUTH_MAYBE)
            continue;
        settle(&trial, batch->rows[i]);
        if (g_get_monotonic_time() > batch->deadline)
            break;
    }
    reader_clear(&trial.reader);
    return nullptr;
}

size_t search_confirm(Search *search, const Row *rows, size_t count, int64_t deadline,
                      GArray *matches)
{
    if (!search->terms) {
        g_array_append_vals(matches, rows, (guint)count);
        return count;
    }
    Batch batch = {.search = search, .rows = rows, .count = count, .deadline = deadline};
    threads_share(confirm_some, &batch, count / ROWS_PER_THREAD, YIELD_NOT);
    size_t done = 0;
    for (; done < count && search->truths[rows[done]] != TRUTH_MAYBE; done++) {
        if (search->truths[rows[done]] == TRUTH_YES)
            g_array_append_val(matches, rows[done]);
    }
    return done;
}
