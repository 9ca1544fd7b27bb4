#include "refdesk/rank/corpus.h"

#include "refdesk/base/hash.h"
#include "refdesk/index/word.h"

#include <math.h>
#include <string.h>

/* Rarity counts for a little less than in the usual TF-IDF, since a word that only one keep has
 * says little. doc/triage.md tells how these weights are scored. */
constexpr float RARITY_POWER = 0.75F;
/* By grade: a title's word, then 1 + ln(occurrences). */
static const float gains[TOPIC_GRADES] = {1.2F, 1, 1.69F, 2.10F, 2.39F, 2.61F, 2.79F, 3};

typedef struct {
    const TopicWord *words;
    uint32_t count;
    float scale; /* that brings its length to 1 */
} Vector;

typedef struct {
    GBytes *block;
    Row *rows;
    uint32_t count;
} CorpusPart;

struct Corpus {
    GArray *parts;
    size_t row_limit;
    Row *source_of;  /* ROW_NONE for what is no review */
    Vector *vectors; /* by source */
    float *rarity;   /* these two by bucket */
    float *mean;
};

static void clear_part(void *data)
{
    CorpusPart *part = data;
    g_clear_pointer(&part->block, g_bytes_unref);
    g_free(part->rows);
}

static void find_sources(Corpus *corpus, const Index *index)
{
    g_auto(HashMap) submission_of = {};
    size_t count = 0;
    const Row *rows = index_rows(index, &count);
    for (Row row = 0; count < corpus->row_limit && row < corpus->row_limit; row++) {
        if (index_kind(index, row) == ITEM_SUBMISSION)
            *hash_map_put(&submission_of, index_paper(index, row)) = row;
    }
    memset(corpus->source_of, 0xFF, corpus->row_limit * sizeof(Row));
    for (size_t i = 0; i < count; i++) {
        const Row submission = submission_of.count
                                   ? hash_map_get(&submission_of, index_paper(index, rows[i]))
                                   : HASH_ABSENT;
        corpus->source_of[rows[i]] = submission == HASH_ABSENT ? rows[i] : submission;
    }
}

Corpus *corpus_new(Index *index)
{
    Corpus *corpus = g_atomic_rc_box_new0(Corpus);
    corpus->parts = g_array_new(FALSE, FALSE, sizeof(CorpusPart));
    g_array_set_clear_func(corpus->parts, clear_part);
    for (size_t i = 0; i < index_words_count(index); i++) {
        const IndexWords words = index_words(index, i);
        const CorpusPart part = {words.block ? g_bytes_ref(words.block) : nullptr,
                                 g_memdup2(words.rows, words.count * sizeof(Row)), words.count};
        g_array_append_val(corpus->parts, part);
    }
    corpus->row_limit = index_row_limit(index);
    corpus->source_of = g_new(Row, corpus->row_limit + 1);
    find_sources(corpus, index);
    return corpus;
}

Corpus *corpus_ref(Corpus *corpus)
{
    return g_atomic_rc_box_acquire(corpus);
}

static void clear_corpus(void *data)
{
    Corpus *corpus = data;
    g_array_unref(corpus->parts);
    g_free(corpus->source_of);
    g_free(corpus->vectors);
    g_free(corpus->rarity);
    g_free(corpus->mean);
}

void corpus_unref(Corpus *corpus)
{
    g_atomic_rc_box_release_full(corpus, clear_corpus);
}

static inline uint32_t bucket_of(TopicWord word)
{
    return word / TOPIC_GRADES % TOPIC_BUCKETS;
}

static inline float weight_of(const Corpus *corpus, TopicWord word)
{
    return gains[word % TOPIC_GRADES] * corpus->rarity[bucket_of(word)];
}

