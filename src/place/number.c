/* One number, from the way it is written to the way a key spells it. */
#include "private.h"

constexpr size_t DIGIT_LIMIT = 4;
constexpr int ROMAN_LIMIT = 39;
constexpr size_t PART_SIZE = 8;

static void append_text(Number *number, const char *text)
{
    g_strlcat(number->text, text, sizeof number->text);
}

static void append_byte(Number *number, char byte)
{
    append_text(number, (const char[]){byte, '\0'});
}

static void append_value(Number *number, int value)
{
    if (value >= 10)
        append_value(number, value / 10);
    append_byte(number, (char)('0' + value % 10));
}

static bool has_room(const Number *number)
{
    return strlen(number->text) + PART_SIZE < sizeof number->text;
}

/* Appends `before` and the digits at `at`, if there are some and not too many. */
static bool take_digits(const Scan *scan, size_t at, const char *before, Number *number)
{
    int value = 0;
    size_t count = 0;
    for (; count <= DIGIT_LIMIT && g_ascii_isdigit(scan_byte(scan, at + count)); count++)
        value = value * 10 + scan->text[at + count] - '0';
    if (count == 0 || count > DIGIT_LIMIT || !has_room(number))
        return false;
    append_text(number, before);
    append_value(number, value);
    number->words.end = at + count;
    return true;
}

static void take_dotted_parts(const Scan *scan, Number *number)
{
    while (scan_byte(scan, number->words.end) == '.' &&
           take_digits(scan, number->words.end + 1, ".", number))
        continue;
}

static int read_roman(const Scan *scan, size_t *at)
{
    static const char *const units[] = {"I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"};
    int value = 0;
    for (; value + 10 < ROMAN_LIMIT && scan_byte(scan, *at) == 'X'; ++*at)
        value += 10;
    for (int unit = G_N_ELEMENTS(units); unit > 0; unit--) {
        const size_t length = strlen(units[unit - 1]);
        if (*at + length <= scan->length && !memcmp(scan->text + *at, units[unit - 1], length)) {
            *at += length;
            return value + unit;
        }
    }
    return value;
}

static bool is_lone_letter(const Scan *scan, size_t at)
{
    const char next = scan_byte(scan, at + 1);
    return g_ascii_isalpha(scan_byte(scan, at)) && !g_ascii_isalpha(next);
}

static bool is_lone_capital(const Scan *scan, size_t at)
{
    return g_ascii_isupper(scan_byte(scan, at)) && is_lone_letter(scan, at);
}

/* The last part of "II-B2", "II.B.2" or "II B 2". */
static void take_subsubsection(const Scan *scan, Number *number)
{
    size_t at = number->words.end;
    if (scan_byte(scan, at) == ' ') {
        const bool stands_alone = scan->mode == LOCATOR_LABEL
                                      ? !g_ascii_isalnum(scan_byte(scan, at + 2))
                                      : scan_precedes(scan, at + 2, ".|,|;|)|and");
        if (!stands_alone || g_ascii_isdigit(scan_byte(scan, at + 3)))
            return;
    }
    scan_skip(scan, &at, ".|-| ");
    take_digits(scan, at, ".", number);
}

/* The letter of "II-B", "II.B", "II B" or "IIB". In "II-V" it ends a range instead. */
static void take_subsection(const Scan *scan, Number *number)
{
    size_t at = number->words.end;
    const bool spaced = scan_take(scan, &at, " |~|\u00A0|\u2009");
    if (!spaced)
        scan_skip(scan, &at, ".|" DASHES);
    const char letter = scan_byte(scan, at);
    if (!is_lone_capital(scan, at) || letter > 'P' || (spaced && !number->roman) ||
        (spaced && letter == 'I'))
        return;
    append_byte(number, '.');
    append_value(number, letter - 'A' + 1);
    number->words.end = at + 1;
    take_subsubsection(scan, number);
}

static bool take_roman(const Scan *scan, size_t at, Number *number)
{
    const size_t start = at;
    const int value = read_roman(scan, &at);
    const bool is_letter = at == start + 1 && number->kind == PLACE_APPENDIX;
    const bool is_series = at == start + 1 && g_ascii_isdigit(scan_byte(scan, at));
    if (value == 0 || is_letter || is_series || number->kind >= PLACE_REFERENCE)
        return false;
    append_value(number, value);
    number->roman = true;
    number->words.end = at;
    return true;
}

/* "S3", "A.3", "SI-2", "ED2", and a letter alone for the kinds that are lettered. */
static bool take_lettered(const Scan *scan, size_t at, Number *number)
{
    if (!g_ascii_isupper(scan_byte(scan, at)) || number->kind == PLACE_FOOTNOTE)
        return false;
    size_t end = at;
    if (scan_take(scan, &end, "si-|si|sm|s-|s.|s") && take_digits(scan, end, "S", number))
        return true;
    end = at;
    if (scan_take(scan, &end, "ed") && take_digits(scan, end, "ED", number))
        return true;
    if (!is_lone_letter(scan, at))
        return false;
    append_byte(number, scan->text[at]);
    number->words.end = at + 1;
    if (number->kind == PLACE_SECTION)
        number->kind = PLACE_APPENDIX;
    if (take_digits(scan, at + 1, "", number))
        return true;
    if (number->kind == PLACE_APPENDIX) {
        take_subsubsection(scan, number);
        return true;
    }
    end = at + 1;
    if (scan_take(scan, &end, ".|-") && take_digits(scan, end, ".", number))
        return true;
    return number->kind >= PLACE_THEOREM && number->kind <= PLACE_CONJECTURE;
}

