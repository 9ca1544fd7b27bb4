#include "line.h"

#include "topic.h"

#include <string.h>

#define NO_BREAK_SPACE "\xC2\xA0"

constexpr int TAB_WIDTH = 4;
constexpr int INDENT_LIMIT = 1000;

static bool is_one_of(char character, const char *characters)
{
    while (*characters && *characters != character)
        characters++;
    return *characters;
}

TextRange line_trim(ReportText text, TextRange range, const char *characters)
{
    while (range.start < range.end && is_one_of(text.bytes[range.start], characters))
        range.start++;
    while (range.end > range.start && is_one_of(text.bytes[range.end - 1], characters))
        range.end--;
    return range;
}

bool line_starts_with(ReportText text, TextRange range, const char *prefix)
{
    return range_length(range) >= strlen(prefix) &&
           g_ascii_strncasecmp(text.bytes + range.start, prefix, strlen(prefix)) == 0;
}

static size_t skip_spaces(ReportText text, size_t at, size_t end)
{
    for (; at < end; at++) {
        if (text.bytes[at] == *NO_BREAK_SPACE &&
            line_starts_with(text, (TextRange){at, end}, NO_BREAK_SPACE))
            at++;
        else if (!g_ascii_isspace(text.bytes[at]))
            break;
    }
    return at;
}

ReportLine line_at(ReportText text, size_t start)
{
    const char *newline = memchr(text.bytes + start, '\n', text.length - start);
    size_t end = newline ? (size_t)(newline - text.bytes) : text.length;
    ReportLine line = {.start = start, .next = end + (newline != nullptr)};
    const size_t first = skip_spaces(text, start, end);
    for (size_t at = start; at < first && line.indent < INDENT_LIMIT; at++)
        line.indent += text.bytes[at] == '\t' ? TAB_WIDTH : text.bytes[at] != *NO_BREAK_SPACE;
    while (end > first && g_ascii_isspace(text.bytes[end - 1]))
        end--;
    line.words = (TextRange){first, end};
    return line;
}

bool line_is_blank(const ReportLine *line)
{
    return line->words.start == line->words.end;
}

bool line_is_rule(ReportText text, const ReportLine *line)
{
    const char *start = text.bytes + line->words.start;
    const size_t length = range_length(line->words);
    if (length < 3 || g_ascii_isalnum(*start))
        return false;
    return strspn(start, "-=_*~#+ ") >= length ||
           (length == strlen("&nbsp;") && g_str_has_prefix(start, "&nbsp;")) ||
           (g_str_has_prefix(start, "<!--") && memcmp(start + length - 3, "-->", 3) == 0);
}

char line_ending(ReportText text, TextRange words)
{
    while (words.end > words.start && is_one_of(text.bytes[words.end - 1], "*_\"')"))
        words.end--;
    return words.end > words.start ? text.bytes[words.end - 1] : '\0';
}

static size_t bullet_length(const char *at)
{
    static const char *const bullets[] = {"•", "·", "●", "◦", "▪", "‣", "–", "—", "(+)", "(-)"};
    if (is_one_of(*at, "-+*"))
        return g_ascii_isspace(at[1]) || (*at == '-' && g_ascii_isupper(at[1]));
    for (size_t i = 0; i < G_N_ELEMENTS(bullets) && !g_ascii_isalnum(*at); i++) {
        if (g_str_has_prefix(at, bullets[i]))
            return strlen(bullets[i]);
    }
    return 0;
}

/* Reads "3", "W3", "Comment #3" or "2.1", and returns its end; `at` where there is none. */
static const char *read_number(const char *at, ListMarker *marker)
{
    const char *digits = at;
    while (g_ascii_isalpha(*digits) && digits - at < (int)sizeof "suggestion")
        digits++;
    const size_t letters = (size_t)(digits - at);
    if (letters)
        digits += (*digits == ' ' && letters > 1) || *digits == '-' ||
                  (*digits == '.' && letters == 1 && g_ascii_isupper(*at));
    digits += *digits == '#';
    size_t count = strspn(digits, "0123456789");
    if (count == 0 || count > 3)
        return at;
    const uint32_t kinds = SENSE_COMMENT | SENSE_WEAKNESS | SENSE_QUESTION | SENSE_STRENGTH |
                           SENSE_MAJOR | SENSE_MINOR;
    const uint32_t senses = letters > 1 ? topic_senses(at, letters) : 0;
    if (letters == 1 ? !is_one_of(*at, "WQSCDMRIONTAB") : letters && !(senses & kinds))
        return at;
    marker->letter = senses & (SENSE_QUESTION | SENSE_MINOR) ? 'Q'
                     : letters                               ? g_ascii_toupper(*at)
                                                             : '\0';
    if (digits[count] == '.' && g_ascii_isdigit(digits[count + 1]) &&
        (letters || is_one_of(digits[count + 2], ".)"))) {
        digits += count + 1;
        count = 1;
        marker->style = '.';
    }
    marker->number = MAX((int)g_ascii_strtoll(digits, nullptr, 10), 1);
    return digits + count;
}

