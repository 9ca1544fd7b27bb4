/* Turns the text of a segment, term by term, into the lists of where each term stands. */
#include "gathered.h"
#include "refdesk/base/hash.h"
#include "refdesk/index/sort.h"
#include "writer.h"

#include <stdlib.h>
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
    uint32_t last;   /* how many postings it has, and then where its last one so far stands */
    uint32_t number; /* 0 unless it is common */
} TermState;

typedef struct {
    const GatheredWords *gathered;
    Workspace *workspace; /* for the postings, and then the pairs */
    WordsWriter writer;
    uint32_t entries;
    uint32_t terms;
    uint32_t *order;    /* the terms, sorted */
    uint32_t *starts;   /* of each sorted term's postings, and their end */
    uint32_t *postings; /* sorted by term */
    TermState *states;
    uint32_t pairs_of[NUMBER_LIMIT]; /* how many each number starts */
    uint32_t common[NUMBER_LIMIT];   /* the term of each number */
    uint32_t numbers;                /* one more than the greatest */
} Inversion;

void *workspace_take(Workspace *workspace, size_t size)
{
    if (size > workspace->size) {
        free(workspace->bytes);
        /* The next segment may be a little larger. */
        workspace->size = size + size / 32;
        workspace->bytes = hash_new_slots(workspace->size);
    }
    return workspace->bytes;
}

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

static void count_postings(Inversion *inversion)
{
    const uint32_t *tokens = inversion->gathered->tokens;
    const uint32_t terms = inversion->terms;
    inversion->order = g_new(uint32_t, terms);
    for (uint32_t i = 0; i < terms; i++)
        inversion->order[i] = i;
    sort_items(inversion->order, terms, 1, name_key, inversion);

    TermState *states = inversion->states = g_new0(TermState, terms);
    for (size_t i = 0, count = inversion->gathered->token_count; i < count; i++)
        states[tokens[i] / 2].last += tokens[i] % 2;
    /* Term 0 writes to the first place, which is nobody's. */
    uint32_t *starts = inversion->starts = g_new0(uint32_t, terms + 1);
    starts[0] = 1;
    for (uint32_t i = 0; i < terms; i++) {
        starts[i + 1] = starts[i] + states[inversion->order[i]].last;
        states[inversion->order[i]].last = starts[i] - 1;
    }
}

