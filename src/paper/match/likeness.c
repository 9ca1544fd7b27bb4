/* Which paragraph a comment is about. A referee mostly answers one sentence, so a paragraph scores
 * by its best sentence, and beyond that by the words and pairs of words that it shares. The weights
 * were fitted to sentences of real reviews that annotators had linked to paragraphs. */
#include "private.h"

#include "refdesk/base/hash.h"

#include <math.h>

/* One kind of evidence, weighed as in BM25. */
typedef struct {
    float weight;
    float saturation; /* how long repeats go on counting */
    float length;     /* how far a long block is discounted */
    bool by_rarity;
} Measure;

static const Measure STEMS = {0.82F, 3.0F, 0.5F, false};
static const Measure SPELLINGS = {0.67F, 1.2F, 0.6F, true};
static const Measure PAIRS = {0.42F, 0.3F, 0.75F, true};
/* For each letter of a word in the best sentence, since long words are rarer in any text. */
constexpr float LETTER_WEIGHT = 0.75F;
constexpr size_t LETTER_LIMIT = 10;
constexpr float NAME_WEIGHT = 1.4F;   /* for names and numbers */
constexpr float SENTENCE_PADDING = 8; /* words, so that a short sentence is not favoured */
constexpr float HEADING_WEIGHT = 0.6F;
constexpr float LATENESS_COST = 0.1F; /* a thing is mostly meant where it is first said */

/* A comment fits the paper where a block has this share of its telling words, by rarity, or as much
 * as so many words that stand nowhere else. */
constexpr float FITTING_SHARE = 0.09F;
constexpr float FITTING_WORDS = 2.2F;
constexpr float LONE_WORD_SHARE = 0.15F; /* one word may be shared by chance */

typedef struct {
    float score;
    float best_sentence;
    int words;    /* how many of the comment's telling words it has, */
    float shared; /* and their rarity */
} LikenessScore;

typedef struct {
    const Concordance *concordance;
    LikenessScore *blocks;
    float *sentences;
    HashMap seen;
} Scoring;

static const PaperWord *paper_word(const Scoring *scoring, uint32_t position)
{
    return word_at(&scoring->concordance->words, position);
}

static float rarity_among(guint passages, guint holding)
{
    return logf((float)(passages + 1) / ((float)holding + 0.5F));
}

static float rarity_of(const Scoring *scoring, const Chains *chains, uint32_t key)
{
    guint holding = 0;
    uint32_t last = CHAIN_END;
    for (uint32_t at = chain_first(chains, key); at != CHAIN_END; at = chain_next(chains, at)) {
        const uint32_t block = paper_word(scoring, at)->block;
        holding += block != last && scoring->concordance->blocks[block].is_passage;
        last = block;
    }
    return rarity_among(scoring->concordance->passages, MAX(holding, 1));
}

/* Returns the key's rarity, or 0 where the comment has had it before. */
static float add_key(Scoring *scoring, const Chains *chains, uint32_t key, const Measure *measure)
{
    uint32_t *seen = hash_map_put(&scoring->seen, hash_bytes(&key, sizeof key, (uintptr_t)measure));
    if (!key || *seen != HASH_ABSENT)
        return 0;
    *seen = 0;
    const Concordance *concordance = scoring->concordance;
    const float rarity = rarity_of(scoring, chains, key);
    for (uint32_t at = chain_first(chains, key); at != CHAIN_END;) {
        const uint32_t block = paper_word(scoring, at)->block;
        float count = 0;
        for (; at != CHAIN_END && paper_word(scoring, at)->block == block;
             at = chain_next(chains, at))
            count++;
        const float size = (float)concordance->blocks[block].stems / concordance->mean_stems;
        const float damping = measure->saturation * (1 + measure->length * (size - 1));
        scoring->blocks[block].score += measure->weight * (measure->by_rarity ? rarity : 1) *
                                        count * (measure->saturation + 1) / (count + damping);
    }
    return rarity;
}

