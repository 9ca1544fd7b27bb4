#include "refdesk/marks/wording.h"

#include "refdesk/base/hash.h"
#include "refdesk/base/text.h"

#include <math.h>
#include <string.h>

constexpr size_t KEY_LENGTH = 16;

/* Two comments are one where the cosine of their weighted words reaches this. */
constexpr double LEAST_LIKENESS = 0.4;
constexpr double SAME_LABEL_BONUS = 0.1;
/* Words are cut to this many letters, so that "compare" is "comparison". */
constexpr size_t STEM_LETTERS = 6;
constexpr size_t SHORT_WORD_LETTERS = 3;
constexpr double SHORT_WORD_WEIGHT = 0.3;
constexpr double NUMBER_WEIGHT = 1.5; /* "Eq. 3" is another matter than "Eq. 7" */
/* A word that links more pairs than this tells none of them apart, and would take square time. */
constexpr size_t COMMON_WORD_PAIRS = 2500;

static int find_critique(const Review *review)
{
    int headline = -1;
    for (int i = 0; i < (int)review->passages->len; i++) {
        const Role role = review_passage(review, i)->role;
        if (role == ROLE_ATTACK)
            return i;
        headline = role == ROLE_SKEPTIC_HEADLINE && headline < 0 ? i : headline;
    }
    return headline;
}

int critique_index(const Review *review)
{
    return find_critique(review) < 0 ? -1 : (int)review->comments->len;
}

static const char *text_of(const Review *review, int passage)
{
    return passage < 0 ? "" : review_passage(review, passage)->text;
}

/* A lone referee has no name, as in the keys of format 1. */
static const char *reviewer_of(const Review *review, const Comment *comment)
{
    const Voice *voice = review_voice(review, comment->voice);
    return voice && !g_str_equal(voice->name, "referee") ? voice->name : "";
}

GArray *review_wordings(const Review *review)
{
    GArray *wordings =
        g_array_sized_new(FALSE, FALSE, sizeof(CommentWords), review->comments->len + 1);
    for (int i = 0; i < (int)review->comments->len; i++) {
        const Comment *comment = review_comment(review, i);
        const CommentWords wording = {reviewer_of(review, comment),
                                      text_of(review, comment->locator),
                                      text_of(review, comment->body)};
        g_array_append_val(wordings, wording);
    }
    const CommentWords critique = {"skeptic", "Critique", text_of(review, find_critique(review))};
    if (*critique.text)
        g_array_append_val(wordings, critique);
    return wordings;
}

static const CommentWords *wording_at(const GArray *wordings, guint position)
{
    return &g_array_index(wordings, CommentWords, position);
}

/* Without a reviewer or a repeat, this is the key of format 1. */
GPtrArray *wording_keys(const GArray *wordings)
{
    GPtrArray *keys = g_ptr_array_new_full(wordings->len, g_free);
    g_autoptr(GString) words = g_string_new(nullptr);
    g_auto(HashMap) repeats = {};
    for (guint i = 0; i < wordings->len; i++) {
        const CommentWords *wording = wording_at(wordings, i);
        g_string_printf(words, "%s\n%s%s%s", wording->label, wording->text,
                        *wording->reviewer ? "\n" : "", wording->reviewer);
        uint32_t *count = hash_map_put(&repeats, hash_text(words->str));
        *count = *count == HASH_ABSENT ? 1 : *count + 1;
        if (*count > 1)
            g_string_append_printf(words, "\n%u", *count);
        char *key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, words->str, -1);
        key[KEY_LENGTH] = '\0';
        g_ptr_array_add(keys, key);
    }
    return keys;
}

Fate wording_fate(const CommentWords *before, const CommentWords *after)
{
    if (!g_str_equal(before->text, after->text))
        return FATE_REWORDED;
    return g_str_equal(before->label, after->label) ? FATE_SAME : FATE_RELABELLED;
}

typedef struct {
    const GArray *sides[2];
    int *partners;
    bool *is_taken; /* of `after` */
} Matching;

static bool is_free(const Matching *matching, int side, guint position)
{
    return *wording_at(matching->sides[side], position)->text &&
           (side ? !matching->is_taken[position] : matching->partners[position] < 0);
}

static void pair(Matching *matching, guint before, guint after)
{
    matching->partners[before] = (int)after;
    matching->is_taken[after] = true;
}

static uint64_t hash_wording(const CommentWords *wording, bool with_label)
{
    const uint64_t seed =
        hash_text(wording->reviewer) + (with_label ? hash_text(wording->label) : 0);
    return hash_bytes(wording->text, strlen(wording->text), seed);
}

