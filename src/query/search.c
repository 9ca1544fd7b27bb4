/* Settles what the columns and the word index can, for all rows at once. */
#include "search_state.h"

static void evaluate(Search *search, const QueryNode *node, uint8_t *truths);

/* Arrays of truths are padded to a whole number of these. */
typedef uint8_t Truths __attribute__((vector_size(16), may_alias));

constexpr uint8_t ALL_BITS = 3;
static_assert(ALL_BITS == TRUTH_YES);

static size_t blocks_of(const Search *search)
{
    return search->count / sizeof(Truths) + 1;
}

/* Each child is asked only about the rows that the ones before it have left open. */
static void combine(Search *search, const QueryNode *node, Truths *truths)
{
    const size_t blocks = blocks_of(search);
    const bool is_any = node->kind == NODE_ANY;
    const uint8_t settled = is_any ? TRUTH_YES : TRUTH_NO;
    g_autofree Truths *child = g_new(Truths, blocks);
    for (size_t at = 0; at < blocks; at++)
        truths[at] = ((Truths)(truths[at] != 0) & ALL_BITS) ^ settled;
    for (guint i = 0; i < node->children->len; i++) {
        for (size_t at = 0; at < blocks; at++)
            child[at] = (Truths)(truths[at] != settled) & ALL_BITS;
        evaluate(search, node->children->pdata[i], (uint8_t *)child);
        for (size_t at = 0; at < blocks; at++)
            truths[at] = is_any ? truths[at] | child[at] : truths[at] & child[at];
    }
}

/* Of a paper, it holds where its part holds for none of the reviews. */
static void negate(Search *search, const QueryNode *node, uint8_t *truths)
{
    if (search->by_paper)
        papers_spread(search->table, truths);
    evaluate(search, node->children->pdata[0], truths);
    if (search->by_paper)
        papers_spread(search->table, truths);
    Truths *blocks = (void *)truths;
    for (size_t at = 0, count = blocks_of(search); at < count; at++)
        blocks[at] = ((blocks[at] >> 1 | blocks[at] << 1) & ALL_BITS) ^ ALL_BITS;
}

/* Gives the node's truth for each row that is not TRUTH_NO to begin with; the others get any. */
static void evaluate(Search *search, const QueryNode *node, uint8_t *truths)
{
    if (node->kind == NODE_NOT)
        negate(search, node, truths);
    else if (node->kind < NODE_NOT && node->children->len == 1)
        evaluate(search, node->children->pdata[0], truths);
    else if (node->kind < NODE_NOT)
        combine(search, node, (void *)truths);
    else if (node->kind == NODE_WORDS || node->kind == NODE_PLACE)
        lookup_rows(search, node, truths);
    else
        match_rows(node, search->table, truths, search->count);
    if (search->may_confirm && node->kind > NODE_NOT)
        search->states[node->number].truths = g_memdup2(truths, search->count);
}

static GArray *recall(Table *table, const QueryNode *node)
{
    const Phrase *phrase = &node->phrase;
    g_autoptr(GString) name = g_string_new(nullptr);
    g_string_printf(name, "%u %d %d", node->parts, phrase->open_start, phrase->open_end);
    for (guint i = 0; i < phrase->words->len; i++)
        g_string_append_printf(name, " %s", phrase_word(phrase, i)->text);
    return table_memo(table, name->str);
}

Search *search_new(const Query *query, Table *table)
{
    Search *search = g_new(Search, 1);
    *search = (Search){.query = query,
                       .table = table,
                       .index = table_index(table),
                       .by_paper = table_is_by_paper(table),
                       .count = index_row_limit(table_index(table)),
                       .states = g_new0(NodeState, query->nodes->len)};
    for (guint i = 0; i < query->nodes->len; i++) {
        const QueryNode *node = query->nodes->pdata[i];
        if (node->kind == NODE_WORDS && (node->phrase.words->len > 1 || node->phrase.open_start)) {
            search->states[i].memo = recall(table, node);
            search->may_confirm = true;
        }
    }
    return search;
}

void search_free(Search *search)
{
    for (guint i = 0; i < search->query->nodes->len; i++) {
        g_free(search->states[i].truths);
        g_clear_pointer(&search->states[i].memo, g_array_unref);
    }
    g_free(search->states);
    g_free(search->truths);
    g_free(atomic_load(&search->failure));
    g_free(search);
}

/* Rows that wait for their words are left out, rather than read. */
static void drop_unindexed(Search *search)
{
    for (size_t part = 0; part < index_words_count(search->index); part++) {
        const IndexWords words = index_words(search->index, part);
        for (uint32_t entry = 0; !words.block && entry < words.count; entry++) {
            const Row row = words.rows[entry];
            if (row != ROW_NONE && search->truths[row] == TRUTH_MAYBE) {
                search->truths[row] = TRUTH_NO;
                search->lacks_words = true;
            }
        }
    }
}

GArray *search_candidates(Search *search, int64_t deadline)
{
    for (guint i = 0; i < search->query->nodes->len; i++) {
        const QueryNode *node = search->query->nodes->pdata[i];
        if (node->phrase.open_start && !lookup_ahead(search, node, deadline))
            return nullptr;
    }
    const uint8_t *truths = search->truths =
        memset(g_new(Truths, blocks_of(search)), TRUTH_YES, blocks_of(search) * sizeof(Truths));
    if (!query_is_empty(search->query))
        evaluate(search, search->query->root, search->truths);
    if (query_needs_words(search->query))
        drop_unindexed(search);
    if (search->by_paper)
        papers_spread(search->table, search->truths);
    const RowSpan listed = table_rows(search->table);
    GArray *candidates = g_array_sized_new(FALSE, FALSE, sizeof(Row), (guint)listed.count + 1);
    Row *kept = (void *)candidates->data;
    guint count = 0;
    for (size_t i = 0; i < listed.count; i++) {
        kept[count] = listed.rows[i];
        count += truths[listed.rows[i]] != TRUTH_NO;
    }
    return g_array_set_size(candidates, count);
}

bool search_lacks_words(const Search *search)
{
    return search->lacks_words;
}

const char *search_failure(const Search *search)
{
    return atomic_load(&search->failure);
}
