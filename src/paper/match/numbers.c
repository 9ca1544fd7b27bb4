/* The measurements that a comment repeats: "22.9%", "0.031", "2,750". */
#include "private.h"

constexpr int TELLING_DIGITS = 3;
/* A longer formula says more than its number. */
constexpr size_t FORMULA_BYTES = 24;
/* Of equally likely blocks, one that also has the per cent sign is meant. */
constexpr float PERCENT_FAVOUR = 0.3F;

static size_t percent_length(const char *after)
{
    static const char *const signs[] = {"%", " %", "\\%", " percent", " per cent"};
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
        if (g_str_has_prefix(after, signs[i]))
            return strlen(signs[i]);
    }
    return 0;
}

/* Not the number of an item, or part of a name, an address or a date. */
static bool stands_alone(const char *text, const PaperWord *word)
{
    const char *start = text + word->start;
    const char *end = text + word->end;
    const bool opens_line = start == text || start[-1] == '\n';
    if (opens_line)
        return percent_length(end) > 0 || word->end - word->start > strlen("1.10");
    const char *before = start - 1;
    if (*before == '-' && before > text && g_ascii_isalpha(before[-1]))
        return false;
    return !g_ascii_isalpha(*before) && !strchr(":/#_.[", *before) && !(*end && strchr("/]", *end));
}

typedef struct {
    int significant;
    int points;
    int decimals;
} Digits;

static Digits count_digits(const char *text, const PaperWord *word)
{
    Digits digits = {};
    for (size_t at = word->start; at < word->end; at++) {
        digits.significant += g_ascii_isdigit(text[at]) && (digits.significant || text[at] != '0');
        digits.decimals += g_ascii_isdigit(text[at]) && digits.points;
        digits.points += text[at] == '.';
    }
    return digits;
}

static bool is_measurement(const char *text, const PaperWord *word, Digits digits, bool is_percent)
{
    const char *start = text + word->start;
    if (!g_ascii_isdigit(*start) && *start != '.')
        return digits.points == 1 && digits.significant > 1 &&
               word->end - word->start <= FORMULA_BYTES;
    const bool is_year = word->end - word->start == 4 && digits.points == 0 &&
                         (g_str_has_prefix(start, "19") || g_str_has_prefix(start, "20"));
    const bool is_arxiv_id = digits.decimals >= 4 && digits.significant - digits.decimals == 4;
    return stands_alone(text, word) && !is_year && !is_arxiv_id && digits.points <= 1 &&
           (is_percent || digits.points || digits.significant >= TELLING_DIGITS);
}

bool number_find(const Concordance *concordance, const char *text, const PaperWord *word,
                 const float *favour, NumberMatch *match)
{
    const Digits digits = count_digits(text, word);
    const size_t percent = percent_length(text + word->end);
    if (!word->is_number || !is_measurement(text, word, digits, percent > 0))
        return false;
    const bool is_round = digits.points == 0 && text[word->end - 1] == '0';
    *match =
        (NumberMatch){.words = {word->start, word->end + percent},
                      .is_telling = !is_round && digits.significant + (digits.points && percent) >=
                                                     TELLING_DIGITS};
    const Chains *chains = &concordance->spellings;
    float best = -1;
    for (uint32_t at = chain_first(chains, word->spelling); at != CHAIN_END;
         at = chain_next(chains, at)) {
        const PaperWord *printed = word_at(&concordance->words, at);
        const PaperBlock *block = paper_block(concordance->paper, printed->block);
        const size_t sign = percent_length(block->text + printed->end);
        /* A table says "%" once, in its heading. */
        const bool agrees =
            !percent || sign || match->is_telling || printed->is_loose ||
            (block->kind == PAPER_LINES && favour[printed->block] >= SECTION_FAVOUR);
        const float score = favour[printed->block] + (percent && sign ? PERCENT_FAVOUR : 0);
        if (!agrees || score <= best || block->kind == PAPER_HEADING ||
            concordance->blocks[printed->block].is_reference)
            continue;
        best = score;
        match->spot = concordance_spot(concordance, at, at);
        match->spot.words.end += sign;
    }
    return true;
}
