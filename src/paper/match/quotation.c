/* Finds a quotation that need not be exact, as sequences are aligned: runs of letters that it
 * shares with the paper are found from seeds, and chained where they follow each other in both. */
#include "private.h"

/* These bound the work by the quotation's length alone, however the paper repeats itself. */
constexpr size_t SEED_BUDGET = 1 << 17;
constexpr size_t SEED_LEAST = 4;
constexpr size_t RUN_LETTERS = 64;
constexpr guint CHAIN_REACH = 32; /* runs */

/* A chain may pass an ellipsis, or a table or footnote that interrupts the sentence. */
constexpr int JUMP_LETTERS = 5000;
constexpr int JUMP_COST = 24;
constexpr int GAP_COST = 2;
constexpr int SKEW_PER_COST = 4;
constexpr size_t WORD_SLACK = 12; /* letters by which a word between runs may have moved */

/* The share of its letters that the paper must have: of a short quotation, and of a long one. */
constexpr double SHORT_SHARE = 0.75;
constexpr double LONG_SHARE = 0.55;
constexpr double LONG_LETTERS = 120;
constexpr size_t LEAST_LETTERS = 12;

typedef struct {
    int quoted; /* the first letter, in the quotation and in the paper */
    int printed;
    int length;
    int piece;
    int score;    /* of the best chain that ends here */
    int previous; /* in that chain, or -1 */
} Run;

static Run *run_at(GArray *runs, int position)
{
    return &g_array_index(runs, Run, position);
}

static int compare_runs(const void *a, const void *b)
{
    return ((const Run *)a)->printed - ((const Run *)b)->printed;
}

static GArray *find_runs(const Concordance *concordance, const Words *quotation)
{
    const GString *quoted = quotation->letters;
    const GString *printed = concordance->words.letters;
    const Chains *seeds = &concordance->seeds;
    GArray *runs = g_array_new(FALSE, FALSE, sizeof(Run));
    for (size_t from = 0; from + SEED_LETTERS <= quoted->len; from++) {
        const int piece = word_at(quotation, word_with_letter(quotation, from))->piece;
        const size_t limit =
            MIN(quoted->len - from, RUN_LETTERS - from % RUN_LETTERS + SEED_LETTERS);
        size_t left = MAX(SEED_BUDGET / quoted->len, SEED_LEAST);
        for (uint32_t at = chain_first(seeds, seed_key(quoted->str + from));
             at != CHAIN_END && left-- > 0; at = chain_next(seeds, at)) {
            if (from % RUN_LETTERS && at > 0 && quoted->str[from - 1] == printed->str[at - 1])
                continue;
            size_t length = 0;
            while (length < limit && quoted->str[from + length] == printed->str[at + length])
                length++;
            const Run run = {(int)from, (int)at, (int)length, piece, (int)length, -1};
            g_array_append_val(runs, run);
        }
    }
    g_array_sort(runs, compare_runs);
    return runs;
}

/* What `next` adds to a chain that ends in `last`. */
static int gain(const Run *last, const Run *next)
{
    const int quoted_gap = next->quoted - last->quoted - last->length;
    const int printed_gap = next->printed - last->printed - last->length;
    const int overlap = MAX(0, -MIN(quoted_gap, printed_gap));
    if (overlap >= next->length || overlap >= last->length + (quoted_gap == printed_gap))
        return G_MININT / 2;
    const int skew = ABS(quoted_gap - printed_gap);
    const bool is_elided = next->piece != last->piece && printed_gap > quoted_gap;
    const int cost = (skew || quoted_gap > 0 ? GAP_COST : 0) +
                     MIN(skew / SKEW_PER_COST, is_elided ? GAP_COST : JUMP_COST);
    return next->length - overlap - cost;
}

/* The runs of the best chain, in order. */
static GArray *best_chain(const Concordance *concordance, GArray *runs, const float *favour)
{
    int best = -1;
    float best_score = 0;
    for (int i = 0; i < (int)runs->len; i++) {
        Run *run = run_at(runs, i);
        for (int j = i - 1; j >= MAX(0, i - (int)CHAIN_REACH) &&
                            run->printed - run_at(runs, j)->printed < JUMP_LETTERS;
             j--) {
            const int score = run_at(runs, j)->score + gain(run_at(runs, j), run);
            if (score > run->score) {
                run->score = score;
                run->previous = j;
            }
        }
        if ((float)run->score + MOST_FAVOUR <= best_score)
            continue;
        const Words *words = &concordance->words;
        const guint block = word_at(words, word_with_letter(words, (size_t)run->printed))->block;
        if ((float)run->score + favour[block] > best_score) {
            best_score = (float)run->score + favour[block];
            best = i;
        }
    }
    g_autoptr(GArray) backwards = g_array_new(FALSE, FALSE, sizeof(Run));
    for (; best >= 0; best = run_at(runs, best)->previous)
        g_array_append_vals(backwards, run_at(runs, best), 1);
    g_array_sort(backwards, compare_runs);
    return g_steal_pointer(&backwards);
}

