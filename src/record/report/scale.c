#include "scale.h"

#include "line.h"

#include <math.h>
#include <string.h>

/* A label's meaning is at its start; some go on for a paragraph. */
constexpr size_t LABEL_SIZE = 200;

/* Ratings from `conditional` up to just below `accept` are conditional. */
static const struct {
    const char *name;
    int first_year;
    int last_year;
    double conditional;
    double accept;
    double highest;
} venues[] = {
    {"iclr", 2017, 2019, 5, 7, 10},    {"iclr", 2020, 2020, 3, 8, 8},
    {"iclr", 2021, 2025, 5, 7, 10},    {"iclr", 2026, 2026, 4, 8, 10},
    {"neurips", 2021, 2021, 5, 7, 10}, {"neurips", 2022, 2024, 4, 7, 10},
    {"neurips", 2025, 2025, 3, 5, 6},  {"icml", 2025, 2025, 2, 4, 5},
};

static void lower_into(char lower[static LABEL_SIZE], const char *text)
{
    size_t length = 0;
    for (; text[length] && length < LABEL_SIZE - 1; length++)
        lower[length] = text[length] == '_' ? ' ' : ascii_lower(text[length]);
    lower[length] = '\0';
}

static char *first_letter(char *lower)
{
    while (*lower && !g_ascii_islower(*lower))
        lower++;
    return lower;
}

/* Whether a word of the text starts with one of the stems, which | parts. */
static bool says(const char *text, const char *stems)
{
    for (const char *word = text; *word; word++) {
        if (!g_ascii_islower(*word) || (word > text && g_ascii_islower(word[-1])))
            continue;
        for (const char *stem = stems; (stem = strchr(stem, *word)); stem++) {
            if ((stem == stems || stem[-1] == '|') && strncmp(word, stem, strcspn(stem, "|")) == 0)
                return true;
        }
    }
    return false;
}

double scale_rating(const char *label)
{
    const char *bracket = strrchr(label, '(');
    const double number = scale_number(label);
    return isnan(number) && bracket && strlen(bracket) <= strlen("(-10)") ? scale_number(bracket)
                                                                          : number;
}

double scale_number(const char *label)
{
    label += strspn(label, " *([");
    const bool has_minus_sign = g_str_has_prefix(label, "−");
    label += has_minus_sign ? strlen("−") : 0;
    const char *digits = label + (*label == '-' || *label == '+');
    const size_t whole = strspn(digits, "0123456789");
    if (whole == 0 || whole > 3 || g_ascii_isalpha(digits[whole]) ||
        (digits[whole] == ',' && g_ascii_isdigit(digits[whole + 1])))
        return (double)NAN;
    const double number = g_ascii_strtod(label, nullptr);
    return !isfinite(number) ? (double)NAN : has_minus_sign ? -number : number;
}

static const char *verdict_of_phrase(const char *phrase)
{
    const bool rejects = says(phrase, "reject|decline|unacceptable|do not resubmit");
    const bool accepts = says(phrase, "accept|publish");
    const bool denies = says(phrase, "not |cannot|can't|don't|won't|never|against|unable");
    if (says(phrase, "borderline|marginal|weak a|weak r|weakly|weak-|lean|conditional|findings"))
        return "CONDITIONAL";
    if (rejects)
        return accepts || says(phrase, "not reject|against reject") ? nullptr : "REJECT";
    if (says(phrase, "revis|resubmit|minor change|major change") &&
        !says(phrase, "without|no revis|no further"))
        return "CONDITIONAL";
    return accepts && !denies ? "ACCEPT" : nullptr;
}

const char *scale_verdict_of_words(const char *label)
{
    char lower[LABEL_SIZE];
    lower_into(lower, label);
    /* "7: Accept: reasons to accept outweigh those to reject" is named, and then explained. */
    char *name = first_letter(lower);
    char *end = name + strcspn(name, ":.;\n");
    const char *explanation = *end ? end + 1 : end;
    *end = '\0';
    const char *verdict = verdict_of_phrase(name);
    return verdict || says(name, "accept|reject") ? verdict : verdict_of_phrase(explanation);
}

const char *scale_verdict_at_venue(const char *venue, double rating)
{
    char lower[LABEL_SIZE];
    lower_into(lower, venue);
    const char *digits = strstr(lower, "20");
    const gint64 year = digits ? g_ascii_strtoll(digits, nullptr, 10) : 0;
    /* These set their own forms. */
    if (says(lower, "workshop|track|tiny|blog|dataset|competition"))
        return nullptr;
    for (size_t i = 0; i < G_N_ELEMENTS(venues); i++) {
        if (year >= venues[i].first_year && year <= venues[i].last_year &&
            g_str_has_prefix(lower, venues[i].name) && rating >= 0 && rating <= venues[i].highest)
            return rating >= venues[i].accept        ? "ACCEPT"
                   : rating >= venues[i].conditional ? "CONDITIONAL"
                                                     : "REJECT";
    }
    return nullptr;
}

const char *scale_confidence(const char *label)
{
    char lower[LABEL_SIZE];
    lower_into(lower, label);
    const char *words = first_letter(lower);
    const bool is_name = strlen(words) < sizeof "very high confidence";
    if (is_name && says(words, "low|none"))
        return "LOW";
    if (is_name && says(words, "medium|moderate"))
        return "MODERATE";
    if (is_name && says(words, "high|expert"))
        return "HIGH";
    const double number = scale_number(label);
    const char *slash = memchr(lower, '/', (size_t)(words - lower));
    const char *top = slash ? slash + 1 : g_str_has_prefix(words, "out of") ? words + 6 : "5";
    if (!(number >= 1 && number <= 5) || scale_number(top) != 5)
        return nullptr;
    return number < 3 ? "LOW" : number < 4 ? "MODERATE" : "HIGH";
}
