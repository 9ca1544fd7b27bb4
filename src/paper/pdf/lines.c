/* Spans into lines. Scripts, limits and fractions stay on the main line of their formula. */
#include "pdf.h"

constexpr guint SPANS_PER_LINE = 400;
constexpr int OPENING_SPANS = 12;

/* Some papers take their formulae from the fonts of the text, and many their equals sign. */
static bool is_maths(const FontSpan *span)
{
    if (span->font.style & (STYLE_MATHS | STYLE_MONO))
        return span->font.style & STYLE_MATHS;
    /* The operators, U+2200 to U+22FF, but for the minus and the asterisk that prose has too. */
    for (const char *at = span->text; (at = strpbrk(at, "=\xE2")); at++) {
        const gunichar sign = g_utf8_get_char(at);
        if (sign == '=' ? count_words(span->text) < 3 && !g_ascii_isalnum(at[1])
                        : sign >> 8 == 0x22 && sign != 0x2212 && sign != 0x2217)
            return true;
    }
    return false;
}

/* A float that the text wraps round has its caption level with that text. */
static bool starts_caption(const FontSpan *span)
{
    PlaceRef ref;
    if (!locator_read(span->text, strlen(span->text), &ref) ||
        !place_kind_is_float(place_kind(&ref.place)))
        return false;
    const char *rest = span->text + ref.words.end;
    return *rest == ':' || *rest == '.' ||
           ((span->font.style & STYLE_BOLD) && !*paper_skip_separator(rest));
}

/* Where the denominator that starts at `first` ends. Its scripts may reach up to its numerator. */
static int denominator_right(const Line *line, const FontSpan *first, const FontSpan *end)
{
    int right = first->right;
    for (const FontSpan *span = first + 1; span < end && span - first < SPANS_PER_LINE; span++) {
        const int below = span_drop(span, line, line->base);
        if (span->left > right + line->size / 2 || span->left < first->left - line->size ||
            below > 200 || (below < 80 && span->right > line->right))
            break;
        right = MAX(right, span->right);
    }
    return right;
}

/* True where the line so far ends in a numerator: the spans from `span` on are centred under it,
 * further down than a next line would be. A bracket or a root sign may stand before it. */
static bool is_under_line(const Line *line, const FontSpan *span, const FontSpan *end)
{
    const int below = span_drop(span, line, line->base);
    if (line->words > 0 || below < 128 || below > 143 || span_is_large_symbol(span) ||
        span_is_smaller(span, line) || span->left >= line->right ||
        !(line->has_maths || (span->font.style & STYLE_MATHS)))
        return false;
    const int right = denominator_right(line, span, end);
    const int off_centre = span->left + right - line->left - line->right;
    return off_centre > -line->size && off_centre < line->size * 3 / 2 &&
           MAX(line->right - line->left, right - span->left) < 20 * line->size;
}

/* Whether a span that is neither level with the line nor beyond its end is part of its formula. */
static bool is_stacked(const Line *line, const FontSpan *last, const FontSpan *span)
{
    const int below = span_drop(span, line, line->base);
    const int last_below = span_drop(last, line, line->base);
    const bool is_denominator = last_below > -80 && last_below < -55 && below > 55 && below < 80;
    if (span->left < line->right - 16 * line->size || g_str_has_prefix(span->text, "•") ||
        (!is_denominator && (count_words(span->text) > 2 || count_words(last->text) > 2)))
        return false;
    if (span_is_large_symbol(span) || span_is_smaller(span, line))
        return ABS(below) < (count_words(last->text) > 0 ? 100 : 190) &&
               span->left > last->left - 4 * line->size;
    return below < 110 && (below < 0 || last_below < -35 || span_is_large_symbol(last) ||
                           span->left >= last->right - line->size / 2);
}

