/* The text of a line. A formula is written flat: "x²", "w^(t+1)", "(a + b)/2". */
#include "pdf.h"

typedef enum { LEVEL_MAIN, LEVEL_UPPER, LEVEL_LOWER, LEVEL_NUMERATOR, LEVEL_DENOMINATOR } Level;

typedef struct {
    const Line *line;
    GString *text;
    FontSpan *next;
    const FontSpan *end;
    int right;       /* of what is written so far */
    gunichar accent; /* that waits for its letter */
} LineComposer;

/* TeX draws an accent before its letter, and Unicode wants it after. */
static gunichar combining_form(gunichar accent)
{
    static const gunichar pairs[][2] = {{0xB4, 0x301},  {0xA8, 0x308},  {0x2C6, 0x302},
                                        {0x2DC, 0x303}, {0xAF, 0x304},  {0x2C7, 0x30C},
                                        {0x2D9, 0x307}, {0x2D8, 0x306}, {0x338, 0x338}};
    for (size_t i = 0; accent >= 0xA8 && i < G_N_ELEMENTS(pairs); i++) {
        if (pairs[i][0] == accent)
            return pairs[i][1];
    }
    return 0;
}

static void append_characters(GString *text, const char *at, gunichar *accent)
{
    for (; *at; at = text_next(at)) {
        const gunichar character = *at & 0x80 ? g_utf8_get_char(at) : (gunichar)*at;
        const gunichar combining = combining_form(character);
        if (combining) {
            *accent = combining;
        } else if (character == ' ') {
            if (!*accent && text->len > 0 && !strchr(" \t", text->str[text->len - 1]))
                g_string_append_c(text, ' ');
        } else {
            g_string_append_unichar(text, *accent && character == 0x131 ? 'i' : character);
            if (*accent)
                g_string_append_unichar(text, *accent);
            *accent = 0;
        }
    }
}

static void append_gap(GString *text, int gap, int size)
{
    if (text->len == 0 || gap * 100 < size * 13)
        return;
    if (strchr(" \t", text->str[text->len - 1]))
        g_string_truncate(text, text->len - 1);
    g_string_append_c(text, gap * 100 > size * 110 ? '\t' : ' ');
}

static void take_span(LineComposer *composer)
{
    FontSpan *span = composer->next++;
    GString *text = composer->text;
    span->offset = text->len;
    /* A tall bracket is built of pieces, one above another. */
    const bool is_piece = span_is_large_symbol(span) && text->len > 0 &&
                          ABS(span->left - span[-1].left) < 2 && span_is_large_symbol(span - 1);
    if (!is_piece)
        append_characters(text, span->text, &composer->accent);
    composer->right = MAX(composer->right, span->right);
}

static void take_gap(const LineComposer *composer)
{
    append_gap(composer->text, composer->next->left - composer->right, composer->line->size);
}

static Level level_of(const LineComposer *composer, const FontSpan *span, int base)
{
    if (span == composer->end || span_is_large_symbol(span))
        return LEVEL_MAIN;
    const int below = span_drop(span, composer->line, base);
    if (count_words(span->text) > 2 && ABS(below) < 55)
        return LEVEL_MAIN;
    if (span_is_smaller(span, composer->line))
        return below < -18 ? LEVEL_UPPER : below > 7 ? LEVEL_LOWER : LEVEL_MAIN;
    return below < -40 ? LEVEL_NUMERATOR : below > 45 ? LEVEL_DENOMINATOR : LEVEL_MAIN;
}

/* Where the script that starts at `span` ends. Its own scripts are part of it. */
static const FontSpan *script_end(const LineComposer *composer, const FontSpan *span, int base)
{
    const Level level = level_of(composer, span, base);
    const FontSpan *end = span + 1;
    while (end < composer->end && end->left - end[-1].right < composer->line->size / 2 &&
           (level_of(composer, end, base) == level ||
            (end->font.size < span->font.size - 1 && end->left >= end[-1].left &&
             !span_is_large_symbol(end))))
        end++;
    return end;
}

