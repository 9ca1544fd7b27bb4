/* Settles what the columns and the word index can, for all rows at once. */
#include "search_state.h"

#include <string.h>

static void recall_phrase(Search *search, const Node *node, uint8_t *truths)
{
    const Phrase *phrase = &node->phrase;
    Term *term = &search->terms[node->number];
    g_autoptr(GString) name = g_string_new(nullptr);
    g_string_printf(name, "%u %d", node->parts, phrase->prefix);
    g_autofree uint8_t *parts = g_malloc0(search->count);
    term->respelt = g_malloc0(search->count);
    for (guint i = 0; i < phrase->words->len; i++) {
        const char *word = phrase_word(phrase, i)->text;
        const bool is_ascii = g_str_is_ascii(word);
        g_string_append_printf(name, " %s", word);
        index_find_term(search->index, TERM_RESPELT, word,
                        phrase->prefix && i + 1 == phrase->words->len, parts);
        for (size_t row = 0; row < search->count; row++)
            term->respelt[row] |= parts[row] | !is_ascii;
    }
    term->memo = table_memo(search->table, name->str);
    for (Row row = 0; row < search->count; row++) {
        const uint32_t memo = g_array_index(term->memo, uint32_t, row);
        if (truths[row] == TRUTH_MAYBE && memo && (memo | 3) == memo_stamp(search, row))
            truths[row] = memo & 2 ? TRUTH_YES : TRUTH_NO;
    }
}

/* The words of a phrase must share a part. */
static void look_up(Search *search, const Node *node, uint8_t *truths)
{
    const size_t count = search->count;
    const bool is_place = node->kind == NODE_PLACE;
    const guint words = is_place ? 1 : node->phrase.words->len;
    g_autofree uint8_t *shared = memset(
        g_malloc(count + 1), (int)(is_place ? EVERY_PART : node->parts) | PARTS_UNKNOWN, count);
    g_autofree uint8_t *parts = g_malloc0(count);
    for (guint i = 0; i < words; i++) {
        if (is_place)
            index_find_term(search->index, TERM_PLACE, node->place.key, false, parts);
        else
            index_find_term(search->index, TERM_WORD, phrase_word(&node->phrase, i)->text,
                            node->phrase.prefix && i + 1 == words, parts);
        for (size_t row = 0; row < count; row++)
            shared[row] = (uint8_t)((shared[row] & parts[row]) | (parts[row] & PARTS_UNKNOWN));
    }
    const uint8_t found = words == 1 ? TRUTH_YES : TRUTH_MAYBE;
    for (size_t row = 0; row < count; row++) {
        const uint8_t truth = shared[row] & PARTS_UNKNOWN ? TRUTH_MAYBE
                              : shared[row]               ? found
                                                          : TRUTH_NO;
        truths[row] = truths[row] ? truth : TRUTH_NO;
    }
    if (is_phrase(node))
        recall_phrase(search, node, truths);
}

static void evaluate(Search *search, const Node *node, uint8_t *truths);

/* Each child is asked only about the rows that the ones before it have left open. */
static void combine(Search *search, const Node *node, uint8_t *truths)
{
    const size_t count = search->count;
    const uint8_t settled = node->kind == NODE_ANY ? TRUTH_YES : TRUTH_NO;
    g_autofree uint8_t *child = g_malloc0(count);
    for (size_t row = 0; row < count; row++)
        truths[row] = truths[row] ? TRUTH_YES - settled : settled;
    for (guint i = 0; i < node->children->len; i++) {
        for (size_t row = 0; row < count; row++)
            child[row] = truths[row] != settled;
        evaluate(search, node->children->pdata[i], child);
        if (node->kind == NODE_ANY) {
            for (size_t row = 0; row < count; row++)
                truths[row] = MAX(truths[row], child[row]);
        } else {
            for (size_t row = 0; row < count; row++)
                truths[row] = MIN(truths[row], child[row]);
        }
    }
}

/* Gives the node's truth for each row that is not TRUTH_NO to begin with; the others get any. */
static void evaluate(Search *search, const Node *node, uint8_t *truths)
{
    if (node->kind <= NODE_NOT) {
        if (node->children->len == 1)
            evaluate(search, node->children->pdata[0], truths);
        else
            combine(search, node, truths);
        for (size_t row = 0, count = node->kind == NODE_NOT ? search->count : 0; row < count; row++)
            truths[row] = (uint8_t)(TRUTH_YES - truths[row]);
        return;
    }
    if (node->kind == NODE_WORDS || node->kind == NODE_PLACE)
        look_up(search, node, truths);
    else
        match_rows(node, search->table, truths, search->count);
    if (search->terms)
        search->terms[node->number].truths = g_memdup2(truths, search->count);
}

Search *search_new(const Query *query, Table *table)
{
    Search *search = g_new0(Search, 1);
    search->query = query;
    search->table = table;
    search->index = table_index(table);
    search->count = index_row_limit(search->index);
    for (guint i = 0; i < query->nodes->len && !search->terms; i++)
        search->terms =
            is_phrase(query->nodes->pdata[i]) ? g_new0(Term, query->nodes->len) : nullptr;
    search->truths = memset(g_malloc0(search->count + 1), TRUTH_YES, search->count);
    evaluate(search, query->root, search->truths);
    size_t listed = 0;
    const Row *rows = index_rows(search->index, &listed);
    for (size_t i = 0; i < listed; i++) {
        if (search->truths[rows[i]] == TRUTH_MAYBE &&
            (!search->terms || !index_has_words(search->index, rows[i]))) {
            search->truths[rows[i]] = TRUTH_NO;
            search->lacks_words = true;
        }
    }
    return search;
}

void search_free(Search *search)
{
    for (guint i = 0; search->terms && i < search->query->nodes->len; i++) {
        g_free(search->terms[i].truths);
        g_free(search->terms[i].respelt);
        g_clear_pointer(&search->terms[i].memo, g_array_unref);
    }
    g_free(search->terms);
    g_free(search->truths);
    g_free(atomic_load(&search->failure));
    g_free(search);
}

GArray *search_candidates(const Search *search)
{
    size_t count = 0;
    const Row *rows = index_rows(search->index, &count);
    GArray *candidates = g_array_sized_new(FALSE, FALSE, sizeof(Row), (guint)count + 1);
    guint kept = 0;
    for (size_t i = 0; i < count; i++) {
        g_array_index(candidates, Row, kept) = rows[i];
        kept += search->truths[rows[i]] != TRUTH_NO;
    }
    return g_array_set_size(candidates, kept);
}

bool search_lacks_words(const Search *search)
{
    return search->lacks_words;
}

const char *search_failure(const Search *search)
{
    return atomic_load(&search->failure);
}
