#include "gatherer.h"

#include "gathered.h"
#include "refdesk/base/hash.h"
#include "refdesk/index/topic.h"
#include "refdesk/index/word.h"
#include "refdesk/input/scan.h"
#include "refdesk/place/mention.h"

#include <stdlib.h>

/* The slots of this many words are fetched from memory side by side. */
constexpr size_t BATCH_WORDS = 128;
/* Text is searched for the starts of words this many bytes at a time. */
constexpr size_t STRIDE = 64;
/* Generous guesses. Tables that grow step by step leave as much again in holes. */
constexpr size_t BYTES_PER_TOKEN = 7;
constexpr size_t BYTES_PER_SLOT = 128;

typedef struct {
    uint64_t hash; /* 0 for a free slot */
    uint32_t term;
    uint32_t last_posting;
} TermSlot;

struct WordGatherer {
    GatheredWords gathered;
    size_t token_room;
    Workspace workspace; /* holds the slots until the segment ends */
    TermSlot *slots;
    size_t mask;
    GString *shown;
    GString *folded;
    GArray *runs; /* TopicRun for each passage of the entry */
};

WordGatherer *gatherer_new(void)
{
    WordGatherer *gatherer = g_new0(WordGatherer, 1);
    gatherer->gathered = (GatheredWords){.names = g_string_new_len("", 1),
                                         .name_of = g_array_new(FALSE, TRUE, sizeof(uint32_t)),
                                         .ends = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                                         .topic_runs = g_array_new(FALSE, FALSE, sizeof(TopicRun))};
    gatherer->runs = g_array_new(FALSE, FALSE, sizeof(TopicRun));
    gatherer->shown = g_string_new(nullptr);
    gatherer->folded = g_string_new(nullptr);
    return gatherer;
}

void gatherer_free(WordGatherer *gatherer)
{
    free(gatherer->workspace.bytes);
    g_string_free(gatherer->gathered.names, TRUE);
    g_array_unref(gatherer->gathered.name_of);
    free(gatherer->gathered.tokens);
    g_array_unref(gatherer->gathered.ends);
    g_array_unref(gatherer->gathered.topic_runs);
    g_array_unref(gatherer->runs);
    g_string_free(gatherer->shown, TRUE);
    g_string_free(gatherer->folded, TRUE);
    g_free(gatherer);
}

static TermSlot *find_slot(const WordGatherer *gatherer, uint64_t hash)
{
    size_t at = hash & gatherer->mask;
    while (gatherer->slots[at].hash != hash && gatherer->slots[at].hash)
        at = (at + 1) & gatherer->mask;
    return &gatherer->slots[at];
}

static void clear_slots(WordGatherer *gatherer, size_t count)
{
    const size_t size = count * sizeof(TermSlot);
    gatherer->mask = count - 1;
    gatherer->slots = memset(workspace_take(&gatherer->workspace, size), 0, size);
}

static TermSlot *add_term(WordGatherer *gatherer, uint64_t hash, const char *name)
{
    GatheredWords *gathered = &gatherer->gathered;
    if (gathered->name_of->len * 3 > gatherer->mask * 2) {
        const size_t count = gatherer->mask + 1;
        g_autofree TermSlot *old = g_memdup2(gatherer->slots, count * sizeof *old);
        clear_slots(gatherer, count * 2);
        for (size_t i = 0; i < count; i++)
            *find_slot(gatherer, old[i].hash) = old[i];
    }
    TermSlot *slot = find_slot(gatherer, hash);
    *slot = (TermSlot){hash, gathered->name_of->len, UINT32_MAX};
    g_array_append_vals(gathered->name_of, &(uint32_t){(uint32_t)gathered->names->len}, 1);
    g_string_append_len(gathered->names, name, (gssize)strlen(name) + 1);
    return slot;
}

static inline uint32_t token_of(WordGatherer *gatherer, uint64_t hash, const char *name,
                                uint32_t posting)
{
    TermSlot *slot = find_slot(gatherer, hash);
    if (G_UNLIKELY(!slot->hash))
        slot = add_term(gatherer, hash, name);
    const bool is_first = slot->last_posting != posting;
    slot->last_posting = posting;
    return slot->term * 2 + is_first;
}

