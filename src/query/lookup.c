/* Asks the word index about words and places, one part of it at a time. */
#include "refdesk/index/words.h"
#include "search_state.h"

typedef struct {
    const Phrase *phrase;
    WordCursor cursor;
    uint32_t count; /* of entries, and of each array */
    uint8_t *parts; /* that have the word being looked up */
    uint8_t *rare;  /* the same, where it is not a common word */
    uint8_t *pairs;
} Lookup;

/* The numbers of the common words that fit a position; 0 to 0 for none. */
typedef struct {
    uint32_t low;
    uint32_t high;
} CommonWords;

static CommonWords find_word(Lookup *lookup, guint position, bool tells_rare)
{
    const Phrase *phrase = lookup->phrase;
    const Word *word = phrase_word(phrase, position);
    WordCursor *cursor = &lookup->cursor;
    const bool is_infix = phrase->open_start && position == 0;
    const bool is_prefix = phrase->open_end && position + 1 == phrase->words->len;
    CommonWords common = {};
    memset(lookup->parts, 0, lookup->count);
    memset(lookup->rare, 0, lookup->count);
    if (is_prefix && !is_infix && !tells_rare &&
        word_cursor_find(cursor, TERM_OF_PREFIX, word->text)) {
        word_cursor_add_parts(cursor, lookup->parts);
        return common;
    }
    for (bool more = is_infix ? word_cursor_first_word(cursor)
                              : word_cursor_seek(cursor, word->text);
         more; more = (is_infix || is_prefix) && word_cursor_next_word(cursor)) {
        if (!phrase_accepts(phrase, position, cursor->term, cursor->length)) {
            if (is_infix)
                continue;
            break;
        }
        word_cursor_add_parts(cursor, cursor->common ? lookup->parts : lookup->rare);
        if (cursor->common && !is_infix)
            common = (CommonWords){common.low ? common.low : cursor->common, cursor->common};
    }
    for (uint32_t entry = 0; entry < lookup->count; entry++)
        lookup->parts[entry] |= lookup->rare[entry];
    return common;
}

/* The words of a phrase must share a part, and each common word be followed by the next. */
static void find_phrase(Lookup *lookup, unsigned parts, uint8_t *truths)
{
    const Phrase *phrase = lookup->phrase;
    const guint words = phrase->words->len;
    g_autofree uint8_t *shared = memset(g_malloc(lookup->count), (int)parts, lookup->count);
    memset(truths, words == 1 ? TRUTH_YES : TRUTH_MAYBE, lookup->count);
    /* A pair does not tell in which part it stands. */
    const uint8_t paired = words == 2 && parts == EVERY_PART ? TRUTH_YES : TRUTH_MAYBE;
    bool follows_common = false;
    for (guint i = 0; i < words; i++) {
        const CommonWords common = find_word(lookup, i, follows_common);
        memset(lookup->pairs, 0, lookup->count);
        if (follows_common && common.low &&
            word_cursor_find(&lookup->cursor, TERM_OF_FOLLOWERS, phrase_word(phrase, i - 1)->text))
            word_cursor_followed_by(&lookup->cursor, common.low, common.high, lookup->pairs);
        for (uint32_t entry = 0; entry < lookup->count; entry++) {
            shared[entry] &= lookup->parts[entry];
            if (!shared[entry] || (follows_common && !lookup->pairs[entry] && !lookup->rare[entry]))
                truths[entry] = shared[entry] = TRUTH_NO;
            else if (lookup->pairs[entry])
                truths[entry] = paired;
        }
        follows_common = common.low;
    }
}

/* The Truth of each entry, which the caller frees; nullptr where the part is not there yet. */
static uint8_t *look_in_part(Index *index, size_t part, const QueryNode *node)
{
    const IndexWords words = index_words(index, part);
    if (!words.block || !words.count)
        return nullptr;
    g_autofree uint8_t *truths = g_malloc0_n(words.count, 4);
    Lookup lookup = {.phrase = &node->phrase,
                     .cursor = word_cursor_new(words.block),
                     .count = words.count,
                     .parts = truths + words.count,
                     .rare = truths + (size_t)words.count * 2,
                     .pairs = truths + (size_t)words.count * 3};
    if (node->kind == NODE_WORDS) {
        find_phrase(&lookup, node->parts, truths);
    } else if (word_cursor_find(&lookup.cursor, TERM_OF_PLACE, node->place.key)) {
        word_cursor_add_parts(&lookup.cursor, lookup.parts);
        for (uint32_t entry = 0; entry < words.count; entry++)
            truths[entry] = lookup.parts[entry] ? TRUTH_YES : TRUTH_NO;
    }
    if (!lookup.cursor.damaged)
        return g_steal_pointer(&truths);
    index_distrust_words(index, part);
    return nullptr;
}

bool lookup_ahead(Search *search, const QueryNode *node, int64_t deadline)
{
    NodeState *state = &search->states[node->number];
    while (state->parts_done < index_words_count(search->index)) {
        const IndexWords words = index_words(search->index, state->parts_done);
        uint32_t known = 0;
        while (known < words.count &&
               (words.rows[known] == ROW_NONE || memo_has(search, state, words.rows[known])))
            known++;
        g_autofree uint8_t *truths =
            known < words.count ? look_in_part(search->index, state->parts_done, node) : nullptr;
        state->parts_done++;
        for (uint32_t entry = known; truths && entry < words.count; entry++) {
            if (words.rows[entry] != ROW_NONE)
                memo_put(search, state, words.rows[entry], truths[entry]);
        }
        if (truths && g_get_monotonic_time() > deadline)
            return false;
    }
    return true;
}

void lookup_rows(Search *search, const QueryNode *node, uint8_t *by_row)
{
    const NodeState *state = &search->states[node->number];
    for (size_t part = 0; part < index_words_count(search->index); part++) {
        g_autofree uint8_t *truths =
            node->phrase.open_start ? nullptr : look_in_part(search->index, part, node);
        const IndexWords words = index_words(search->index, part);
        for (uint32_t entry = 0; entry < words.count; entry++) {
            const Row row = words.rows[entry];
            const Truth truth = truths ? truths[entry] : TRUTH_MAYBE;
            if (row != ROW_NONE)
                by_row[row] = truth == TRUTH_MAYBE && state->memo && memo_has(search, state, row)
                                  ? memo_get(state, row)
                                  : truth;
        }
    }
}