/* Removes the text from `start` on and returns it. The caller frees it. */
static char *cut_from(GString *text, size_t start)
{
    char *body = g_strstrip(g_strdup(text->str + start));
    g_string_truncate(text, start);
    return body;
}

static bool is_one_term(const char *body)
{
    if (*body == '(' && strchr(body, ')') == body + strlen(body) - 1)
        return true;
    for (const char *at = body; *at; at = text_next(at)) {
        const gunichar character = g_utf8_get_char(at);
        if (g_utf8_strchr(" +-=,/<>|−∈×·≤≥∼→⊗", -1, character))
            return false;
    }
    return true;
}

static void append_script(GString *text, const char *body, Level level)
{
    static const char *const digits[][10] = {
        [LEVEL_UPPER] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"},
        [LEVEL_LOWER] = {"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"}};
    const gunichar first = g_utf8_get_char(body);
    const bool is_single = !first || !*text_next(body);
    if (!body[strspn(body, G_CSET_DIGITS)]) {
        for (; *body; body++)
            g_string_append(text, digits[level][*body - '0']);
    } else if (is_single && level == LEVEL_UPPER && !g_unichar_isalnum(first)) {
        g_string_append(text, body);
    } else {
        g_string_append_printf(
            text, is_single || (is_one_term(body) && !strpbrk(body, "^_")) ? "%c%s" : "%c(%s)",
            level == LEVEL_UPPER ? '^' : '_', body);
    }
}

/* True where a letter, a digit or a bracket comes next, and so would read as part of what is being
 * written. */
static bool is_factor_next(const LineComposer *composer)
{
    const FontSpan *next = composer->next;
    if (next == composer->end || next->left - composer->right > composer->line->size / 5)
        return false;
    return span_is_large_symbol(next)
               ? strcmp(next->text, "¦") != 0
               : *next->text == '(' || g_unichar_isalnum(g_utf8_get_char(next->text));
}

/* Follows a script, as "w_k h" is not "w_kh". */
static void part_from_factor(const LineComposer *composer)
{
    GString *text = composer->text;
    if (text->len > 0 && is_factor_next(composer) && *composer->next->text != '(' &&
        g_unichar_isalpha(g_utf8_get_char(g_utf8_prev_char(text->str + text->len))))
        g_string_append_c(text, ' ');
}

static Level inner_level(const FontSpan *script, const FontSpan *span)
{
    if (span->font.size >= script->font.size - 1 || ABS(span->base - script->base) < 2)
        return LEVEL_MAIN;
    return span->base < script->base ? LEVEL_UPPER : LEVEL_LOWER;
}

/* Takes the spans of a script up to `end` and returns their text, which the caller frees. A
 * script may have scripts of its own. */
static char *take_apart(LineComposer *composer, const FontSpan *end)
{
    GString *text = composer->text;
    const size_t start = text->len;
    const FontSpan *first = composer->next;
    while (composer->next < end) {
        const size_t from = text->len;
        const Level level = inner_level(first, composer->next);
        while (composer->next < end && inner_level(first, composer->next) == level) {
            take_span(composer);
            composer->next[-1].offset = start;
        }
        if (level == LEVEL_MAIN)
            continue;
        g_autofree char *inner = cut_from(text, from);
        append_script(text, inner, level);
        if (composer->next < end)
            part_from_factor(composer);
    }
    return cut_from(text, start);
}

static void append_fraction(const LineComposer *composer, const char *upper, const char *lower)
{
    GString *text = composer->text;
    const bool is_bracketed = is_factor_next(composer);
    g_string_append(text, is_bracketed ? "(" : "");
    g_string_append_printf(text, is_one_term(upper) ? "%s/" : "(%s)/", upper);
    g_string_append_printf(text, is_one_term(lower) ? "%s" : "(%s)", lower);
    g_string_append(text, is_bracketed ? ")" : "");
}