/* Repeats pair up in their order. */
static void match_equal(Matching *matching, bool with_label)
{
    const GArray *after = matching->sides[1];
    g_auto(HashMap) first = {};
    g_autofree uint32_t *next = g_new0(uint32_t, after->len + 1);
    for (guint i = after->len; i-- > 0;) {
        if (!is_free(matching, 1, i))
            continue;
        uint32_t *slot = hash_map_put(&first, hash_wording(wording_at(after, i), with_label));
        next[i] = *slot;
        *slot = i;
    }
    for (guint i = 0; i < matching->sides[0]->len; i++) {
        const uint64_t hash = hash_wording(wording_at(matching->sides[0], i), with_label);
        const uint32_t found = hash_map_get(&first, hash);
        if (found != HASH_ABSENT && is_free(matching, 0, i)) {
            pair(matching, i, found);
            *hash_map_put(&first, hash) = next[found];
        }
    }
}

/* One word in one comment. */
typedef struct {
    uint64_t word;
    int side;
    guint position;
    double weight;
} WordUse;

/* Reads a word or number, and returns where it ends. */
static const char *read_word(const char *at, GString *stem, double *weight)
{
    size_t letters = 0;
    bool has_digit = false;
    for (; *at; at = text_next(at), letters++) {
        const gunichar character = g_utf8_get_char(at);
        const bool is_point = *at == '.' && has_digit && g_ascii_isdigit(at[1]);
        if (!is_point && !g_unichar_isalnum(character))
            break;
        has_digit |= g_unichar_isdigit(character);
        if (letters < STEM_LETTERS || has_digit)
            g_string_append_unichar(stem, g_unichar_tolower(character));
    }
    if (letters > SHORT_WORD_LETTERS && stem->str[stem->len - 1] == 's')
        g_string_truncate(stem, stem->len - 1);
    *weight = letters > SHORT_WORD_LETTERS ? 1 : SHORT_WORD_WEIGHT;
    if (has_digit)
        *weight = NUMBER_WEIGHT;
    return at;
}

/* A word is hashed with its reviewer, so that different reviewers have none in common. */
static void add_uses(GArray *uses, const CommentWords *wording, int side, guint position)
{
    g_autofree char *text = g_utf8_make_valid(wording->text, -1);
    g_autoptr(GString) stem = g_string_new(nullptr);
    const uint64_t reviewer = hash_text(wording->reviewer);
    g_auto(HashMap) seen = {};
    for (const char *at = text; *at;) {
        WordUse use = {.side = side, .position = position};
        const char *end = read_word(at, g_string_truncate(stem, 0), &use.weight);
        at = end == at ? text_next(at) : end;
        use.word = hash_bytes(stem->str, stem->len, reviewer);
        if (stem->len && hash_map_get(&seen, use.word) == HASH_ABSENT) {
            *hash_map_put(&seen, use.word) = 0;
            g_array_append_val(uses, use);
        }
    }
}

static int compare_uses(const void *first, const void *second)
{
    const WordUse *a = first;
    const WordUse *b = second;
    return a->word != b->word ? (a->word > b->word) - (a->word < b->word) : a->side - b->side;
}

typedef struct {
    guint before;
    guint after;
    double likeness;
} Candidate;

typedef struct {
    GArray *candidates;
    HashMap by_pair;
    double *squares[2]; /* the sum of each comment's squared weights */
} Likenesses;

static void add_shared(Likenesses *likenesses, guint before, guint after, double amount)
{
    const guint both[] = {before, after};
    uint32_t *slot = hash_map_put(&likenesses->by_pair, hash_bytes(both, sizeof both, 0));
    if (*slot == HASH_ABSENT) {
        *slot = likenesses->candidates->len;
        g_array_append_vals(likenesses->candidates, &(Candidate){before, after, 0}, 1);
    }
    g_array_index(likenesses->candidates, Candidate, *slot).likeness += amount;
}

/* `uses` are all those of one word. It weighs less the more comments of a side have it. */
static void weigh_word(const Matching *matching, const WordUse *uses, size_t count,
                       Likenesses *likenesses)
{
    size_t befores = 0;
    while (befores < count && uses[befores].side == 0)
        befores++;
    if (befores * (count - befores) > COMMON_WORD_PAIRS)
        return;
    const double square = uses->weight * uses->weight / sqrt((double)MAX(befores, count - befores));
    for (size_t i = 0; i < count; i++)
        likenesses->squares[uses[i].side][uses[i].position] += square;
    for (size_t i = 0; i < befores; i++) {
        for (size_t j = befores; j < count && is_free(matching, 0, uses[i].position); j++) {
            if (is_free(matching, 1, uses[j].position))
                add_shared(likenesses, uses[i].position, uses[j].position, square);
        }
    }
}

