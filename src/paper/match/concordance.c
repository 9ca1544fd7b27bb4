#include "private.h"

#include "refdesk/base/hash.h"

/* Shorter blocks are stray labels, names and addresses. */
constexpr uint32_t PASSAGE_STEMS = 3;

static Chains chains_new(const Words *words, size_t count,
                         uint32_t (*key_at)(const Words *, size_t))
{
    const size_t size = (size_t)1 << g_bit_storage(count / 2);
    const Chains chains = {g_new(uint32_t, size), g_new(uint32_t, count), g_new(uint32_t, count),
                           (uint32_t)size - 1};
    memset(chains.heads, 0xFF, size * sizeof *chains.heads);
    for (size_t at = count; at-- > 0;) {
        chains.keys[at] = key_at(words, at);
        if (!chains.keys[at])
            continue;
        uint32_t *head = chain_head(&chains, chains.keys[at]);
        chains.nexts[at] = *head;
        *head = (uint32_t)at;
    }
    return chains;
}

static void chains_clear(const Chains *chains)
{
    g_free(chains->heads);
    g_free(chains->keys);
    g_free(chains->nexts);
}

static uint32_t scatter(uint64_t bits)
{
    return (uint32_t)hash_mix(bits, UINT64_C(0x9E3779B97F4A7C15)) | 1;
}

uint32_t seed_key(const char *letters)
{
    uint64_t bits = 0;
    static_assert(sizeof bits == SEED_LETTERS);
    memcpy(&bits, letters, sizeof bits);
    return scatter(bits);
}

uint32_t pair_key(const PaperWord *first)
{
    const bool is_pair = (first[0].stem || first[1].stem) && first[0].block == first[1].block;
    return is_pair ? scatter((uint64_t)first[0].spelling << 32 | first[1].spelling) : 0;
}

static uint32_t seed_at(const Words *words, size_t at)
{
    return at + SEED_LETTERS <= words->letters->len ? seed_key(words->letters->str + at) : 0;
}

static uint32_t spelling_at(const Words *words, size_t at)
{
    return word_at(words, at)->spelling;
}

static uint32_t stem_at(const Words *words, size_t at)
{
    return word_at(words, at)->stem;
}

static uint32_t pair_at(const Words *words, size_t at)
{
    return at + 1 < words->list->len ? pair_key(word_at(words, at)) : 0;
}

static void mark_references(const Concordance *concordance)
{
    const Paper *paper = concordance->paper;
    const Place references = place_make(PLACE_NAME, "references");
    const PaperSpot spot = paper_locate(paper, &references);
    const guint end = spot.found ? paper_spot_end(paper, &spot) : 0;
    for (guint i = 0; i < paper->blocks->len; i++)
        concordance->blocks[i].is_reference =
            i >= spot.block && i < end && !paper_float_at(paper, i);
    for (guint i = 0; i < paper->anchors->len; i++) {
        const PaperAnchor *anchor = &g_array_index(paper->anchors, PaperAnchor, i);
        if (place_kind(&anchor->place) == PLACE_REFERENCE)
            concordance->blocks[anchor->block].is_reference = true;
    }
}

static void describe_blocks(Concordance *concordance)
{
    const guint count = concordance->paper->blocks->len;
    concordance->blocks = g_new0(BlockFacts, (gsize)count + 1);
    concordance->sentence_stems = g_array_new(FALSE, TRUE, sizeof(uint32_t));
    const Words *words = &concordance->words;
    for (size_t i = 0; i < words->list->len; i++) {
        const PaperWord *word = word_at(words, i);
        g_array_set_size(concordance->sentence_stems, word->sentence + 1);
        g_array_index(concordance->sentence_stems, uint32_t, word->sentence) += word->stem != 0;
        concordance->blocks[word->block].stems += word->stem != 0;
    }
    mark_references(concordance);
    size_t stems = 0;
    for (guint i = 0, heading = 0; i < count; i++) {
        const PaperBlock *block = paper_block(concordance->paper, i);
        BlockFacts *facts = &concordance->blocks[i];
        facts->heading = heading = block->kind == PAPER_HEADING ? i : heading;
        facts->is_passage = block->kind != PAPER_HEADING && !block->is_equation &&
                            !facts->is_reference && facts->stems >= PASSAGE_STEMS;
        concordance->passages += facts->is_passage;
        stems += facts->is_passage ? facts->stems : 0;
    }
    concordance->mean_stems = (float)(stems + 1) / (float)(concordance->passages + 1);
}

Concordance *concordance_new(const Paper *paper, int file_version)
{
    Concordance *concordance = g_new0(Concordance, 1);
    concordance->paper = paper;
    concordance->version = paper->version ? paper->version : file_version;
    concordance->words = words_new();
    Words *words = &concordance->words;
    for (guint i = 0; i < paper->blocks->len; i++) {
        const PaperBlock *block = paper_block(paper, i);
        if (!block->is_unread)
            words_add(words, block->text, strlen(block->text), i);
    }
    concordance->seeds = chains_new(words, words->letters->len, seed_at);
    concordance->spellings = chains_new(words, words->list->len, spelling_at);
    concordance->stems = chains_new(words, words->list->len, stem_at);
    concordance->pairs = chains_new(words, words->list->len, pair_at);
    describe_blocks(concordance);
    links_collect(concordance);
    return concordance;
}

void concordance_free(Concordance *concordance)
{
    if (!concordance)
        return;
    words_clear(&concordance->words);
    chains_clear(&concordance->seeds);
    chains_clear(&concordance->spellings);
    chains_clear(&concordance->stems);
    chains_clear(&concordance->pairs);
    g_free(concordance->blocks);
    g_array_unref(concordance->sentence_stems);
    g_array_unref(concordance->links);
    g_hash_table_unref(concordance->named);
    g_free(concordance);
}

const Paper *concordance_paper(const Concordance *concordance)
{
    return concordance->paper;
}

bool concordance_is_other_version(const Concordance *concordance, const Review *review)
{
    const int reviewed = review->facts.version;
    return reviewed > 0 && concordance->version > 0 && reviewed != concordance->version;
}

PaperSpot concordance_spot(const Concordance *concordance, size_t first, size_t last)
{
    const PaperWord *start = word_at(&concordance->words, first);
    const PaperWord *end = word_at(&concordance->words, last);
    return (PaperSpot){.block = start->block,
                       .page = paper_page_at(concordance->paper, start->block, start->start),
                       .found = true,
                       .words = {start->start, end->end},
                       .more_blocks = end->block - start->block};
}