/* Where the paper has these letters of the quotation, near where a run puts them; or nullptr. */
static const char *find_near(const GString *printed, const Run *run, const char *letters,
                             size_t start, size_t length)
{
    const ptrdiff_t expected = run->printed + ((ptrdiff_t)start - run->quoted);
    if (expected < 0 || (size_t)expected + length > printed->len)
        return nullptr;
    if (memcmp(printed->str + expected, letters + start, length) == 0)
        return printed->str + expected;
    const size_t from = (size_t)expected - MIN((size_t)expected, WORD_SLACK);
    const size_t end = MIN(printed->len, (size_t)expected + length + WORD_SLACK);
    return length < 3 ? nullptr : memmem(printed->str + from, end - from, letters + start, length);
}

typedef struct {
    size_t letters[2]; /* of the quotation's firm words, then its loose ones */
    size_t matched[2];
    TextRange span; /* of the paper's letters */
} LetterAgreement;

static LetterAgreement compare_words(const GString *printed, const Words *quotation, GArray *chain)
{
    const Run *run = run_at(chain, 0);
    const Run *last = run_at(chain, (int)chain->len - 1);
    LetterAgreement agreement = {
        .span = {(size_t)run->printed + SEED_LETTERS / 2,
                 (size_t)(last->printed + last->length) - SEED_LETTERS / 2}};
    for (size_t i = 0; i < quotation->list->len; i++) {
        const PaperWord *word = word_at(quotation, i);
        const size_t length = word_length(quotation, i);
        while (run < last && run[1].quoted <= (int)word->letter)
            run++;
        const char *letters = quotation->letters->str;
        const char *found = find_near(printed, run, letters, word->letter, length);
        if (!found && run < last)
            found = find_near(printed, run + 1, letters, word->letter, length);
        agreement.letters[word->is_loose] += length;
        agreement.matched[word->is_loose] += found ? length : 0;
        if (found && length > 1) {
            agreement.span.start = MIN(agreement.span.start, (size_t)(found - printed->str));
            agreement.span.end = MAX(agreement.span.end, (size_t)(found - printed->str) + length);
        }
    }
    return agreement;
}

static bool is_enough(size_t matched, size_t letters)
{
    const double longness = MIN(1, (double)letters / LONG_LETTERS);
    return matched >= LEAST_LETTERS &&
           (double)matched >=
               (double)letters * (SHORT_SHARE + (LONG_SHARE - SHORT_SHARE) * longness);
}

static void find_inexactly(const Concordance *concordance, const Words *quotation,
                           const float *favour, QuotationMatch *match)
{
    g_autoptr(GArray) runs = find_runs(concordance, quotation);
    g_autoptr(GArray) chain = best_chain(concordance, runs, favour);
    if (chain->len == 0)
        return;
    const Words *words = &concordance->words;
    const LetterAgreement agreed = compare_words(words->letters, quotation, chain);
    if (!is_enough(agreed.matched[0], agreed.letters[0]) &&
        !is_enough(agreed.matched[0] + agreed.matched[1], quotation->letters->len))
        return;
    match->spot = concordance_spot(concordance, word_with_letter(words, agreed.span.start),
                                   word_with_letter(words, agreed.span.end - 1));
    /* Where nothing explains a difference in length, the paper has a word more, perhaps "not". */
    const bool has_gaps = agreed.letters[1] > 0 ||
                          run_at(chain, 0)->piece != run_at(chain, (int)chain->len - 1)->piece;
    match->is_exact = agreed.matched[0] == agreed.letters[0] &&
                      (has_gaps || agreed.span.end - agreed.span.start <= agreed.letters[0]);
}

/* Whole words only, for a quotation that is too short to align. */
static PaperSpot find_exactly(const Concordance *concordance, const Words *quotation,
                              const float *favour)
{
    const Words *words = &concordance->words;
    const Chains *chains = &concordance->spellings;
    const GString *quoted = quotation->letters;
    PaperSpot best = {};
    for (uint32_t at = chain_first(chains, word_at(quotation, 0)->spelling); at != CHAIN_END;
         at = chain_next(chains, at)) {
        const PaperWord *first = word_at(words, at);
        if ((best.found && favour[first->block] <= favour[best.block]) ||
            strncmp(words->letters->str + first->letter, quoted->str, quoted->len) != 0)
            continue;
        const size_t last = word_with_letter(words, first->letter + quoted->len - 1);
        const size_t end = word_at(words, last)->letter + word_length(words, last);
        const bool is_plural =
            end == first->letter + quoted->len + 1 && words->letters->str[end - 1] == 's';
        if (end == first->letter + quoted->len || is_plural)
            best = concordance_spot(concordance, at, last);
    }
    return best;
}

QuotationMatch quotation_find(const Concordance *concordance, const char *text, size_t length,
                              const float *favour)
{
    g_auto(Words) quotation = words_new();
    words_add(&quotation, text, length, 0);
    QuotationMatch match = {.is_exact = true};
    /* "state-of-the-art" is one word. */
    for (size_t i = 0; i < quotation.list->len; i++) {
        const PaperWord *word = word_at(&quotation, i);
        const bool is_symbol =
            word->end - word->start == 1 && !strchr("aAI", text[word->start]) && !word->is_number;
        match.words +=
            !word->is_loose && !is_symbol &&
            (i == 0 || word->start != word[-1].end + 1 || strchr(" \n", text[word[-1].end]));
    }
    if (quotation.letters->len > 1 && quotation.letters->len <= RUN_LETTERS)
        match.spot = find_exactly(concordance, &quotation, favour);
    if (!match.spot.found)
        find_inexactly(concordance, &quotation, favour, &match);
    return match;
}
