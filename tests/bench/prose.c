#include "prose.h"

#include <math.h>
#include <string.h>

enum {
    VOCABULARY = 400000,
    COMMON_WORDS = 4000,
    TOPICS = 128,
    ZIPF_DRAWS = 1 << 16,
    WORD_BYTES = 16,
    SENTENCE_WORDS = 30,
};

typedef struct {
    char bytes[WORD_BYTES - 1];
    uint8_t length;
} Word;

struct Prose {
    uint64_t state;
    Word vocabulary[VOCABULARY];
    uint16_t common[ZIPF_DRAWS]; /* each rank, as often as Zipf's law has it */
    Word topics[TOPICS];
};

static const char english[] =
    "the of a and is to in that for on with as not this by it are be paper or from but an which "
    "model results method only claim would data does should if than no at its each authors "
    "baseline error bars test training because without between reported evidence assumption";

/* Distinct ranks give distinct words, and rarer words are longer. */
static Word invent_word(unsigned rank)
{
    static const char consonants[] = "bcdfghklmnprstvz";
    static const char vowels[] = "aeiou";
    static const char *const endings[] = {"", "s", "ng", "nt", "ld", "ty", "st"};
    GString *text = g_string_new(nullptr);
    for (unsigned rest = rank; rest > 0; rest /= 80) {
        g_string_append_c(text, consonants[rest % 16]);
        g_string_append_c(text, vowels[rest / 16 % 5]);
    }
    g_string_append(text, endings[rank % G_N_ELEMENTS(endings)]);
    Word word = {.length = (uint8_t)text->len};
    g_strlcpy(word.bytes, text->str, sizeof word.bytes);
    g_string_free(text, TRUE);
    return word;
}

/* The rank at `share` of the way through a Zipf distribution over ranks [first, end). */
static unsigned zipf_rank(double share, unsigned first, unsigned end)
{
    return (unsigned)((first + 1) * pow((double)end / (first + 1), share)) - 1;
}

Prose *prose_new(void)
{
    Prose *prose = g_new0(Prose, 1);
    g_auto(GStrv) words = g_strsplit(english, " ", -1);
    unsigned rank = 0;
    for (; words[rank]; rank++) {
        Word *word = &prose->vocabulary[rank];
        word->length = (uint8_t)g_strlcpy(word->bytes, words[rank], sizeof word->bytes);
    }
    for (; rank < VOCABULARY; rank++)
        prose->vocabulary[rank] = invent_word(rank);
    for (unsigned i = 0; i < ZIPF_DRAWS; i++)
        prose->common[i] = (uint16_t)zipf_rank((double)i / ZIPF_DRAWS, 0, COMMON_WORDS);
    return prose;
}

void prose_free(Prose *prose)
{
    g_free(prose);
}

/* SplitMix64, since GRand takes longer to seed than a short record takes to write. */
static uint64_t next_random(Prose *prose)
{
    uint64_t bits = prose->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

unsigned prose_below(Prose *prose, unsigned limit)
{
    return (unsigned)((next_random(prose) >> 32) * limit >> 32);
}

void prose_start_record(Prose *prose, uint64_t seed, uint64_t number)
{
    prose->state = seed;
    prose->state = next_random(prose) + number;
    prose->state = next_random(prose);
    memset(prose->topics, 0, sizeof prose->topics);
}

static const Word *topic(Prose *prose, unsigned index)
{
    Word *word = &prose->topics[index];
    if (word->length == 0) {
        const double share = prose_below(prose, 1U << 30) / (double)(1U << 30);
        *word = prose->vocabulary[zipf_rank(share, COMMON_WORDS / 4, VOCABULARY)];
    }
    return word;
}

void prose_append_topic(Prose *prose, GString *out)
{
    g_string_append(out, topic(prose, prose_below(prose, TOPICS))->bytes);
}

void prose_append_place(Prose *prose, GString *out)
{
    static const char *const forms[] = {"Section #", "Section #.#",  "§#.#",      "§II-B",
                                        "Eq. (#)",   "Eqs. (1)-(#)", "Table #",   "Table I",
                                        "Figure #",  "Fig. #b",      "Theorem #", "Appendix A.#"};
    for (const char *at = forms[prose_below(prose, G_N_ELEMENTS(forms))]; *at; at++)
        g_string_append_c(out, *at == '#' ? (char)('2' + prose_below(prose, 4)) : *at);
}

static void append_words(Prose *prose, GString *out, unsigned count)
{
    char text[SENTENCE_WORDS * WORD_BYTES];
    size_t length = 0;
    for (unsigned i = 0; i < count; i++) {
        const uint64_t bits = next_random(prose);
        const Word *word = bits % 10 < 4
                               ? topic(prose, (unsigned)(bits >> 32) % TOPICS)
                               : &prose->vocabulary[prose->common[(bits >> 32) % ZIPF_DRAWS]];
        memcpy(text + length, word, sizeof *word);
        length += word->length;
        text[length++] = ' ';
    }
    g_string_append_len(out, text, (gssize)length - 1);
}

static void append_sentence(Prose *prose, GString *out)
{
    static const char *const asides[] = {", ",
                                         ", ",
                                         ", ",
                                         " — ",
                                         " (12.5%) ",
                                         " \\\"naïve\\\" ",
                                         " $\\\\tau_{\\\\rm max} \\\\in [0,1]$ "};
    const size_t start = out->len;
    append_words(prose, out, 2 + prose_below(prose, SENTENCE_WORDS / 2));
    out->str[start] = g_ascii_toupper(out->str[start]);
    const unsigned aside = prose_below(prose, 16);
    if (aside >= 13) {
        g_string_append(out, " in ");
        prose_append_place(prose, out);
    }
    g_string_append(out, aside < G_N_ELEMENTS(asides) ? asides[aside] : " ");
    append_words(prose, out, 2 + prose_below(prose, SENTENCE_WORDS / 2));
    g_string_append_c(out, '.');
}

void prose_append_text(Prose *prose, GString *out, unsigned length)
{
    enum { HALF_SENTENCE = 55 };
    const size_t end = out->len + length * 2 / 3 + prose_below(prose, length * 2 / 3);
    append_sentence(prose, out);
    while (out->len + HALF_SENTENCE < end) {
        g_string_append(out, prose_below(prose, 12) == 0 ? "\\n\\n" : " ");
        append_sentence(prose, out);
    }
}