/* Small type above and below is a fraction where one is centred on the other and neither
 * touches what comes before. Above a large symbol it is a limit. */
static void take_script(LineComposer *composer, int base)
{
    const FontSpan *span = composer->next;
    const Level level = level_of(composer, span, base);
    const FontSpan *end = script_end(composer, span, base);
    const int size = composer->line->size;
    const bool is_over = level == LEVEL_UPPER && end < composer->end && end->left < end[-1].right;
    const bool is_limit = is_over && span_is_large_symbol(end);
    const FontSpan *lower_end = is_over && level_of(composer, end, base) == LEVEL_LOWER
                                    ? script_end(composer, end, base)
                                    : nullptr;
    const bool is_fraction =
        lower_end &&
        (composer->text->len == 0 || MIN(span->left, end->left) - composer->right > size / 14) &&
        ABS(span->left + end[-1].right - end->left - lower_end[-1].right) < size / 6;
    if (is_limit || is_fraction || span->left - composer->right > size / 3)
        take_gap(composer);
    g_autofree char *body = take_apart(composer, end);
    if (is_fraction) {
        g_autofree char *lower = take_apart(composer, lower_end);
        append_fraction(composer, body, lower);
        return;
    }
    if (is_limit)
        take_span(composer);
    append_script(composer->text, body, level);
}

/* Takes a span with its scripts. */
static void take_term(LineComposer *composer)
{
    const FontSpan *span = composer->next;
    const int base = span_is_large_symbol(span) ? composer->line->base : span->base;
    take_span(composer);
    for (Level level;
         (level = level_of(composer, composer->next, base)) == LEVEL_UPPER || level == LEVEL_LOWER;)
        take_script(composer, base);
    if (composer->next > span + 1)
        part_from_factor(composer);
}

static char *take_fraction_part(LineComposer *composer, Level level)
{
    const size_t start = composer->text->len;
    FontSpan *first = composer->next;
    const int covered = composer->right - 2;
    while (composer->next < composer->end) {
        /* A root sign or an accent stands at a height of its own, so position counts too. */
        const FontSpan *span = composer->next;
        const bool is_level = level_of(composer, span, composer->line->base) == level;
        if (level == LEVEL_NUMERATOR
                ? !is_level ||
                      (span > first && span->left < span[-1].left - composer->line->size / 4)
                : !is_level && span->left >= covered)
            break;
        if (composer->next > first)
            append_gap(composer->text,
                       MIN(composer->next->left - composer->next[-1].right, composer->line->size),
                       composer->line->size);
        take_term(composer);
    }
    for (FontSpan *span = first; span < composer->next; span++)
        span->offset = start;
    return cut_from(composer->text, start);
}

static void take_fraction(LineComposer *composer)
{
    g_autofree char *upper = take_fraction_part(composer, LEVEL_NUMERATOR);
    g_autofree char *lower = take_fraction_part(composer, LEVEL_DENOMINATOR);
    if (*lower)
        append_fraction(composer, upper, lower);
    else
        g_string_append(composer->text, upper);
}

void pdf_compose(Layout *layout, Line *line, GString *text)
{
    FontSpan *first = layout_span(layout, line->first_span);
    LineComposer composer = {line, text, first, first + line->spans, line->left, 0};
    while (composer.next < composer.end) {
        const Level level = level_of(&composer, composer.next, line->base);
        if (level == LEVEL_UPPER || level == LEVEL_LOWER) {
            take_script(&composer, line->base);
            continue;
        }
        take_gap(&composer);
        if (level == LEVEL_NUMERATOR)
            take_fraction(&composer);
        else
            take_term(&composer);
    }
    line->text = g_string_chunk_insert(layout->strings, g_strchomp(text->str));
    const size_t length = strlen(line->text);
    for (FontSpan *span = first; span < composer.end; span++)
        span->offset = MIN(span->offset, length);
}