static gssize read_vectors(Corpus *corpus)
{
    gssize damaged = -1;
    for (guint i = corpus->parts->len; i-- > 0;) {
        const CorpusPart *part = &g_array_index(corpus->parts, CorpusPart, i);
        Topics topics = {};
        if (part->block && part->count && !topics_read(part->block, &topics))
            damaged = i;
        for (uint32_t entry = 0; topics.starts && entry < part->count; entry++) {
            if (part->rows[entry] < corpus->row_limit)
                corpus->vectors[part->rows[entry]] =
                    (Vector){topics.words + topics.starts[entry],
                             topics.starts[entry + 1] - topics.starts[entry], 0};
        }
    }
    return damaged;
}

/* Those that count have a scale above 0. */
static void scale_vectors(Corpus *corpus, float total)
{
    g_autofree double *sums = g_new0(double, TOPIC_BUCKETS);
    for (Vector *vector = corpus->vectors; vector < corpus->vectors + corpus->row_limit; vector++) {
        const uint32_t count = vector->scale > 0 ? vector->count : 0;
        float square = 0;
        for (uint32_t i = 0; i < count; i++)
            square += weight_of(corpus, vector->words[i]) * weight_of(corpus, vector->words[i]);
        vector->scale = square > 0 ? 1 / sqrtf(square) : 0;
        for (uint32_t i = 0; i < count; i++)
            sums[bucket_of(vector->words[i])] +=
                (double)(gains[vector->words[i] % TOPIC_GRADES] * vector->scale);
    }
    corpus->mean = direction_new();
    for (uint32_t bucket = 0; total > 0 && bucket < TOPIC_BUCKETS; bucket++)
        corpus->mean[bucket] = (float)sums[bucket] * corpus->rarity[bucket] / total;
}

gssize corpus_weigh(Corpus *corpus)
{
    corpus->vectors = g_new0(Vector, corpus->row_limit);
    corpus->rarity = direction_new();
    const gssize damaged = read_vectors(corpus);
    g_autofree uint32_t *holders = g_new0(uint32_t, TOPIC_BUCKETS);
    float total = 0;
    for (Row row = 0; row < corpus->row_limit; row++) {
        Vector *vector =
            corpus_has(corpus, row) ? &corpus->vectors[corpus->source_of[row]] : nullptr;
        if (!vector || vector->scale > 0)
            continue;
        vector->scale = 1;
        total++;
        for (uint32_t i = 0; i < vector->count; i++)
            holders[bucket_of(vector->words[i])]++;
    }
    for (uint32_t bucket = 0; bucket < TOPIC_BUCKETS; bucket++) {
        if (holders[bucket])
            corpus->rarity[bucket] =
                powf(1 + logf((1 + total) / (float)(1 + holders[bucket])), RARITY_POWER);
    }
    scale_vectors(corpus, total);
    return damaged;
}

size_t corpus_row_limit(const Corpus *corpus)
{
    return corpus->row_limit;
}

Row corpus_source(const Corpus *corpus, Row row)
{
    return row < corpus->row_limit ? corpus->source_of[row] : ROW_NONE;
}

bool corpus_has(const Corpus *corpus, Row row)
{
    const Row source = corpus_source(corpus, row);
    return source != ROW_NONE && corpus->vectors[source].words;
}

float *direction_new(void)
{
    return g_new0(float, TOPIC_BUCKETS);
}

float *corpus_mean(const Corpus *corpus)
{
    return g_memdup2(corpus->mean, TOPIC_BUCKETS * sizeof(float));
}

float corpus_product(const Corpus *corpus, Row row, const float *direction)
{
    const Vector *vector = &corpus->vectors[corpus->source_of[row]];
    float sum = 0;
    for (uint32_t i = 0; i < vector->count; i++)
        sum += weight_of(corpus, vector->words[i]) * direction[bucket_of(vector->words[i])];
    return sum * vector->scale;
}

void corpus_add(const Corpus *corpus, Row row, float times, float *direction)
{
    const Vector *vector = &corpus->vectors[corpus->source_of[row]];
    for (uint32_t i = 0; i < vector->count; i++)
        direction[bucket_of(vector->words[i])] +=
            times * vector->scale * weight_of(corpus, vector->words[i]);
}