/* "Sec. 3.1" and "§3.1" agree in their numbers, and labels without any in their letters. */
static uint64_t hash_label(const char *label)
{
    const bool has_digit = strpbrk(label, "0123456789") != nullptr;
    g_autoptr(GString) kept = g_string_new(nullptr);
    for (; *label; label++) {
        if (has_digit ? g_ascii_isdigit(*label) : g_ascii_isalpha(*label))
            g_string_append_c(kept, g_ascii_tolower(*label));
    }
    return kept->len ? hash_text(kept->str) : 0;
}

static int compare_candidates(const void *first, const void *second)
{
    const Candidate *a = first;
    const Candidate *b = second;
    if (a->likeness != b->likeness)
        return a->likeness < b->likeness ? 1 : -1;
    return a->before != b->before ? (int)a->before - (int)b->before : (int)a->after - (int)b->after;
}

static void pair_candidates(Matching *matching, const Likenesses *likenesses)
{
    g_autoptr(GArray) likely = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (guint i = 0; i < likenesses->candidates->len; i++) {
        Candidate one = g_array_index(likenesses->candidates, Candidate, i);
        one.likeness /=
            sqrt(likenesses->squares[0][one.before] * likenesses->squares[1][one.after]);
        if (one.likeness + SAME_LABEL_BONUS < LEAST_LIKENESS)
            continue;
        const uint64_t label = hash_label(wording_at(matching->sides[0], one.before)->label);
        if (label && label == hash_label(wording_at(matching->sides[1], one.after)->label))
            one.likeness += SAME_LABEL_BONUS;
        if (one.likeness >= LEAST_LIKENESS)
            g_array_append_val(likely, one);
    }
    g_array_sort(likely, compare_candidates);
    for (guint i = 0; i < likely->len; i++) {
        const Candidate *one = &g_array_index(likely, Candidate, i);
        if (is_free(matching, 0, one->before) && is_free(matching, 1, one->after))
            pair(matching, one->before, one->after);
    }
}

static void match_alike(Matching *matching)
{
    g_autoptr(GArray) uses = g_array_new(FALSE, FALSE, sizeof(WordUse));
    for (int side = 0; side < 2; side++) {
        for (guint i = 0; i < matching->sides[side]->len; i++)
            add_uses(uses, wording_at(matching->sides[side], i), side, i);
    }
    g_array_sort(uses, compare_uses);
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_autofree double *before_squares = g_new0(double, matching->sides[0]->len + 1);
    g_autofree double *after_squares = g_new0(double, matching->sides[1]->len + 1);
    Likenesses likenesses = {.candidates = candidates, .squares = {before_squares, after_squares}};
    const WordUse *all = (const void *)uses->data;
    for (size_t start = 0, end = 0; start < uses->len; start = end) {
        while (end < uses->len && all[end].word == all[start].word)
            end++;
        weigh_word(matching, all + start, end - start, &likenesses);
    }
    hash_map_clear(&likenesses.by_pair);
    pair_candidates(matching, &likenesses);
}

static bool has_free(const Matching *matching, int side)
{
    for (guint i = 0; i < matching->sides[side]->len; i++) {
        if (is_free(matching, side, i))
            return true;
    }
    return false;
}

void wordings_match(const GArray *before, const GArray *after, int *partners)
{
    g_autofree bool *is_taken = g_new0(bool, after->len + 1);
    Matching matching = {{before, after}, partners, is_taken};
    for (guint i = 0; i < before->len; i++) {
        if (partners[i] >= 0)
            is_taken[partners[i]] = true;
    }
    match_equal(&matching, true);
    match_equal(&matching, false);
    if (has_free(&matching, 0) && has_free(&matching, 1))
        match_alike(&matching);
}

GArray *review_fates(const Review *review, const Review *other)
{
    g_autoptr(GArray) here = review_wordings(review);
    g_autoptr(GArray) there = review_wordings(other);
    g_autofree int *partners = g_new(int, here->len + 1);
    for (guint i = 0; i < here->len; i++)
        partners[i] = -1;
    wordings_match(here, there, partners);
    GArray *fates = g_array_sized_new(FALSE, FALSE, sizeof(Fate), here->len);
    for (guint i = 0; i < here->len; i++) {
        const Fate fate = partners[i] < 0 ? FATE_UNMATCHED
                                          : wording_fate(wording_at(there, (guint)partners[i]),
                                                         wording_at(here, i));
        g_array_append_val(fates, fate);
    }
    return fates;
}

bool review_supersedes(const Review *review, const Review *other)
{
    return review->facts.supersedes && other->facts.supersedes &&
           other->facts.created <= review->facts.created;
}
