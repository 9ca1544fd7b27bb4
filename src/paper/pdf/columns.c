/* Some programs draw a page of two columns from top to bottom, a line of each in turn. */
#include "pdf.h"

constexpr int LEAST_ROWS = 6;
constexpr int PROSE_WORDS = 4;

/* Spans that follow one another along a line with no wide gap. */
typedef struct {
    int left;
    int right;
    int base;
    int words;
} ColumnStretch;

static bool is_column_wide(const ColumnStretch *stretch, int width)
{
    return stretch->words >= PROSE_WORDS && stretch->right - stretch->left > width / 4 &&
           stretch->right - stretch->left < width / 2;
}

/* The middle of the gutter that the drawing keeps crossing between lines of prose, else 0. */
static int find_gutter(const Layout *layout, guint first, int width)
{
    ColumnStretch last = {};
    ColumnStretch stretch = {};
    int rows = 0;
    int left_end = 0;
    int right_start = width;
    for (guint i = first; i <= layout->spans->len; i++) {
        const FontSpan *span = i < layout->spans->len ? layout_span(layout, i) : nullptr;
        if (span && ABS(span->base - stretch.base) < span->font.size * 2 / 3 &&
            ABS(span->left - stretch.right) < span->font.size) {
            stretch.right = span->right;
            stretch.words += count_words(span->text);
            continue;
        }
        if (is_column_wide(&last, width) && is_column_wide(&stretch, width) &&
            last.right < stretch.left && ABS(stretch.left - width / 2) < width / 10 &&
            ABS(stretch.base - last.base) < width / 40) {
            rows++;
            left_end = MAX(left_end, last.right);
            right_start = MIN(right_start, stretch.left);
        }
        last = stretch;
        if (span)
            stretch = (ColumnStretch){span->left, span->right, span->base, count_words(span->text)};
    }
    return rows >= LEAST_ROWS && left_end < right_start ? (left_end + right_start) / 2 : 0;
}

/* A line that has a span in the gutter runs across the page, and ends both columns above it. */
static bool crosses(const Layout *layout, const Line *line, int gutter)
{
    for (guint i = 0; i < line->spans; i++) {
        const FontSpan *span = layout_span(layout, line->first_span + i);
        if (span->left < gutter + line->size / 4 && span->right > gutter - line->size / 4)
            return true;
    }
    return false;
}

bool pdf_part_columns(Layout *layout, guint first)
{
    const Line *opening = layout_line(layout, first);
    const int gutter = opening ? find_gutter(layout, opening->first_span,
                                             layout_frame(layout, opening->frame)->width)
                               : 0;
    if (gutter == 0)
        return false;
    g_autoptr(GArray) sorted = g_array_new(FALSE, FALSE, sizeof(FontSpan));
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(FontSpan));
    for (const Line *line; (line = layout_line(layout, first)); first++) {
        const bool is_whole = crosses(layout, line, gutter);
        if (is_whole) {
            g_array_append_vals(sorted, waiting->data, waiting->len);
            g_array_set_size(waiting, 0);
        }
        for (guint i = 0; i < line->spans; i++) {
            const FontSpan *span = layout_span(layout, line->first_span + i);
            g_array_append_vals(is_whole || span->left < gutter ? sorted : waiting, span, 1);
        }
    }
    g_array_append_vals(sorted, waiting->data, waiting->len);
    g_array_set_size(layout->spans, opening->first_span);
    g_array_append_vals(layout->spans, sorted->data, sorted->len);
    return true;
}