/* Uses up the tokens, which become the numbers of their words. */
static void gather_postings(Inversion *inversion)
{
    uint32_t *token = inversion->gathered->tokens;
    const GArray *ends = inversion->gathered->ends;
    TermState *states = inversion->states;
    uint32_t *postings = inversion->postings = workspace_take(
        inversion->workspace, inversion->starts[inversion->terms] * sizeof *postings);
    for (uint32_t posting = 0, first = 0; posting < ends->len; posting++) {
        const uint32_t *end = inversion->gathered->tokens + g_array_index(ends, uint32_t, posting);
        for (; token < end; token++) {
            __builtin_prefetch(&states[token[TOKENS_AHEAD - 1] / 2]);
            __builtin_prefetch(&postings[states[token[TOKENS_AHEAD / 2] / 2].last + 1], 1);
            TermState *state = &states[*token / 2];
            const uint32_t number = state->number;
            postings[state->last += *token % 2] = posting;
            inversion->pairs_of[first] += number != 0;
            first = *token = number;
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

static void number_common_words(Inversion *inversion, uint32_t common_postings)
{
    for (uint32_t i = 1; i < inversion->terms; i++) {
        if (sorted_count(inversion, i) < common_postings ||
            !term_is_word(sorted_name(inversion, i)))
            continue;
        inversion->common[inversion->numbers] = inversion->order[i];
        inversion->states[inversion->order[i]].number = inversion->numbers++;
    }
}

static void write_terms(Inversion *inversion)
{
    constexpr uint32_t AHEAD = 8;
    const uint32_t last = inversion->terms - 1;
    for (uint32_t i = 1, number = 1; i <= last; i++) {
        __builtin_prefetch(&g_array_index(inversion->gathered->name_of, uint32_t,
                                          inversion->order[MIN(i + 2 * AHEAD, last)]));
        __builtin_prefetch(sorted_name(inversion, MIN(i + AHEAD, last)));
        const char *name = sorted_name(inversion, i);
        words_write_term(&inversion->writer, 0, name, strlen(name));
        words_write_list(inversion->writer.pages, inversion->postings + inversion->starts[i],
                         sorted_count(inversion, i), inversion->entries * PART_COUNT);
        if (number < inversion->numbers && inversion->common[number] == inversion->order[i])
            words_write_varint(inversion->writer.pages, number++);
    }
}

/* What write_followers works in. It leaves `lists_of` all zero. */
typedef struct {
    struct {
        uint32_t end;
        uint32_t last; /* pair */
    } lists_of[NUMBER_LIMIT];
    uint32_t *entries; /* room for one word's pairs */
    char *code;        /* and for their lists */
} Followers;

/* The pairs are in the order of their entries. */
static void write_followers(Inversion *inversion, uint32_t first, const uint32_t *pairs,
                            uint32_t count, Followers *room)
{
    uint64_t present[NUMBER_LIMIT / 64] = {};
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t second = pairs[i] % NUMBER_LIMIT;
        present[second / 64] |= UINT64_C(1) << second % 64;
        room->lists_of[second].end++;
    }
    __attribute__((uninitialized)) uint32_t starts[NUMBER_LIMIT];
    __attribute__((uninitialized)) uint32_t seconds[NUMBER_LIMIT];
    uint32_t followers = 0;
    for (uint32_t word = 0, total = 0; word < G_N_ELEMENTS(present); word++) {
        for (uint64_t bits = present[word]; bits; bits &= bits - 1, followers++) {
            auto list =
                &room->lists_of[seconds[followers] = word * 64 + (uint32_t)__builtin_ctzll(bits)];
            starts[followers] = total;
            total += list->end;
            list->end = starts[followers] - 1;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t pair = pairs[i];
        auto list = &room->lists_of[pair % NUMBER_LIMIT];
        room->entries[list->end += list->last != pair] = pair >> NUMBER_BITS;
        list->last = pair;
    }
    char *at = room->code;
    for (uint32_t i = 0; i < followers; i++) {
        auto list = &room->lists_of[seconds[i]];
        at = words_put_varint(at, seconds[i] - (i ? seconds[i - 1] : 0));
        at = words_put_list(at, room->entries + starts[i], list->end + 1 - starts[i],
                            inversion->entries);
        list->end = list->last = 0;
    }
    const char *name = name_of(inversion->gathered, inversion->common[first]);
    words_write_term(&inversion->writer, TERM_OF_FOLLOWERS, name, strlen(name));
    words_write_varint(inversion->writer.pages, followers * 2);
    words_write_varint(inversion->writer.pages, (size_t)(at - room->code));
    g_string_append_len(inversion->writer.pages, room->code, at - room->code);
}

static void write_pairs(Inversion *inversion)
{
    /* Every token is written, and only a pair moves on. So each word has a place to spare. */
    uint32_t next[NUMBER_LIMIT] = {};
    uint32_t total = 1;
    uint32_t most = 0;
    for (uint32_t first = 1; first < inversion->numbers; first++) {
        next[first] = total;
        total += inversion->pairs_of[first] + 1;
        most = MAX(most, inversion->pairs_of[first]);
    }
    uint32_t *pairs = workspace_take(inversion->workspace, total * sizeof *pairs);
    const uint32_t *numbers = inversion->gathered->tokens;
    for (uint32_t entry = 0, i = 0, first = 0; entry < inversion->entries; entry++) {
        const uint32_t end =
            g_array_index(inversion->gathered->ends, uint32_t, (entry + 1) * PART_COUNT - 1);
        for (; i < end; i++) {
            const uint32_t second = numbers[i];
            __builtin_prefetch(&pairs[MIN(next[first] + 16, total)], 1);
            pairs[next[first]] = entry << NUMBER_BITS | second;
            next[first] += first * second != 0;
            first = second;
        }
    }
    g_autofree uint32_t *entries = g_new(uint32_t, most + 1);
    g_autofree char *code = g_malloc(words_list_room(most, inversion->entries) +
                                     NUMBER_LIMIT * words_list_room(1, inversion->entries));
    Followers room = {.entries = entries, .code = code};
    for (uint32_t first = 1; first < inversion->numbers; first++) {
        const uint32_t count = inversion->pairs_of[first];
        if (count)
            write_followers(inversion, first, pairs + next[first] - count, count, &room);
    }
}

GBytes *gathered_words_invert(const GatheredWords *gathered, Workspace *workspace, uint64_t content)
{
    g_autoptr(GArray) directory = g_array_new(FALSE, FALSE, sizeof(WordsPage));
    Inversion inversion = {.gathered = gathered,
                           .workspace = workspace,
                           .writer = {.directory = directory,
                                      .pages = g_string_sized_new(gathered->token_count * 3 / 2)},
                           .entries = gathered->ends->len / PART_COUNT,
                           .terms = gathered->name_of->len,
                           .numbers = 1};
    topics_write(gathered, &inversion.writer);
    count_postings(&inversion);
    const uint32_t common_postings = choose_common_postings(&inversion);
    number_common_words(&inversion, common_postings);
    gather_postings(&inversion);
    g_free(inversion.states);
    write_unions(&inversion, 0, inversion.terms, 0);
    write_terms(&inversion);
    g_free(inversion.order);
    g_free(inversion.starts);
    write_pairs(&inversion);
    return words_write_end(&inversion.writer, (WordsHead){.content = content,
                                                          .entries = inversion.entries,
                                                          .common_postings = common_postings});
}