static void add_to_sentences(const Scoring *scoring, const PaperWord *asked, size_t letters,
                             float rarity)
{
    const bool is_telling = !word_is_jargon(asked);
    const float weight = LETTER_WEIGHT * (float)MIN(letters, LETTER_LIMIT) * rarity;
    const Concordance *concordance = scoring->concordance;
    const Chains *chains = &concordance->stems;
    const PaperWord *last = nullptr;
    for (uint32_t at = chain_first(chains, asked->stem); at != CHAIN_END;
         at = chain_next(chains, at)) {
        const PaperWord *word = paper_word(scoring, at);
        LikenessScore *tally = &scoring->blocks[word->block];
        if (is_telling && (!last || last->block != word->block)) {
            tally->words++;
            tally->shared += rarity;
            tally->score += asked->is_name || asked->is_number ? NAME_WEIGHT * rarity : 0;
        }
        if (!last || last->sentence != word->sentence) {
            const uint32_t size =
                g_array_index(concordance->sentence_stems, uint32_t, word->sentence);
            scoring->sentences[word->sentence] += weight / sqrtf((float)size + SENTENCE_PADDING);
            tally->best_sentence = MAX(tally->best_sentence, scoring->sentences[word->sentence]);
        }
        last = word;
    }
}

/* Returns the rarity of all the comment's telling words. */
static float add_comment(Scoring *scoring, const Words *comment)
{
    const Concordance *concordance = scoring->concordance;
    float total = 0;
    for (size_t i = 0; i < comment->list->len; i++) {
        const PaperWord *word = word_at(comment, i);
        if (i + 1 < comment->list->len)
            add_key(scoring, &concordance->pairs, pair_key(word), &PAIRS);
        const bool is_short_number = word->is_number && word_length(comment, i) == 1;
        if (!word->stem || is_short_number)
            continue;
        const bool is_telling = !word_is_jargon(word);
        if (is_telling)
            add_key(scoring, &concordance->spellings, word->spelling, &SPELLINGS);
        const float rarity = add_key(scoring, &concordance->stems, word->stem, &STEMS);
        if (rarity > 0)
            add_to_sentences(scoring, word, word_length(comment, i), rarity);
        total += is_telling ? rarity : 0;
    }
    return total;
}

Likeness *likeness_of(const Concordance *concordance, const Words *comment)
{
    const guint count = concordance->paper->blocks->len;
    g_autofree LikenessScore *tallies = g_new0(LikenessScore, count);
    g_autofree float *sentences = g_new0(float, concordance->sentence_stems->len);
    Scoring scoring = {concordance, tallies, sentences, {}};
    const float total = add_comment(&scoring, comment);
    hash_map_clear(&scoring.seen);
    const float unique = rarity_among(concordance->passages, 1);
    const float enough = MIN(FITTING_SHARE * total + unique / 4, FITTING_WORDS * unique);
    Likeness *likeness = g_new0(Likeness, count);
    float best = FLT_MIN;
    bool fits = false;
    for (guint i = 0; i < count; i++) {
        const BlockFacts *facts = &concordance->blocks[i];
        if (!facts->is_passage)
            continue;
        const bool has_heading = !concordance->blocks[facts->heading].is_passage;
        const float score = tallies[i].score + tallies[i].best_sentence +
                            (has_heading ? HEADING_WEIGHT * tallies[facts->heading].shared : 0);
        likeness[i].score = score * (1 - LATENESS_COST * (float)i / (float)count);
        fits |= tallies[i].shared >=
                (tallies[i].words > 1 ? enough : LONE_WORD_SHARE * total + unique / 4);
        best = MAX(best, likeness[i].score);
    }
    for (guint i = 0; i < count; i++) {
        likeness[i].score /= best;
        likeness[i].fits = fits && likeness[i].score > 0 && tallies[i].shared > 0;
    }
    return likeness;
}
