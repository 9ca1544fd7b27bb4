/* The numbers that a submission prints beside its lines. */
#include "private.h"

#include "refdesk/place/clue.h"

constexpr size_t LINE_DIGITS = 5;
/* No algorithm or table has a later line. */
constexpr int STEP_LIMIT = 60;
constexpr size_t STEP_REACH = 80;

static bool take_number(const Scan *scan, size_t *at, int *value)
{
    size_t end = *at;
    for (*value = 0; g_ascii_isdigit(scan_byte(scan, end)) && end - *at < LINE_DIGITS; end++)
        *value = *value * 10 + scan->text[end] - '0';
    const char next = scan_byte(scan, end);
    if (*value == 0 || g_ascii_isalnum(next) || next == '%' ||
        (next == '.' && g_ascii_isdigit(scan_byte(scan, end + 1))))
        return false;
    *at = end;
    return true;
}

/* "112", "112-117", "112 to L117", "112-7". */
static bool take_range(const Scan *scan, size_t at, LineRef *line)
{
    if (!take_number(scan, &at, &line->first))
        return false;
    line->last = line->first;
    line->words.end = at;
    at = scan_skip_spaces(scan, at);
    if (!scan_take(scan, &at, DASHES "|to|through") && scan_byte(scan, at - 1) != '~')
        return true;
    at = scan_skip_spaces(scan, at);
    scan_skip(scan, &at, "line |l");
    int last = 0;
    if (!take_number(scan, &at, &last))
        return true;
    int unit = 10;
    while (unit <= last)
        unit *= 10;
    line->last = MAX(line->first, last < line->first ? line->first / unit * unit + last : last);
    line->words.end = at;
    return true;
}

static bool counts_steps(const Scan *scan, const LineRef *line)
{
    if (scan_precedes(scan, line->words.end, "of code|of the code"))
        return true;
    if (line->first > STEP_LIMIT)
        return false;
    size_t at = line->words.start;
    while (at > 0 && line->words.start - at < STEP_REACH && scan->text[at - 1] != '\n')
        at--;
    for (; at < line->words.end + STEP_REACH / 4; at++) {
        if (at >= line->words.end && strchr("\n:\"", scan_byte(scan, at)))
            break;
        size_t end = at;
        if (!g_ascii_isalpha(scan_byte(scan, at - 1)) &&
            scan_take(scan, &end,
                      "algorithm|alg|algo|pseudocode|pseudo-code|listing|table|paragraph|para|"
                      "abstract|caption|proof|equation"))
            return true;
    }
    return false;
}

/* "L2" is a norm and "L10" may be a layer, unless a page comes first or a colon follows. */
static bool is_terse_line(const Scan *scan, const LineRef *line)
{
    size_t before = line->words.start;
    scan_skip_back(scan, &before, " ");
    scan_skip_back(scan, &before, ",|/|:");
    if (g_ascii_isdigit(scan_byte(scan, before - 1)) && before < line->words.start) {
        while (g_ascii_isdigit(scan_byte(scan, before - 1)))
            before--;
        if (scan_follows(scan, before, "p|p.|pg|pg.|page"))
            return true;
    }
    return (line->first >= 10 || line->last > 3 || scan_byte(scan, line->words.end) == ':') &&
           !scan_take_back(scan, &(size_t){line->words.start}, "-|_|\\");
}

/* Returns where the scan goes on. */
static size_t read_lines(const Scan *scan, size_t start, GArray *lines)
{
    size_t at = start;
    if (!scan_take(scan, &at, "lines|line|lns|ln|ll|l"))
        return start + 1;
    const bool is_terse = at == start + 1 && scan_byte(scan, at) != '.';
    const bool is_plural = at > start + 1 && strchr("sl", g_ascii_tolower(scan->text[at - 1]));
    scan_skip(scan, &at, at - start > strlen("lns") ? " numbers| number| no.|:" : ".");
    at = scan_skip_spaces(scan, at);
    scan_skip(scan, &at, "#");
    LineRef line = {.words.start = start};
    if (!take_range(scan, at, &line) || (is_terse && !is_terse_line(scan, &line)) ||
        scan_follows(scan, start, "cell|base|on-|off-") || counts_steps(scan, &line))
        return start + 1;
    for (LineRef next = line;; line = next) {
        g_array_append_val(lines, line);
        at = line.words.end;
        if (!scan_take(scan, &at, ", and |, | and | & |,|/"))
            break;
        next.words.start = at;
        if (!take_range(scan, at, &next) || (!is_plural && next.first <= MAX(line.last, 9)))
            break;
    }
    return line.words.end;
}

void clue_scan_lines(const char *text, size_t length, GArray *lines)
{
    const Scan scan = {.text = text, .length = length};
    for (size_t at = 0; at < length;) {
        const bool may_start =
            g_ascii_tolower(text[at]) == 'l' && !g_ascii_isalpha(scan_byte(&scan, at - 1));
        at = may_start ? read_lines(&scan, at, lines) : at + 1;
    }
}
