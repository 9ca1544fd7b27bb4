/* Turns the text of a segment, term by term, into the lists of where each term stands. */
#include "gathered.h"
#include "refdesk/index/sort.h"
#include "writer.h"

#include <string.h>

constexpr uint32_t UNION_POSTINGS_PER_ENTRY = 16;
/* A word is common from one posting in this many entries, and from this many in all. A phrase with
 * a rarer word leaves few enough records to read. */
constexpr uint32_t ENTRIES_PER_COMMON_POSTING = 12;
constexpr uint32_t COMMON_POSTINGS_AT_LEAST = 16;
/* A pair is gathered as its entry and its second word's number, in 32 bits. */
constexpr unsigned NUMBER_BITS = 11;
constexpr uint32_t NUMBER_LIMIT = 1U << NUMBER_BITS;

typedef struct {
    const GatheredWords *gathered;
    WordsWriter writer;
    uint32_t entries;
    uint32_t terms;
    uint32_t *order;               /* the terms, sorted */
    uint32_t *starts;              /* of each sorted term's postings, and their end */
    uint32_t *postings;            /* sorted by term */
    uint16_t *number_of;           /* by term; 0 unless it is common */
    uint32_t common[NUMBER_LIMIT]; /* the term of each number */
    uint32_t numbers;              /* one more than the greatest */
} Inversion;

static const char *name_of(const GatheredWords *gathered, uint32_t term)
{
    return gathered->names->str + g_array_index(gathered->name_of, uint32_t, term);
}

static const char *sorted_name(const Inversion *inversion, uint32_t position)
{
    return name_of(inversion->gathered, inversion->order[position]);
}

static uint32_t sorted_count(const Inversion *inversion, uint32_t position)
{
    return inversion->starts[position + 1] - inversion->starts[position];
}

static bool name_key(void *inversion, uint32_t term, size_t, size_t depth, uint64_t *key)
{
    *key = words_key(name_of(((Inversion *)inversion)->gathered, term) + depth * sizeof *key);
    return *key & 0xFF;
}

static void gather_postings(Inversion *inversion)
{
    const uint32_t *tokens = inversion->gathered->tokens;
    const GArray *ends = inversion->gathered->ends;
    const uint32_t terms = inversion->terms;
    inversion->order = g_new(uint32_t, terms);
    for (uint32_t i = 0; i < terms; i++)
        inversion->order[i] = i;
    sort_items(inversion->order, terms, 1, name_key, inversion);

    g_autofree uint32_t *last = g_new0(uint32_t, terms);
    for (size_t i = 0, count = inversion->gathered->token_count; i < count; i++)
        last[tokens[i] / 2] += tokens[i] % 2;
    /* Term 0 writes to the first place, which is nobody's. */
    uint32_t *starts = inversion->starts = g_new(uint32_t, terms + 1);
    starts[0] = 1;
    for (uint32_t i = 0; i < terms; i++) {
        starts[i + 1] = starts[i] + last[inversion->order[i]];
        last[inversion->order[i]] = starts[i] - 1;
    }
    /* Gathering may mark any one token of a posting as its first, so each is looked at. */
    uint32_t *postings = inversion->postings = g_new(uint32_t, starts[terms]);
    for (uint32_t posting = 0, i = 0; posting < ends->len; posting++) {
        for (const uint32_t end = g_array_index(ends, uint32_t, posting); i < end; i++) {
            const uint32_t is_first = tokens[i] % 2;
            postings[(last[tokens[i] / 2] += is_first) & -is_first] = posting;
        }
    }
}

static void write_union(Inversion *inversion, uint32_t low, uint32_t high, size_t length)
{
    const uint32_t limit = inversion->entries * PART_COUNT;
    g_autofree uint8_t *present = g_malloc0(limit);
    const uint32_t *end = inversion->postings + inversion->starts[high];
    for (const uint32_t *at = inversion->postings + inversion->starts[low]; at < end; at++)
        present[*at] = 1;
    g_autofree uint32_t *postings = g_new(uint32_t, limit + 1);
    uint32_t count = 0;
    for (uint32_t posting = 0; posting < limit; posting++) {
        postings[count] = posting;
        count += present[posting];
    }
    words_write_term(&inversion->writer, TERM_OF_PREFIX, sorted_name(inversion, low), length);
    words_write_list(inversion->writer.pages, postings, count, limit);
}

/* So that one letter costs no more than one word. The terms in [low, high) share `length` bytes. */
static void write_unions(Inversion *inversion, uint32_t low, uint32_t high, size_t length)
{
    for (uint32_t end = low; low < high; low = end) {
        const char byte = sorted_name(inversion, low)[length];
        while (end < high && sorted_name(inversion, end)[length] == byte)
            end++;
        if ((guchar)byte > TERM_OF_PLACE && end - low > 1 &&
            inversion->starts[end] - inversion->starts[low] >
                inversion->entries * UNION_POSTINGS_PER_ENTRY) {
            write_union(inversion, low, end, length + 1);
            write_unions(inversion, low, end, length + 1);
        }
    }
}

static uint32_t choose_common_postings(const Inversion *inversion)
{
    if (inversion->entries > UINT32_MAX >> NUMBER_BITS)
        return UINT32_MAX;
    uint32_t least = MAX(inversion->entries / ENTRIES_PER_COMMON_POSTING, COMMON_POSTINGS_AT_LEAST);
    for (;; least += least / 4) {
        uint32_t common = 0;
        for (uint32_t i = 0; i < inversion->terms; i++)
            common += sorted_count(inversion, i) >= least;
        if (common < NUMBER_LIMIT)
            return least;
    }
}