/* No UTF-8 cancels these constants, which hold 0xFF. */
static uint64_t hash_short(ScanBlock name)
{
    uint64_t halves[2];
    memcpy(halves, &name, sizeof halves);
    return hash_mix(halves[0] ^ 0x9E3779FF7F4A7C15, halves[1] ^ 0xD1B54AFFD192ED03) | UINT64_C(1)
                                                                                          << 63;
}

static void make_room(WordGatherer *gatherer, size_t tokens)
{
    if (gatherer->gathered.token_count + tokens + TOKENS_AHEAD <= gatherer->token_room)
        return;
    gatherer->token_room =
        (gatherer->gathered.token_count * 5 / 4 + tokens + TOKENS_AHEAD) * 33 / 32;
    uint32_t *former = gatherer->gathered.tokens;
    gatherer->gathered.tokens = hash_new_slots(gatherer->token_room * sizeof *former);
    if (former)
        memcpy(gatherer->gathered.tokens, former, gatherer->gathered.token_count * sizeof *former);
    free(former);
}

void gatherer_start(WordGatherer *gatherer, size_t bytes)
{
    GatheredWords *gathered = &gatherer->gathered;
    g_string_truncate(gathered->names, 1);
    g_array_set_size(gathered->name_of, 1);
    g_array_set_size(gathered->ends, 0);
    g_array_set_size(gathered->topic_runs, 0);
    gathered->token_count = 0;
    make_room(gatherer, bytes / BYTES_PER_TOKEN);
    clear_slots(gatherer, (size_t)1 << g_bit_storage(MAX(bytes / BYTES_PER_SLOT, BATCH_WORDS)));
}

/* The name is padded as a Word's is. */
static void add_token(WordGatherer *gatherer, const char *name, size_t length)
{
    const uint64_t hash =
        length < sizeof(ScanBlock) ? hash_short(scan_block(name)) : hash_bytes(name, length, 0);
    gatherer->gathered.tokens[gatherer->gathered.token_count++] =
        token_of(gatherer, hash, name, gatherer->gathered.ends->len);
}

/* Copies the text in lower case, with zeros for the ASCII that parts words, and more after it. */
static const char *fold_ascii(WordGatherer *gatherer, const char *text, size_t length)
{
    char *folded = g_string_set_size(gatherer->folded, length + 2 * STRIDE)->str;
    for (size_t at = 0; at < length; at += sizeof(ScanBlock)) {
        const ScanBlock block = scan_block_within(text, at, length);
        const ScanBlock kept = (block | 0x20) & (word_ascii_bytes(block) | (ScanBlock)(block < 0));
        memcpy(folded + at, &kept, sizeof kept);
    }
    return (char *)memset(folded + length, 0, 2 * STRIDE) - length;
}

/* 0 unless the run is plain ASCII and shorter than a ScanBlock, as nearly all are. */
static inline uint64_t hash_run(const char *folded)
{
    static const signed char kept[2 * sizeof(ScanBlock)] = {-1, -1, -1, -1, -1, -1, -1, -1,
                                                            -1, -1, -1, -1, -1, -1, -1, -1};
    const ScanBlock block = scan_block(folded);
    const size_t length =
        (size_t)__builtin_ctz(scan_bits((ScanBlock)(block <= 0)) | 1U << (sizeof block - 1));
    return folded[length]
               ? 0
               : hash_short(block & scan_block((const char *)kept + sizeof block - length));
}

static void add_runs(WordGatherer *gatherer, const char *text, const char *folded,
                     const uint32_t *starts, size_t count)
{
    GatheredWords *gathered = &gatherer->gathered;
    __attribute__((uninitialized)) uint64_t hashes[BATCH_WORDS + STRIDE];
    for (size_t i = 0; i < count; i++) {
        hashes[i] = hash_run(folded + starts[i]);
        __builtin_prefetch(&gatherer->slots[hashes[i] & gatherer->mask]);
    }
    const uint32_t posting = gathered->ends->len;
    for (size_t i = 0; i < count; i++) {
        uint32_t *next = gathered->tokens + gathered->token_count;
        for (; i < count && hashes[i]; i++)
            *next++ = token_of(gatherer, hashes[i], folded + starts[i], posting);
        gathered->token_count = (size_t)(next - gathered->tokens);
        const size_t length = i < count ? strlen(folded + starts[i]) : 0;
        for (Word word = {}; length && word_next(text + starts[i], length, &word);)
            add_token(gatherer, word.text, word.length);
    }
}