static bool goes_on(const Line *line, const FontSpan *last, const FontSpan *span, bool has_base)
{
    const int size = MAX(line->size, span->font.size);
    const int offset = ABS(span->base - line->base) * 100 / size;
    const int gap = span->left - line->right;
    if (line->spans >= SPANS_PER_LINE || offset > 250 || span->right < line->left - size)
        return false;
    /* A tall symbol hangs from its top, so one that is low or far back opens the next line. */
    if (span_is_large_symbol(span) && line->words > 2 &&
        (span_drop(span, line, line->base) > 20 || gap < -12 * size))
        return false;
    if (ABS(span->base - last->base) < size / 8 && ABS(span->left - last->right) < size / 8)
        return true;
    if (offset <= 45)
        return gap < size || (span->font.size < 2 * line->size && !starts_caption(span));
    const bool is_note_mark =
        offset <= 65 && gap >= -2 && gap < size && !sizes_match(span->font.size, line->size);
    if (is_note_mark)
        return true;
    if (!(line->has_maths || is_maths(span)) || gap > 3 * size)
        return false;
    if (gap > -size / 2)
        return offset < 110 || !has_base || span_is_large_symbol(span) ||
               span_is_smaller(span, line);
    return is_stacked(line, last, span);
}

/* Whether the span shows the line's size and base better than `main` did. */
static bool is_truer(const FontSpan *span, const FontSpan *main)
{
    const bool is_operator = span_is_large_symbol(span) ||
                             (strlen(span->text) == strlen("∑") && strstr("∑∏∫", span->text));
    if (is_operator || !main)
        return !is_operator;
    if (strchr(main->text, '=') && sizes_match(span->font.size, main->font.size) &&
        ABS(span->base - main->base) > main->font.size / 2)
        return *span->text == '=';
    if (span->right - span->left > 3 * (main->right - main->left) && count_words(span->text) > 1)
        return true;
    if (sizes_match(span->font.size, main->font.size))
        return *span->text == '=';
    return span->font.size > main->font.size && strlen(main->text) < 8;
}

/* A line may open with a small fraction or a tall bracket. Returns the first span of full size
 * that follows closely, or nullptr where the line needs none. */
static const FontSpan *find_main_ahead(const FontSpan *first, const FontSpan *end)
{
    int right = first->right;
    const int small = span_is_large_symbol(first) ? first->font.size * 4 / 5 : first->font.size;
    for (const FontSpan *span = first + 1; span < end && span - first < OPENING_SPANS; span++) {
        const int size = MAX(span->font.size, small);
        if (span->left > right + size || span->left < first->left - size ||
            ABS(span->base - first->base) > size * 3 / 2)
            return nullptr;
        if (!span_is_large_symbol(span) && span->font.size * 87 > small * 100)
            return span->left > right - size / 4 && span->font.size < 2 * small &&
                           ABS(span->base - first->base) < size
                       ? span
                       : nullptr;
        right = MAX(right, span->right);
    }
    return nullptr;
}

static guint gather(const Layout *layout, Line *line)
{
    const FontSpan *first = layout_span(layout, line->first_span);
    const FontSpan *end = first + (layout->spans->len - line->first_span);
    const FontSpan *main = find_main_ahead(first, end);
    if (main) {
        line->size = main->font.size;
        line->base = main->base;
    }
    for (const FontSpan *span = first; span < end; span++) {
        if (main && main < span && line->base == main->base && is_under_line(line, span, end))
            line->base = (line->base + span->base) / 2;
        else if (span > first && !(main && span <= main) &&
                 !goes_on(line, span - 1, span, main != nullptr))
            break;
        line->spans++;
        line->left = MIN(line->left, span->left);
        line->right = MAX(line->right, span->right);
        if (!span_is_large_symbol(span)) {
            line->top = MIN(line->top, span_area(span).top);
            line->bottom = MAX(line->bottom, span_area(span).bottom);
        }
        line->has_maths |= is_maths(span);
        line->words += span->font.style & STYLE_MATHS ? 0 : count_words(span->text);
        if (!(main && span < main) && is_truer(span, main)) {
            main = span;
            line->size = span->font.size;
            line->base = span->base;
        }
    }
    return line->spans;
}

void pdf_make_lines(Layout *layout, guint first)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    while (first < layout->spans->len) {
        const FontSpan *span = layout_span(layout, first);
        Line line = {.first_span = first,
                     .page = layout_frame(layout, layout->frames->len - 1)->page,
                     .frame = layout->frames->len - 1,
                     .top = span->base - span->font.size / 3,
                     .bottom = span->base + 1,
                     .left = span->left,
                     .right = span->right,
                     .base = span->base,
                     .size = span->font.size};
        first += gather(layout, &line);
        pdf_compose(layout, &line, g_string_truncate(text, 0));
        if (*line.text)
            g_array_append_val(layout->lines, line);
    }
}