static void write_terms(Inversion *inversion, uint32_t common_postings)
{
    for (uint32_t i = 1; i < inversion->terms; i++) {
        const char *name = sorted_name(inversion, i);
        const uint32_t count = sorted_count(inversion, i);
        words_write_term(&inversion->writer, 0, name, strlen(name));
        words_write_list(inversion->writer.pages, inversion->postings + inversion->starts[i], count,
                         inversion->entries * PART_COUNT);
        if (count < common_postings || !term_is_word(name))
            continue;
        words_write_varint(inversion->writer.pages, inversion->numbers);
        inversion->common[inversion->numbers] = inversion->order[i];
        inversion->number_of[inversion->order[i]] = (uint16_t)inversion->numbers++;
    }
}

/* The pairs are in the order of their entries. `spare` has room for as many, and one more. */
static void write_followers(Inversion *inversion, uint32_t first, const uint32_t *pairs,
                            uint32_t count, uint32_t *spare)
{
    uint32_t ends[NUMBER_LIMIT + 1] = {};
    for (uint32_t i = 0; i < count; i++)
        ends[pairs[i] % NUMBER_LIMIT + 1]++;
    for (uint32_t second = 0; second < inversion->numbers; second++)
        ends[second + 1] += ends[second];
    for (uint32_t i = 0; i < count; i++)
        spare[ends[pairs[i] % NUMBER_LIMIT]++] = pairs[i] >> NUMBER_BITS;
    g_autoptr(GString) lists = g_string_new(nullptr);
    size_t followers = 0;
    for (uint32_t second = 1, previous = 0; second < inversion->numbers; second++) {
        uint32_t *entries = spare + ends[second - 1];
        uint32_t distinct = 0;
        for (uint32_t i = 0, last = UINT32_MAX; i < ends[second] - ends[second - 1]; i++) {
            const bool differs = entries[i] != last;
            entries[distinct] = last = entries[i];
            distinct += differs;
        }
        if (!distinct)
            continue;
        words_write_varint(lists, second - previous);
        words_write_list(lists, entries, distinct, inversion->entries);
        previous = second;
        followers++;
    }
    const char *name = name_of(inversion->gathered, inversion->common[first]);
    words_write_term(&inversion->writer, TERM_OF_FOLLOWERS, name, strlen(name));
    words_write_varint(inversion->writer.pages, followers * 2);
    words_write_varint(inversion->writer.pages, lists->len);
    g_string_append_len(inversion->writer.pages, lists->str, (gssize)lists->len);
}

/* Uses up the tokens, which become the numbers of their words. */
static void write_pairs(Inversion *inversion)
{
    uint32_t *numbers = inversion->gathered->tokens;
    uint32_t ends[NUMBER_LIMIT + 1] = {};
    for (size_t i = 0, first = 0, count = inversion->gathered->token_count; i < count; i++) {
        numbers[i] = inversion->number_of[numbers[i] / 2];
        ends[first + 1] += first && numbers[i];
        first = numbers[i];
    }
    uint32_t most = 0;
    for (uint32_t first = 0; first < inversion->numbers; first++) {
        most = MAX(most, ends[first + 1]);
        ends[first + 1] += ends[first];
    }
    const uint32_t total = ends[inversion->numbers];
    g_autofree uint32_t *pairs = g_new(uint32_t, total + 1);
    for (uint32_t entry = 0, i = 0, first = 0; entry < inversion->entries; entry++) {
        const uint32_t end =
            g_array_index(inversion->gathered->ends, uint32_t, (entry + 1) * PART_COUNT - 1);
        for (; i < end; first = numbers[i++]) {
            const uint32_t is_pair = (first != 0) & (numbers[i] != 0);
            pairs[total ^ ((total ^ ends[first]) & -is_pair)] = entry << NUMBER_BITS | numbers[i];
            ends[first] += is_pair;
        }
    }
    g_autofree uint32_t *spare = g_new(uint32_t, most + 1);
    for (uint32_t first = 1; first < inversion->numbers; first++) {
        if (ends[first] > ends[first - 1])
            write_followers(inversion, first, pairs + ends[first - 1],
                            ends[first] - ends[first - 1], spare);
    }
}

GBytes *gathered_words_invert(const GatheredWords *gathered, uint64_t content)
{
    g_autoptr(GArray) directory = g_array_new(FALSE, FALSE, sizeof(WordsPage));
    g_autofree uint16_t *number_of = g_new0(uint16_t, gathered->name_of->len);
    Inversion inversion = {.gathered = gathered,
                           .writer = {.directory = directory,
                                      .pages = g_string_sized_new(gathered->token_count * 3 / 2)},
                           .entries = gathered->ends->len / PART_COUNT,
                           .terms = gathered->name_of->len,
                           .number_of = number_of,
                           .numbers = 1};
    topics_write(gathered, &inversion.writer);
    gather_postings(&inversion);
    const uint32_t common_postings = choose_common_postings(&inversion);
    write_unions(&inversion, 0, inversion.terms, 0);
    write_terms(&inversion, common_postings);
    g_free(inversion.order);
    g_free(inversion.starts);
    g_free(inversion.postings);
    write_pairs(&inversion);
    return words_write_end(&inversion.writer, (WordsHead){.content = content,
                                                          .entries = inversion.entries,
                                                          .common_postings = common_postings});
}