/* A stride has about ten words. Writing a dozen whether or not they are there saves a wrong branch.
 */
static inline size_t add_starts(uint32_t *starts, size_t count, size_t at, uint64_t bits)
{
    const size_t total = count + (size_t)__builtin_popcountll(bits);
    do {
#pragma GCC unroll 12
        for (size_t i = 0; i < 12; i++, bits &= bits - 1)
            starts[count++] = (uint32_t)at + (uint32_t)__builtin_ctzll(bits | UINT64_C(1) << 63);
    } while (bits);
    return total;
}

/* Finds the words that word_next does, several times faster. */
static void add_passage(WordGatherer *gatherer, const char *text, size_t length)
{
    text = word_shown_text(text, &length, gatherer->shown);
    make_room(gatherer, length + 1);
    const char *folded = fold_ascii(gatherer, text, length);
    __attribute__((uninitialized)) uint32_t starts[BATCH_WORDS + STRIDE];
    for (uint64_t at = 0, carried = 0; at < length;) {
        size_t count = 0;
        for (; at < length && count < BATCH_WORDS; at += STRIDE) {
            uint64_t outside = 0;
#pragma GCC unroll 4
            for (size_t i = 0; i < STRIDE; i += sizeof(ScanBlock))
                outside |= (uint64_t)scan_bits((ScanBlock)(scan_block(folded + at + i) == 0)) << i;
            count = add_starts(starts, count, at, ~outside & (outside << 1 | !carried));
            carried = ~outside >> (STRIDE - 1);
        }
        add_runs(gatherer, text, folded, starts, count);
    }
    gatherer->gathered.tokens[gatherer->gathered.token_count++] = 0;
}

static void add_part(WordGatherer *gatherer, const Review *review, Part part)
{
    for (guint i = 0; i < review->passages->len; i++) {
        const Passage *passage = review_passage(review, (int)i);
        if (role_info(passage->role)->part != part)
            continue;
        const GatheredWords *gathered = &gatherer->gathered;
        const size_t start = gathered->token_count;
        add_passage(gatherer, passage->text, passage->length);
        g_array_index(gatherer->runs, TopicRun, i) =
            (TopicRun){gathered->ends->len / PART_COUNT, (uint32_t)start,
                       (uint32_t)gathered->token_count, part == PART_TITLE};
    }
    if (part != PART_REST)
        return;
    add_passage(gatherer, review->facts.id, strlen(review->facts.id));
    add_passage(gatherer, review->facts.arxiv_id, strlen(review->facts.arxiv_id));
    g_autoptr(GArray) mentions = mentions_find(review);
    make_room(gatherer, mentions->len);
    for (guint i = 0; i < mentions->len; i++) {
        char term[TERM_SIZE] = {TERM_OF_PLACE};
        g_strlcpy(term + 1, g_array_index(mentions, Mention, i).place.key, sizeof term - 1);
        add_token(gatherer, term, strlen(term));
    }
}

void gatherer_add(WordGatherer *gatherer, const Review *review)
{
    GatheredWords *gathered = &gatherer->gathered;
    g_array_set_size(gatherer->runs, review ? review->passages->len : 0);
    for (Part part = 0; part < PART_COUNT; part++) {
        if (review)
            add_part(gatherer, review, part);
        g_array_append_vals(gathered->ends, &(uint32_t){(uint32_t)gathered->token_count}, 1);
    }
    g_autoptr(GArray) topical = review ? topic_passages(review) : nullptr;
    for (guint i = 0; topical && i < topical->len; i++)
        g_array_append_vals(
            gathered->topic_runs,
            &g_array_index(gatherer->runs, TopicRun, g_array_index(topical, int, i)), 1);
}

GBytes *gatherer_finish(WordGatherer *gatherer, uint64_t content)
{
    GatheredWords *gathered = &gatherer->gathered;
    memset(gathered->tokens + gathered->token_count, 0, TOKENS_AHEAD * sizeof(uint32_t));
    return gathered_words_invert(gathered, &gatherer->workspace, content);
}