float *corpus_cosines(const Corpus *corpus, const float *direction)
{
    double square = 0;
    for (uint32_t bucket = 0; bucket < TOPIC_BUCKETS; bucket++)
        square += (double)(direction[bucket] * direction[bucket]);
    const float scale = square > 0 ? (float)(1 / sqrt(square)) : 0;
    float *cosines = g_new(float, corpus->row_limit);
    for (Row row = 0; row < corpus->row_limit; row++)
        cosines[row] =
            corpus_has(corpus, row) ? corpus_product(corpus, row, direction) * scale : NAN;
    return cosines;
}

typedef struct {
    char *word;
    float lift;
} WordLift;

static int compare_lifts(const void *first, const void *second)
{
    const float a = ((const WordLift *)first)->lift;
    const float b = ((const WordLift *)second)->lift;
    return (a < b) - (a > b);
}

/* In a small pile these can be rare enough to weigh, but they never explain anything. */
static bool is_filler(const char *word)
{
    constexpr size_t SHORTEST = 3;
    static const char *const fillers[] = {
        "about",   "all",   "also",  "and",   "any",  "are",   "been",    "both",  "but",   "can",
        "could",   "does",  "each",  "for",   "from", "had",   "has",     "have",  "how",   "into",
        "its",     "may",   "more",  "most",  "nor",  "not",   "only",    "other", "our",   "over",
        "should",  "such",  "than",  "that",  "the",  "their", "them",    "then",  "there", "these",
        "they",    "this",  "those", "under", "via",  "was",   "were",    "what",  "when",  "where",
        "whether", "which", "while", "who",   "will", "with",  "without", "would", nullptr};
    return strlen(word) < SHORTEST || g_strv_contains(fillers, word);
}

/* Common words count for less still, as they explain little to a reader. */
static float lift_of(const Corpus *corpus, const Vector *vector, const char *word,
                     const float *direction)
{
    const uint32_t anywhere = topic_bucket(word, false);
    const uint32_t in_title = topic_bucket(word, true);
    float lift = 0;
    for (uint32_t i = 0; i < vector->count; i++) {
        const uint32_t bucket = bucket_of(vector->words[i]);
        if (bucket == anywhere || bucket == in_title)
            lift += weight_of(corpus, vector->words[i]) * direction[bucket];
    }
    return lift * (corpus->rarity[anywhere] - 1);
}

char **corpus_explain(const Corpus *corpus, Row row, const Review *source, const float *direction,
                      size_t limit)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    g_autoptr(GArray) lifts = g_array_new(FALSE, FALSE, sizeof(WordLift));
    g_autoptr(GArray) passages = topic_passages(source);
    g_autoptr(GString) scratch = g_string_new(nullptr);
    const Vector *vector = &corpus->vectors[corpus->source_of[row]];
    for (guint i = 0; i < passages->len; i++) {
        const Passage *passage = review_passage(source, g_array_index(passages, int, i));
        size_t length = passage->length;
        const char *text = word_shown_text(passage->text, &length, scratch);
        for (Word word = {}; lifts->len < vector->count && word_next(text, length, &word);) {
            if (g_hash_table_contains(seen, word.text) || is_filler(word.text))
                continue;
            const WordLift lift = {g_strdup(word.text),
                                   lift_of(corpus, vector, word.text, direction)};
            g_hash_table_add(seen, lift.word);
            g_array_append_val(lifts, lift);
        }
    }
    g_array_sort(lifts, compare_lifts);
    char **words = g_new0(char *, limit + 1);
    for (guint i = 0; i < MIN(limit, lifts->len) && g_array_index(lifts, WordLift, i).lift > 0; i++)
        words[i] = g_strdup(g_array_index(lifts, WordLift, i).word);
    return words;
}
