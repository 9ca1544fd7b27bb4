/* A PDF or a text file has no structure, only lines. A reader makes the lines and says which
 * start something new; the layout_find steps give them roles and places; layout_flow joins them
 * into blocks. Lines keep the order in which the file draws them, which is the reading order.
 * Lengths are in thirds of a point, and y grows downwards. */
#pragma once

#include "paper/readers.h"

#include "refdesk/place/locator.h"

#include <string.h>

typedef enum {
    STYLE_BOLD = 1,
    STYLE_ITALIC = 2,
    STYLE_CAPS = 4,
    STYLE_MONO = 8,
    STYLE_MATHS = 16,
    STYLE_LARGE_SYMBOL = 32, /* its position and size say little about its line's */
} FontStyle;

typedef struct {
    guint face; /* a hash of the family's name, its weight and its slant */
    unsigned style;
    int size;
} Font;

/* Text in one font. */
typedef struct {
    Font font;
    int left;
    int right;
    int base;
    const char *text;
    size_t offset; /* where it stands in its line's text */
} Span;

typedef enum {
    LINE_TEXT,
    LINE_FORMULA,
    LINE_LOOSE,    /* of a table, a listing or a figure */
    LINE_VERBATIM, /* the same, but already laid out, and never a place */
    LINE_TITLE,
    LINE_HEADING,
    LINE_CAPTION,
    LINE_STATEMENT,
    LINE_ENTRY, /* of the bibliography */
    LINE_FOOTNOTE,
} LineRole;

typedef struct {
    const char *text; /* never empty; a tab stands for a wide gap */
    guint first_span;
    guint spans; /* at least 1 */
    int page;
    int left;
    int right;
    int base;
    int size;
    int column_left;
    int column_right;
    int words; /* of three letters or more, outside formulae */
    bool has_maths;
    bool starts; /* it does not simply go on from the line before */
    bool spaced; /* it has room above it, or nothing */
    bool full;   /* it reaches the end of its column */
    LineRole role;
    Place place;     /* an empty key for none */
    TextRange label; /* the place's number in the text, with its word */
    int level;
} Line;

typedef struct {
    GArray *lines; /* Line */
    GArray *spans; /* Span */
    GStringChunk *strings;
    Font body;
    int leading; /* from one line of the body to the next */
    int width;   /* of the first page */
    bool is_plain_text;
} Layout;

void layout_init(Layout *layout);
void layout_clear(Layout *layout);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Layout, layout_clear)

/* nullptr outside the lines; one before the first wraps round to that. */
static inline Line *layout_line(const Layout *layout, guint position)
{
    return position < layout->lines->len ? &g_array_index(layout->lines, Line, position) : nullptr;
}

static inline Span *layout_span(const Layout *layout, guint position)
{
    return &g_array_index(layout->spans, Span, position);
}

/* The font of the first letter of prose at or after `offset`, else of the line's last span. */
Font line_font(const Layout *layout, const Line *line, size_t offset);
/* `line` may be nullptr. */
bool line_has_place(const Line *line, PlaceKind kind);
int line_count_cells(const Line *line);
bool line_ends_sentence(const Line *line);
/* True for a row of a table of contents, which ends in a page number. */
bool line_is_contents(const Line *line);
bool line_starts_item(const Line *line);
int count_words(const char *text);
bool font_equal(Font a, Font b);
bool sizes_match(int a, int b);

static inline bool span_is_large_symbol(const Span *span)
{
    return span->font.style & STYLE_LARGE_SYMBOL;
}

static inline bool span_is_smaller(const Span *span, const Line *line)
{
    return span->font.size * 100 < line->size * 87;
}

/* How far below `base` a span stands, in hundredths of its line's size. */
static inline int span_drop(const Span *span, const Line *line, int base)
{
    return (span->base - base) * 100 / line->size;
}

/* The steps from `pdftohtml -xml` to lines. */
void pdf_read_glyphs(GString *out, const char *xml, const char *end, const char *family);
Font pdf_font(const char *family, int size);
/* Makes lines of the spans from `first` on, which are one page's. */
void pdf_make_lines(Layout *layout, guint first, int page);
/* Gives a line its text, and its spans their offsets. `text` is scratch space. */
void pdf_compose(Layout *layout, Line *line, GString *text);
void pdf_drop_line_numbers(Layout *layout, guint first);
void pdf_drop_furniture(Layout *layout, int pages);
void pdf_measure(Layout *layout);

void layout_find_captions(Layout *layout);
void layout_find_headings(Layout *layout);
void layout_find_equations(Layout *layout);
void layout_find_notes(Layout *layout);

/* Appends lines [first, end) as rows whose cells keep their columns. */
void layout_append_rows(const Layout *layout, guint first, guint end, GString *out);

/* The paper's own words, which decide whether a hyphen at the end of a line is part of one. */
GHashTable *hyphen_vocabulary(const Layout *layout);
void hyphen_join(GHashTable *vocabulary, GString *text, const char *next);

/* Runs the layout_find steps and adds the blocks and anchors. */
void layout_flow(Layout *layout, Paper *paper);