/* "b" or "iv", which must not be an initial or the start of "e.g.". */
static const char *read_letter(const char *at, ListMarker *marker)
{
    const size_t length = MAX(strspn(at, "ivx"), g_ascii_isalpha(*at) ? 1U : 0U);
    if (length == 0 || length > 4 ||
        !is_one_of(at[length], g_ascii_islower(*at) && *at != 'p' ? ".)" : ")") ||
        !is_one_of(at[length + 1], " \t*"))
        return at;
    marker->number = g_ascii_tolower(*at) - 'a' + 1;
    marker->style = g_ascii_islower(*at) ? 'a' : 'A';
    return at + length;
}

ListMarker line_marker(ReportText text, TextRange words)
{
    const ListMarker none = {.range = {words.start, words.start}};
    const char *at = text.bytes + words.start;
    ListMarker marker = none;
    if (bullet_length(at)) {
        marker.style = (guchar)at[*at == '('];
        at += bullet_length(at);
    } else {
        at += MIN(strspn(at, "*_"), 3);
        marker.range.start = (size_t)(at - text.bytes);
        marker.bracket = is_one_of(*at, "([") ? *at++ : '\0';
        const char *end = read_number(at, &marker);
        end = end == at ? read_letter(at, &marker) : end;
        const size_t closing =
            MIN(strspn(end, marker.letter || marker.bracket ? ".):]" : ".):/"), 2);
        const char after = end[closing];
        const bool is_set_off =
            closing ? !g_ascii_isdigit(after) && after != ',' && after != ')'
                    : marker.letter && is_one_of(after, " *") && !g_ascii_islower(end[1]);
        if (end == at || !is_set_off ||
            (marker.bracket && !memchr(end, marker.bracket == '(' ? ')' : ']', closing)))
            return none;
        marker.style = marker.style << 24 | (unsigned)marker.letter << 16 |
                       (unsigned)marker.bracket << 8 | (marker.letter ? 1U : (guchar)*end);
        at = end + closing;
        marker.style ^=
            marker.range.start > words.start ? (unsigned)DRESS_BOLD << MARKER_DRESS_SHIFT : 0;
        /* Emphasis around the marker alone goes with it. */
        if (marker.range.start > words.start && is_one_of(*at, "*_")) {
            marker.range.start = words.start;
            at += strspn(at, "*_:.");
        }
    }
    marker.range.end = skip_spaces(text, MIN((size_t)(at - text.bytes), words.end), words.end);
    return marker;
}

static bool is_in_capitals(ReportText text, TextRange words)
{
    size_t capitals = 0;
    for (size_t at = words.start; at < words.end; at++) {
        if (g_ascii_islower(text.bytes[at]) || text.bytes[at] == '$')
            return false;
        capitals += g_ascii_isupper(text.bytes[at]);
    }
    return capitals >= 4 && 2 * capitals > range_length(words);
}

Dress line_undress(ReportText text, TextRange *words)
{
    const char *start = text.bytes + words->start;
    const size_t length = range_length(*words);
    const size_t hashes = strspn(start, "#");
    if (length == 0 || length > 2 * TOPIC_LENGTH_LIMIT)
        return DRESS_NONE;
    const TextRange inner = line_trim(text, *words, "*_: ");
    Dress dress = DRESS_NONE;
    if (hashes && hashes <= 6 && (start[hashes] == ' ' || g_ascii_isupper(start[hashes])))
        dress = (Dress)(DRESS_HASHES + hashes - 1);
    else if (strspn(start, "=-+~") >= 3 ||
             (strspn(start, "*#") >= 3 && start[strspn(start, "*#")] == ' '))
        dress = DRESS_FRAMED;
    else if (is_one_of(*start, "*_") && start[1] != ' ' &&
             text.bytes[inner.end + strspn(text.bytes + inner.end, ": ")] == *start &&
             inner.end < words->end && !memchr(text.bytes + inner.start, '*', range_length(inner)))
        dress = DRESS_BOLD;
    else if (is_in_capitals(text, *words))
        dress = DRESS_CAPITALS;
    if (dress)
        *words = line_trim(text, *words, dress == DRESS_FRAMED ? "=-+~*#: " : "#*_: ");
    return dress;
}

bool line_split_label(ReportText text, TextRange words, TextRange *name, TextRange *value)
{
    const char *start = text.bytes + words.start;
    const size_t reach = MIN(range_length(words), TOPIC_LENGTH_LIMIT);
    const char *colon = memchr(start, ':', reach);
    const char *end =
        reach > 4 && g_str_has_prefix(start, "**") ? memchr(start + 2, '*', reach - 2) : nullptr;
    end = end && (!colon || end < colon) ? end : colon;
    if (!end || end == start || end[1] == '/')
        return false;
    const size_t at = (size_t)(end - text.bytes);
    const size_t closing = *start == '*' ? strspn(end, ":*") : 1;
    *name = line_trim(text, (TextRange){words.start, at}, "*_#. ");
    *value = (TextRange){skip_spaces(text, MIN(at + closing, words.end), words.end), words.end};
    return range_length(*name) > 0;
}
