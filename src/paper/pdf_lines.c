/* Spans into lines. A formula is made flat: scripts and fractions stay on its main line. */
#include "layout.h"

enum { SPANS_PER_LINE = 400 };

static bool is_large_symbol(const Span *span)
{
    return span->font.style & STYLE_LARGE_SYMBOL;
}

static bool is_smaller(const Span *span, const Line *line)
{
    return span->font.size * 100 < line->size * 87;
}

/* How far below the line's base a span stands, in hundredths of the line's size. */
static int drop(const Span *span, const Line *line)
{
    return (span->base - line->base) * 100 / line->size;
}

static bool is_numerator(const Span *span, const Line *line)
{
    return !is_large_symbol(span) && drop(span, line) < -35;
}

static bool is_denominator(const Span *span, const Line *line)
{
    return !is_large_symbol(span) && !is_smaller(span, line) && drop(span, line) > 45;
}

static bool goes_on(const Line *line, const Span *last, const Span *span, bool has_base)
{
    const int size = MAX(line->size, span->font.size);
    const int below = (span->base - line->base) * 100 / size;
    const int gap = span->left - line->right;
    if (line->spans >= SPANS_PER_LINE || ABS(below) > 250 || span->right < line->left - size)
        return false;
    if (ABS(below) <= 45)
        return span->font.size < 2 * line->size || gap < size;
    const bool is_maths = line->has_maths || (span->font.style & STYLE_MATHS);
    if (!is_maths || gap > 3 * size)
        return false;
    if (gap > -size / 2)
        return ABS(below) < 110 || !has_base || is_large_symbol(span) || is_smaller(span, line);
    if (span->left < last->left - 14 * size || count_words(span->text) > 2)
        return false;
    if (is_large_symbol(span) || is_smaller(span, line))
        return ABS(below) < 190 && span->left > last->left - 4 * size;
    /* Back under a numerator, or on along a denominator. */
    return below < 110 && (is_numerator(last, line) || is_denominator(last, line) ||
                           is_large_symbol(last) || below < 0 || span->left >= last->right);
}

/* The line takes its size and base from its longest stretch of text in the largest type. */
static guint gather(const Layout *layout, Line *line)
{
    const Span *first = layout_span(layout, line->first_span);
    const Span *main = NULL;
    for (const Span *span = first; line->first_span + line->spans < layout->spans->len; span++) {
        if (span > first && !goes_on(line, span - 1, span, main != NULL))
            break;
        line->spans++;
        line->left = MIN(line->left, span->left);
        line->right = MAX(line->right, span->right);
        line->has_maths |= (span->font.style & STYLE_MATHS) != 0;
        line->words += span->font.style & STYLE_MATHS ? 0 : count_words(span->text);
        const bool is_level = main && sizes_match(span->font.size, line->size);
        const bool is_relation = *span->text == '=' && is_level;
        const bool is_wider = main && span->right - span->left > 3 * (main->right - main->left) &&
                              count_words(span->text) > 1;
        if (!is_large_symbol(span) &&
            (!main || is_relation || is_wider ||
             (!is_level && span->font.size > line->size && strlen(main->text) < 8))) {
            main = span;
            line->size = span->font.size;
            line->base = span->base;
        }
    }
    return line->spans;
}

typedef enum { SCRIPT_NONE, SCRIPT_UPPER, SCRIPT_LOWER } Script;

static Script script_of(const Span *span, const Line *line, int base)
{
    const int below = (span->base - base) * 100 / line->size;
    if (!is_smaller(span, line) || is_large_symbol(span) || count_words(span->text) > 2)
        return SCRIPT_NONE;
    return below < -18 ? SCRIPT_UPPER : below > 7 ? SCRIPT_LOWER : SCRIPT_NONE;
}

/* Rewrites the text from `start` on as a script: "²", "_k", "^(t+1)". */
static void close_script(GString *text, size_t start, Script script)
{
    static const char *const digits[][10] = {
        [SCRIPT_UPPER] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"},
        [SCRIPT_LOWER] = {"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"}};
    if (script == SCRIPT_NONE)
        return;
    g_autofree char *body = g_strstrip(g_strdup(text->str + start));
    g_string_truncate(text, start);
    const gunichar first = g_utf8_get_char(body);
    const bool is_single = !first || !*g_utf8_next_char(body);
    if (!body[strspn(body, "0123456789")]) {
        for (const char *at = body; *at; at++)
            g_string_append(text, digits[script][*at - '0']);
    } else if (is_single && script == SCRIPT_UPPER && !g_unichar_isalnum(first)) {
        g_string_append(text, body);
    } else {
        const bool is_bare = is_single || *body == '(' ||
                             !body[strspn(body, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS)];
        g_string_append_printf(text, is_bare ? "%c%s" : "%c(%s)",
                               script == SCRIPT_UPPER ? '^' : '_', body);
    }
}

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

static void append_span(GString *text, const char *at, gunichar *accent)
{
    for (; *at; at = g_utf8_next_char(at)) {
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

static void compose(Layout *layout, Line *line, GString *text)
{
    Script script = SCRIPT_NONE;
    size_t script_start = 0;
    gunichar accent = 0;
    int base = line->base;
    int right = line->left;
    bool has_numerator = false;
    for (guint i = 0; i < line->spans; i++) {
        Span *span = layout_span(layout, line->first_span + i);
        const Script next = script_of(span, line, base);
        const int gap = span->left - right;
        if (next != script || gap > line->size / 2) {
            close_script(text, script_start, script);
            if (next == SCRIPT_NONE || gap > line->size / 3)
                append_gap(text, gap, line->size);
            script_start = text->len;
        } else if (next == SCRIPT_NONE) {
            append_gap(text, gap, line->size);
        }
        if (has_numerator && is_denominator(span, line))
            g_string_append(text, " / ");
        if (next == SCRIPT_NONE && !is_large_symbol(span)) {
            has_numerator = is_numerator(span, line);
            base = span->base;
        }
        script = next;
        script_start = script == SCRIPT_NONE ? text->len : script_start;
        span->offset = script_start;
        append_span(text, span->text, &accent);
        right = MAX(right, span->right);
    }
    close_script(text, script_start, script);
    line->text = g_string_chunk_insert(layout->strings, g_strchomp(text->str));
    const size_t length = strlen(line->text);
    for (guint i = 0; i < line->spans; i++) {
        Span *span = layout_span(layout, line->first_span + i);
        span->offset = MIN(span->offset, length);
    }
}

void pdf_make_lines(Layout *layout, guint first, int page)
{
    g_autoptr(GString) text = g_string_new(NULL);
    while (first < layout->spans->len) {
        const Span *span = layout_span(layout, first);
        Line line = {.first_span = first,
                     .page = page,
                     .left = span->left,
                     .right = span->right,
                     .base = span->base,
                     .size = span->font.size};
        first += gather(layout, &line);
        compose(layout, &line, g_string_truncate(text, 0));
        if (*line.text)
            g_array_append_val(layout->lines, line);
    }
}
