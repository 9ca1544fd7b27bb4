#include "phrase.h"

#include <string.h>

constexpr size_t ASIDE_LENGTH = 100;
constexpr size_t COURTESY_LENGTH = 160;

static bool starts_with_any(ReportText text, TextRange range, const char *const *prefixes)
{
    for (; *prefixes; prefixes++) {
        if (ascii_lower(text.bytes[range.start]) == **prefixes &&
            line_starts_with(text, range, *prefixes))
            return true;
    }
    return false;
}

bool phrase_is_among(ReportText text, TextRange range, const char *const *prefixes)
{
    for (; range.start < range.end; range.start++) {
        if ((range.start == 0 || !g_ascii_isalpha(text.bytes[range.start - 1])) &&
            starts_with_any(text, range, prefixes))
            return true;
    }
    return false;
}

static bool holds_digit(ReportText text, TextRange range)
{
    while (range.start < range.end && !g_ascii_isdigit(text.bytes[range.start]))
        range.start++;
    return range.start < range.end;
}

bool phrase_says_nothing(const char *bytes, size_t length)
{
    static const char *const denials[] = {"none",
                                          "n/a",
                                          "nothing",
                                          "not applicable",
                                          "nil",
                                          "no question",
                                          "no further",
                                          "no other",
                                          "no additional",
                                          "no major",
                                          "no minor",
                                          "no comment",
                                          "no obvious",
                                          "no specific",
                                          "no typo",
                                          "no weakness",
                                          "there is no question",
                                          "i have no ",
                                          "i do not have",
                                          "i don't have",
                                          "i do not see any",
                                          "i don't see any",
                                          "i did not find any",
                                          nullptr};
    static const char *const pointers[] = {"see ",      "refer",    "check ",  "address", "listed",
                                           "mentioned", "as above", "same as", "cf",      "respond",
                                           "answer",    "stated",   "find ",   nullptr};
    static const char *const elsewhere[] = {"weakness", "above",     "below",
                                            "question", "previous",  "comment",
                                            "w1",       "my review", nullptr};
    const ReportText text = {bytes, length};
    if (length > ASIDE_LENGTH)
        return false;
    const TextRange words = line_trim(text, (TextRange){0, length}, " \n-*_./()");
    return range_length(words) <= 3 ||
           (starts_with_any(text, words, denials) && !line_starts_with(text, words, "none of") &&
            range_length(words) < ASIDE_LENGTH / 2) ||
           (!memchr(bytes, '?', length) && phrase_is_among(text, words, elsewhere) &&
            phrase_is_among(text, words, pointers) &&
            (range_length(words) < ASIDE_LENGTH / 3 || !holds_digit(text, words)));
}

bool phrase_is_courtesy(ReportText text, TextRange words)
{
    static const char *const phrases[] = {
        "dear ",          "thank",     "sincerely", "yours ",    "best regards", "kind regards",
        "best wishes",    "regards",   "i hope ",   "good luck", "here are ",    "below are ",
        "i look forward", "great job", "good job",  "well done", nullptr};
    return range_length(words) <= COURTESY_LENGTH && starts_with_any(text, words, phrases);
}

bool phrase_retells_paper(ReportText text, TextRange words)
{
    static const char *const subjects[] = {
        "this paper", "the paper",       "this manuscript", "the manuscript", "this work",
        "this study", "this submission", "the submission",  "this article",   "the authors",
        "in this ",   "in the present",  "the present ",    nullptr};
    static const char *const verbs[] = {
        "propose", "present", "introduce", "describe", "studie",  "study ", "investigate", "report",
        "examine", "explore", "develop",   "consider", "address", "analy",  nullptr};
    const TextRange opening = {words.start, MIN(words.end, words.start + ASIDE_LENGTH / 2)};
    return starts_with_any(text, opening, subjects) && phrase_is_among(text, opening, verbs);
}
