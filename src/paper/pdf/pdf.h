/* The steps from poppler's output to lines, in the order in which they run. */
#pragma once

#include "paper/layout/layout.h"

/* A span as poppler gives it. */
typedef struct {
    FontSpan span;
    int turn;      /* 180 where it runs leftwards, 90 where it runs up or down, else 0 */
    bool is_faint; /* set in a light colour */
} Scrap;

typedef struct {
    int width;
    int height;
    Area visible;   /* the crop box */
    GArray *scraps; /* Scrap, in the order drawn */
} PdfPage;

/* The fonts of TeX for which poppler gives codes in place of some glyphs. */
typedef enum : uint8_t { TEX_NONE, TEX_LETTERS, TEX_SYMBOLS, TEX_EXTENSION, TEX_AMS } TexFont;

/* A number in the margin. */
typedef struct {
    int page;
    int value;
    int step; /* from one number to the next */
    Area area;
} Tick;

/* An array of PdfPage from what `pdftohtml -xml` wrote. Their text belongs to `strings`. */
GArray *pdf_read_pages(const char *xml, size_t length, GStringChunk *strings);
void pdf_read_glyphs(GString *out, const char *xml, const char *end, TexFont tex);
Font pdf_font(const char *family, int size);
TexFont pdf_tex_font(const char *family);

/* Reads what `pdfinfo -box` wrote, and drops the text that the crop boxes hide. */
void pdf_crop(GArray *pages, const char *info);
/* Takes the numbers out of the margins, and returns them as Tick, by page. */
GArray *pdf_take_ticks(GArray *pages);
void pdf_drop_watermarks(GArray *pages);

/* True where the page has text worth reading that does not run from left to right. */
bool pdf_has_turned_text(const PdfPage *page);
/* What is visible of the page, less any margin that a licence or a stamp runs along. */
Area pdf_room_within_notices(const PdfPage *page);
/* Appends the spans of that text, measured by `words`: the page as `pdftotext -bbox` wrote it.
 * Returns the turn that makes them upright. */
int pdf_add_turned_spans(Layout *layout, const PdfPage *page, const char *words, const char *end);

/* Makes lines of the spans from `first` on, which are those of the last frame. */
void pdf_make_lines(Layout *layout, guint first);
/* Gives a line its text, and its spans their offsets. `text` is scratch space. */
void pdf_compose(Layout *layout, Line *line, GString *text);
/* Where two columns were drawn row by row, sorts the spans of the lines from `first` on into
 * reading order, and returns true: those lines must then be made again. */
[[nodiscard]] bool pdf_part_columns(Layout *layout, guint first);

/* Removes running heads and page numbers, and labels the sheets with the latter. */
void pdf_drop_furniture(Layout *layout, GArray *sheets);
void pdf_measure(Layout *layout);
/* Part of measuring: removes what a figure hides outside its edge, where that lies across prose. */
void pdf_drop_clipped(Layout *layout);
void pdf_number_lines(Layout *layout, const GArray *ticks);

static inline PdfPage *pdf_page(const GArray *pages, guint position)
{
    return &g_array_index(pages, PdfPage, position);
}

static inline Scrap *pdf_scrap(const PdfPage *page, guint position)
{
    return &g_array_index(page->scraps, Scrap, position);
}

static inline Area span_area(const FontSpan *span)
{
    return (Area){span->left, span->base - span->font.size * 3 / 4, span->right,
                  span->base + span->font.size / 4};
}

/* Keeps the scraps for which `keeps` is true. */
void pdf_filter_scraps(PdfPage *page, bool (*keeps)(const Scrap *scrap, void *data), void *data);