static bool has_panels(PlaceKind kind)
{
    return kind == PLACE_FIGURE || kind == PLACE_TABLE;
}

/* The letter of "4b", "4(b)" or "4 (b)". A bracket stays open in "4(a,b)". */
static void take_panel(const Scan *scan, Number *number)
{
    size_t at = number->words.end;
    const bool bracketed = has_panels(number->kind) && scan_take(scan, &at, "(| (");
    if (!is_lone_letter(scan, at) || g_ascii_isdigit(scan_byte(scan, at + 1)))
        return;
    /* "Table In" and "Section It" have no panel. */
    if (!bracketed && !g_ascii_isdigit(scan->text[at - 1]) &&
        (number->kind != PLACE_TABLE || scan->text[at] > 'e'))
        return;
    size_t end = at + 1;
    if (bracketed && !scan_take(scan, &end, ")") && !scan_precedes(scan, end, ",|and|" DASHES))
        return;
    append_byte(number, g_ascii_tolower(scan->text[at]));
    number->words.end = end;
}

static bool ends_cleanly(const Scan *scan, size_t at)
{
    const char next = scan_byte(scan, at);
    return !g_ascii_isalnum(next) && next != '%' && next != '_' && !scan_take(scan, &at, "×");
}

bool number_read(const Scan *scan, size_t at, PlaceKind kind, Number *number)
{
    *number = (Number){.kind = kind, .words = {at, at}};
    const bool may_bracket = kind != PLACE_PAGE && kind != PLACE_APPENDIX;
    number->bracketed = may_bracket && scan_take(scan, &at,
                                                 kind == PLACE_REFERENCE  ? "["
                                                 : kind == PLACE_EQUATION ? "(|["
                                                                          : "(");
    if (!take_digits(scan, at, "", number) && !take_roman(scan, at, number) &&
        !take_lettered(scan, at, number))
        return false;
    if (kind < PLACE_REFERENCE) {
        if (number->kind == PLACE_SECTION && g_ascii_isdigit(number->text[0]))
            take_subsection(scan, number);
        take_dotted_parts(scan, number);
        take_panel(scan, number);
    }
    if (!ends_cleanly(scan, number->words.end))
        return false;
    /* An open bracket may hold a list or a range: "(3-5)", "[3, 5]". */
    return !number->bracketed || scan_take(scan, &number->words.end, ")|]") ||
           scan_precedes(scan, number->words.end, ",|'|′|" DASHES);
}

bool number_take_dash(const Scan *scan, Number *number)
{
    Number whole = *number;
    size_t at = number->words.end;
    const char last = scan_byte(scan, at - 1);
    if (number->kind >= PLACE_REFERENCE || strchr(number->text, '.') ||
        !scan_take(scan, &at, DASHES))
        return false;
    if (number->kind == PLACE_APPENDIX && g_ascii_isupper(last) && is_lone_capital(scan, at)) {
        append_byte(&whole, '.');
        append_value(&whole, scan->text[at] - 'A' + 1);
        whole.words.end = at + 1;
        take_subsubsection(scan, &whole);
    } else if (g_ascii_isalnum(last) && !g_ascii_islower(last) &&
               take_digits(scan, at, ".", &whole)) {
        /* "Figure 2-3D view" has no panel D. */
        if (!g_ascii_isupper(scan_byte(scan, whole.words.end)))
            take_panel(scan, &whole);
    } else {
        return false;
    }
    if (!ends_cleanly(scan, whole.words.end) ||
        (scan_byte(scan, whole.words.end) == '.' &&
         g_ascii_isdigit(scan_byte(scan, whole.words.end + 1))))
        return false;
    if (whole.bracketed)
        scan_skip(scan, &whole.words.end, ")|]");
    whole.dashed = true;
    *number = whole;
    return true;
}

/* The 3 of "IV.B.2-3". */
static bool follow_subsubsection(const Scan *scan, size_t at, Number *number)
{
    char *last = strrchr(number->text, '.');
    if (!number->roman || last == strchr(number->text, '.') || last[2] ||
        last[1] >= scan->text[at] || !scan_follows(scan, at, DASHES))
        return false;
    last[1] = scan->text[at];
    return true;
}

bool number_read_sibling(const Scan *scan, size_t at, const Number *before, Number *number)
{
    *number = *before;
    number->words.start = at;
    const bool bracketed = scan_take(scan, &at, "(");
    const char letter = scan_byte(scan, at);
    number->words.end = at + 1;
    if (!g_ascii_isalnum(letter) || !ends_cleanly(scan, at + 1))
        return false;
    if (g_ascii_isdigit(letter))
        return !bracketed && follow_subsubsection(scan, at, number);
    const bool is_open = bracketed || g_ascii_isalpha(scan_byte(scan, before->words.end - 1));
    if (bracketed || (is_open && scan_byte(scan, before->words.end - 2) == '('))
        scan_skip(scan, &number->words.end, ")");
    char *last = number->text + strlen(number->text) - 1;
    if (g_ascii_islower(*last)) {
        /* Panels run on from one another, which "Fig. 2a, p. 3" does not. */
        const int step = g_ascii_tolower(letter) - *last;
        *last = g_ascii_tolower(letter);
        return step > 0 && *last < 'p' && !scan_precedes(scan, at + 1, "=|.g.|.e.") &&
               (*last != 'l' || scan_byte(scan, at + 1) != '.');
    }
    char *dot = strchr(number->text, '.');
    if (before->kind != PLACE_SECTION || !before->roman || !dot || letter < 'B' || letter > 'H')
        return false;
    dot[1] = '\0';
    append_value(number, letter - 'A' + 1);
    return true;
}
