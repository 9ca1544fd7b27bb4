/* Removes text that a reader does not see, or sees through: what lies outside the crop box or a
 * figure's edge, and watermarks. */
#include "pdf.h"

#include "refdesk/base/hash.h"

#include <stdlib.h>

constexpr int SIZE_LIMIT = 300;

static bool is_visible(const Scrap *scrap, void *data)
{
    const Area *visible = data;
    const FontSpan *span = &scrap->span;
    return span->right >= visible->left && span->left <= visible->right &&
           span->base >= visible->top && span->base <= visible->bottom + span->font.size / 2;
}

/* A box of the PDF itself, whose y grows upwards. */
static Area read_box(const char *numbers)
{
    int corners[4];
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++) {
        char *end = nullptr;
        const double value = g_ascii_strtod(numbers, &end);
        corners[i] = value > -1e5 && value < 1e5 ? (int)(value * UNITS_PER_POINT) : 0;
        numbers = end;
    }
    return (Area){corners[0], -corners[3], corners[2], -corners[1]};
}

/* Lines such as "Page    3 rot:   90" come for all pages, and then each page's boxes. */
void pdf_crop(GArray *pages, const char *info)
{
    g_autofree int *turns = g_new0(int, pages->len);
    Area media = {};
    for (const char *at = info; (at = strstr(at, "\nPage "));) {
        char *rest = nullptr;
        const long number = strtol(at + strlen("\nPage "), &rest, 10);
        at = rest;
        if (number < 1 || number > (long)pages->len)
            continue;
        if (g_str_has_prefix(rest, " rot:")) {
            turns[number - 1] = (int)(strtol(rest + strlen(" rot:"), nullptr, 10) % 360);
        } else if (g_str_has_prefix(rest, " MediaBox:")) {
            media = read_box(rest + strlen(" MediaBox:"));
        } else if (g_str_has_prefix(rest, " CropBox:")) {
            const Area crop = read_box(rest + strlen(" CropBox:"));
            const Area within = {crop.left - media.left, crop.top - media.top,
                                 crop.right - media.left, crop.bottom - media.top};
            PdfPage *page = pdf_page(pages, (guint)number - 1);
            const Area visible = area_clip(page->visible, area_turn(within, turns[number - 1],
                                                                    media.right - media.left,
                                                                    media.bottom - media.top));
            page->visible = area_is_empty(visible) ? page->visible : visible;
        }
    }
    for (guint i = 0; i < pages->len; i++)
        pdf_filter_scraps(pdf_page(pages, i), is_visible, &pdf_page(pages, i)->visible);
}

static int find_usual_size(const GArray *pages)
{
    size_t bytes[SIZE_LIMIT + 1] = {};
    int usual = 0;
    for (guint i = 0; i < pages->len; i++) {
        for (guint j = 0; j < pdf_page(pages, i)->scraps->len; j++) {
            const FontSpan *span = &pdf_scrap(pdf_page(pages, i), j)->span;
            const int size = MIN(span->font.size, SIZE_LIMIT);
            bytes[size] += strlen(span->text);
            usual = bytes[size] > bytes[usual] ? size : usual;
        }
    }
    return usual;
}

typedef struct {
    int usual_size;
    guint pages;
    HashMap counts; /* how often each suspect stands at the same spot */
} Suspects;

static bool is_suspect(const Suspects *suspects, const Scrap *scrap)
{
    return scrap->is_faint || scrap->span.font.size * 2 > suspects->usual_size * 3;
}

static uint64_t spot_of(const FontSpan *span)
{
    return hash_bytes(span->text, strlen(span->text),
                      (uint64_t)(span->left / 4) << 32 ^ (uint64_t)(span->base / 4));
}

static bool is_no_watermark(const Scrap *scrap, void *data)
{
    const Suspects *suspects = data;
    if (!is_suspect(suspects, scrap))
        return true;
    const int size = scrap->span.font.size;
    const bool is_huge = size > suspects->usual_size * (scrap->is_faint ? 2 : 7) &&
                         strlen(scrap->span.text) > (scrap->is_faint ? 0 : 1);
    const uint32_t count = hash_map_get(&suspects->counts, spot_of(&scrap->span));
    return !is_huge && (count < 2 || count * 2 < suspects->pages ||
                        (count < 3 && size <= 2 * suspects->usual_size && suspects->pages > 2));
}

void pdf_drop_watermarks(GArray *pages)
{
    Suspects suspects = {.usual_size = find_usual_size(pages), .pages = pages->len};
    for (guint i = 0; i < pages->len; i++) {
        for (guint j = 0; j < pdf_page(pages, i)->scraps->len; j++) {
            const Scrap *scrap = pdf_scrap(pdf_page(pages, i), j);
            if (is_suspect(&suspects, scrap)) {
                uint32_t *count = hash_map_put(&suspects.counts, spot_of(&scrap->span));
                *count = *count == HASH_ABSENT ? 1 : *count + 1;
            }
        }
    }
    for (guint i = 0; i < pages->len; i++)
        pdf_filter_scraps(pdf_page(pages, i), is_no_watermark, &suspects);
    hash_map_clear(&suspects.counts);
}

static bool is_justified_prose(const Layout *layout, const Line *line)
{
    return line->words > 4 && line->size == layout->body.size &&
           ABS(line->right - line->column_right) < 3 && ABS(line->left - line->column_left) < 3 &&
           line_font(layout, line, 0).face == layout->body.face;
}

/* The prose's own scripts and symbols are drawn next to it, and a figure's text is not. */
static bool lies_across(const Layout *layout, const Line *line, const GPtrArray *prose)
{
    for (guint i = 0; i < prose->len; i++) {
        const Line *under = prose->pdata[i];
        if (ABS(under - line) > 3 && line->words > 1 &&
            ABS(line->base - under->base) < under->size * 2 / 3 &&
            area_shared_width(line_area(line), line_area(under)) > 3 * under->size)
            return !is_justified_prose(layout, line) &&
                   (line->size != layout->body.size ||
                    line_font(layout, line, 0).face != layout->body.face);
    }
    return false;
}

void pdf_drop_clipped(Layout *layout)
{
    constexpr guint PROSE_PER_FRAME = 200;
    g_autofree bool *goes = g_new0(bool, layout->lines->len);
    g_autoptr(GPtrArray) prose = g_ptr_array_new();
    for (guint first = 0, end = 0; first < layout->lines->len; first = end) {
        end = layout_frame_end(layout, first);
        g_ptr_array_set_size(prose, 0);
        for (guint i = first; i < end && prose->len < PROSE_PER_FRAME; i++) {
            if (is_justified_prose(layout, layout_line(layout, i)))
                g_ptr_array_add(prose, layout_line(layout, i));
        }
        for (guint i = first; i < end; i++)
            goes[i] = lies_across(layout, layout_line(layout, i), prose);
    }
    layout_remove_lines(layout, goes);
}
