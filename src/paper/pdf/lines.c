/* Spans into lines. Scripts, limits and fractions stay on the main line of their formula. */
#include "pdf.h"

constexpr guint SPANS_PER_LINE = 400;
constexpr int OPENING_SPANS = 12;

/* A float that the text wraps round has its caption level with that text. */
static bool starts_caption(const Span *span)
{
    PlaceRef ref;
    if (!locator_read(span->text, strlen(span->text), &ref) ||
        !place_kind_is_float(place_kind(&ref.place)))
        return false;
    const char *rest = span->text + ref.words.end;
    return *rest == ':' || *rest == '.' ||
           ((span->font.style & STYLE_BOLD) && !*paper_skip_separator(rest));
}

/* True where the line so far ends in a numerator: the spans from `span` on are centred under it,
 * further down than a next line would be. A bracket or a root sign may stand before it. */
static bool is_under_line(const Line *line, const Span *span, const Span *end)
{
    const int below = span_drop(span, line, line->base);
    if (line->words > 0 || below < 128 || below > 143 || span_is_large_symbol(span) ||
        span_is_smaller(span, line) || span->left >= line->right ||
        !(line->has_maths || (span->font.style & STYLE_MATHS)))
        return false;
    int right = span->right;
    for (const Span *next = span + 1;
         next < end && next - span < SPANS_PER_LINE && next->left < right + line->size / 2 &&
         next->left > span->left - line->size &&
         (span_drop(next, line, line->base) > 80 || next->right < line->right);
         next++)
        right = MAX(right, next->right);
    const int off_centre = span->left + right - line->left - line->right;
    return off_centre > -line->size && off_centre < line->size * 3 / 2 &&
           line->right - line->left < 20 * line->size;
}

/* Whether a span that is neither level with the line nor beyond its end is part of its formula. */
static bool is_stacked(const Line *line, const Span *last, const Span *span)
{
    const int below = span_drop(span, line, line->base);
    if (span->left < line->right - 16 * line->size || count_words(span->text) > 2 ||
        count_words(last->text) > 2)
        return false;
    if (span_is_large_symbol(span) || span_is_smaller(span, line))
        return ABS(below) < (count_words(last->text) > 0 ? 100 : 190) &&
               span->left > last->left - 4 * line->size;
    const int last_below = span_drop(last, line, line->base);
    return below < 110 && (below < 0 || last_below < -35 || span_is_large_symbol(last) ||
                           span->left >= last->right - line->size / 2);
}

static bool goes_on(const Line *line, const Span *last, const Span *span, bool has_base)
{
    const int size = MAX(line->size, span->font.size);
    const int offset = ABS(span->base - line->base) * 100 / size;
    const int gap = span->left - line->right;
    if (line->spans >= SPANS_PER_LINE || offset > 250 || span->right < line->left - size)
        return false;
    /* A tall symbol hangs from its top, so one that is low opens the display below. */
    if (span_is_large_symbol(span) && line->words > 2 && span_drop(span, line, line->base) > 20)
        return false;
    if (offset <= 45)
        return gap < size || (span->font.size < 2 * line->size && !starts_caption(span));
    const bool is_note_mark =
        offset <= 65 && gap >= -2 && gap < size && !sizes_match(span->font.size, line->size);
    if (is_note_mark)
        return true;
    const bool is_maths = line->has_maths || (span->font.style & STYLE_MATHS);
    if (!is_maths || gap > 3 * size)
        return false;
    if (gap > -size / 2)
        return offset < 110 || !has_base || span_is_large_symbol(span) ||
               span_is_smaller(span, line);
    return is_stacked(line, last, span);
}

/* Whether the span shows the line's size and base better than `main` did. */
static bool is_truer(const Span *span, const Span *main)
{
    if (span_is_large_symbol(span) || !main)
        return !span_is_large_symbol(span);
    if (span->right - span->left > 3 * (main->right - main->left) && count_words(span->text) > 1)
        return true;
    if (sizes_match(span->font.size, main->font.size))
        return *span->text == '=';
    return span->font.size > main->font.size && strlen(main->text) < 8;
}

/* A line may open with a small fraction or a tall bracket. Returns the first span of full size
 * that follows closely, or nullptr where the line needs none. */
static const Span *find_main_ahead(const Span *first, const Span *end)
{
    int right = first->right;
    const int small = span_is_large_symbol(first) ? first->font.size * 4 / 5 : first->font.size;
    for (const Span *span = first + 1; span < end && span - first < OPENING_SPANS; span++) {
        const int size = MAX(span->font.size, small);
        if (span->left > right + size / 2 || span->left < first->left - size ||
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
    const Span *first = layout_span(layout, line->first_span);
    const Span *end = first + (layout->spans->len - line->first_span);
    const Span *main = find_main_ahead(first, end);
    if (main) {
        line->size = main->font.size;
        line->base = main->base;
    }
    for (const Span *span = first; span < end; span++) {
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
        line->has_maths |= (span->font.style & STYLE_MATHS) != 0;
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
        const Span *span = layout_span(layout, first);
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
