/* Telling formulae from prose. A search for a closing delimiter stops at the next opening one of
 * its kind, so no byte is read more than a few times. */
#include "refdesk/maths/maths.h"

#include "commands.h"

#include <string.h>

static bool stands_at(const char *text, size_t length, size_t at, const char *part)
{
    const size_t size = strlen(part);
    return size <= length - at && memcmp(text + at, part, size) == 0;
}

/* A formula never runs past the end of its paragraph. */
static bool close_formula(const char *text, size_t length, size_t start, const char *opening,
                          const char *closing, Formula *formula)
{
    const size_t first = start + strlen(opening);
    for (size_t at = first; at < length; at++) {
        if (text[at] != '$' && text[at] != '\\' && text[at] != '\n')
            continue;
        if (stands_at(text, length, at, closing)) {
            *formula = (Formula){.whole = {start, at + strlen(closing)}, .source = {first, at}};
            return at > first;
        }
        if (stands_at(text, length, at, opening) || stands_at(text, length, at, "\n\n"))
            return false;
        at += text[at] == '\\';
    }
    return false;
}

static bool holds_any(const char *text, TextRange range, const char *bytes)
{
    for (; *bytes; bytes++) {
        if (memchr(text + range.start, *bytes, range.end - range.start))
            return true;
    }
    return false;
}

/* Whether a word stands between spaces, as in "5 and 6". */
static bool holds_word(const char *text, TextRange range)
{
    size_t letters = 0;
    for (size_t at = range.start; at < range.end; at++) {
        if (text[at] == ' ' && letters >= 2)
            return true;
        letters = g_ascii_isalpha(text[at]) ? letters + 1 : 0;
    }
    return false;
}

/* Two dollar signs may as well belong to two prices or two shell variables. */
static bool reads_as_maths(const char *text, size_t length, const Formula *formula)
{
    const char first = text[formula->source.start];
    const char last = text[formula->source.end - 1];
    const char next = formula->whole.end < length ? text[formula->whole.end] : ' ';
    const bool has_macro = holds_any(text, formula->source, "\\");
    if (g_ascii_isspace(first) || g_ascii_isspace(last))
        return g_ascii_isspace(first) && g_ascii_isspace(last) && !g_ascii_isalnum(next) &&
               holds_any(text, formula->source, "\\^_=");
    if (has_macro)
        return true;
    if (g_ascii_isdigit(next))
        return formula->source.end - formula->source.start == 1 && strchr("<>+-=~", first);
    if (g_ascii_isalpha(next) && strchr("(/:,;-", last))
        return false;
    return !g_ascii_isdigit(first) || !holds_word(text, formula->source);
}

static bool formula_at(const char *text, size_t length, size_t at, Formula *formula)
{
    if (stands_at(text, length, at, "\\("))
        return close_formula(text, length, at, "\\(", "\\)", formula);
    if (stands_at(text, length, at, "\\["))
        return close_formula(text, length, at, "\\[", "\\]", formula);
    if (stands_at(text, length, at, "$$"))
        return close_formula(text, length, at, "$$", "$$", formula) &&
               (holds_any(text, formula->source, "\\^_=") || !holds_word(text, formula->source));
    return text[at] == '$' && close_formula(text, length, at, "$", "$", formula) &&
           reads_as_maths(text, length, formula);
}

static bool command_at(const char *text, size_t length, size_t at, Formula *formula)
{
    const TextRange whole = {at, at + text_command_length(text, length, at)};
    *formula = (Formula){.whole = whole, .source = whole, .is_text = true};
    return whole.end > at;
}

/* The next dollar sign or backslash, or `length`. Searching in stretches keeps it linear. */
static size_t find_sign(const char *text, size_t length, size_t at)
{
    constexpr size_t STRETCH = 256;
    for (; at < length; at += STRETCH) {
        const size_t size = MIN(length - at, STRETCH);
        const char *dollar = memchr(text + at, '$', size);
        const char *backslash =
            memchr(text + at, '\\', dollar ? (size_t)(dollar - text) - at : size);
        if (dollar || backslash)
            return (size_t)((backslash ? backslash : dollar) - text);
    }
    return length;
}

bool maths_find(const char *text, size_t length, size_t from, Formula *formula)
{
    for (size_t at = from; (at = find_sign(text, length, at)) < length; at++) {
        const bool is_braced = at > from && text[at - 1] == '{';
        if (formula_at(text, length, at, formula) ||
            (is_braced && command_at(text, length, at - 1, formula)) ||
            command_at(text, length, at, formula))
            return true;
        at += text[at] == '\\' || stands_at(text, length, at, "$$");
    }
    return false;
}

void maths_append_prose(GString *out, const char *text, size_t length)
{
    size_t at = 0;
    for (Formula formula; maths_find(text, length, at, &formula); at = formula.whole.end) {
        g_string_append_len(out, text + at, (gssize)(formula.whole.start - at));
        maths_append(out, text + formula.source.start, formula.source.end - formula.source.start);
    }
    g_string_append_len(out, text + at, (gssize)(length - at));
}
