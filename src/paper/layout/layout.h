/* A PDF or a text file has no structure, only lines. A reader makes the lines and says which
 * start something new; the layout_find steps give them roles and places; layout_flow joins them
 * into blocks. Lines keep the order in which the file draws them, which is the reading order,
 * except that the lines of a float are gathered behind its caption.
 * Lengths are in thirds of a point, and y grows downwards. */
#pragma once

#include "paper/readers.h"

#include "refdesk/place/locator.h"

#include <string.h>

constexpr int UNITS_PER_POINT = 3;

typedef struct {
    int left;
    int top;
    int right;
    int bottom;
} Area;

/* The text of one page that runs in one direction. Its lengths are those of the page after it
 * has been turned to read that text. */
typedef struct {
    int page;
    int turn; /* degrees clockwise */
    int width;
    int height;
    Area room;     /* what running heads, line numbers and the crop box leave */
    int text_left; /* of all its columns */
    int text_right;
} Frame;

typedef struct {
    PlaceKind kind;
    Area whole;
    Area body; /* empty where none was found */
} FloatSite;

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
} FontSpan;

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
    guint frame; /* in a PDF */
    int top;     /* with scripts and fractions, but without tall symbols */
    int bottom;
    int number; /* in the margin, or 0 */
    guint site; /* of the float that it is part of, from 1; else 0 */
    int part;   /* how often that float has been cut by the end of a column */
} Line;

typedef struct {
    GArray *lines;  /* Line */
    GArray *spans;  /* Span */
    GArray *frames; /* Frame; empty for plain text */
    GArray *sites;  /* FloatSite */
    GStringChunk *strings;
    Font body;
    int leading;     /* from one line of the body to the next */
    int width;       /* of most pages */
    int number_step; /* from one number in the margin to the next; 0 where there are none */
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

static inline FontSpan *layout_span(const Layout *layout, guint position)
{
    return &g_array_index(layout->spans, FontSpan, position);
}

static inline Frame *layout_frame(const Layout *layout, guint position)
{
    return &g_array_index(layout->frames, Frame, position);
}

/* `site` is as in Line. */
static inline FloatSite *layout_site(const Layout *layout, guint site)
{
    return &g_array_index(layout->sites, FloatSite, site - 1);
}

/* `goes` has a flag for each line. */
void layout_remove_lines(const Layout *layout, const bool *goes);
/* One past the last of the lines that share the frame of line `first`. */
guint layout_frame_end(const Layout *layout, guint first);

static inline Area line_area(const Line *line)
{
    return (Area){line->left, line->top, line->right, line->bottom};
}

bool area_is_empty(Area area);
Area area_join(Area a, Area b);
Area area_grow(Area area, int across, int down);
Area area_clip(Area area, Area bounds);
/* How much of their width they share; less than 0 for the distance between them. */
int area_shared_width(Area a, Area b);
int area_shared_height(Area a, Area b);
/* Where it lies once a page of that size has been turned clockwise. */
Area area_turn(Area area, int turn, int width, int height);
PaperBox layout_box(const Layout *layout, guint frame, Area area);

/* The font of the first letter of prose at or after `offset`, else of the line's last span. */
Font line_font(const Layout *layout, const Line *line, size_t offset);
/* `line` may be nullptr. */
bool line_has_place(const Line *line, PlaceKind kind);
int line_count_cells(const Line *line);
/* The same, but numbers that only a space parts count too, as in a tight table. */
int line_count_columns(const Line *line);
/* The line's area with its tall symbols. */
Area line_ink(const Layout *layout, const Line *line);
bool line_has_relation(const Line *line);
int line_widest_gap(const Layout *layout, const Line *line);
bool line_ends_sentence(const Line *line);
/* True for a row of a table of contents, which ends in a page number. */
bool line_is_contents(const Line *line);
/* True where words make up most of it. */
bool line_is_wordy(const Line *line);
bool line_starts_with_word(const Line *line);
bool line_starts_item(const Line *line);
int count_words(const char *text);
bool word_is_value(const char *text, size_t length);
bool font_equal(Font a, Font b);
bool sizes_match(int a, int b);
/* For sorting an array of int. */
int compare_lengths(const void *a, const void *b);

static inline bool span_is_large_symbol(const FontSpan *span)
{
    return span->font.style & STYLE_LARGE_SYMBOL;
}

static inline bool span_is_smaller(const FontSpan *span, const Line *line)
{
    return span->font.size * 100 < line->size * 87;
}

/* How far below `base` a span stands, in hundredths of its line's size. */
static inline int span_drop(const FontSpan *span, const Line *line, int base)
{
    return (span->base - base) * 100 / line->size;
}

void layout_find_captions(Layout *layout);
/* Pairs each caption with its body, whose lines become LINE_VERBATIM. */
void layout_find_floats(Layout *layout);
void layout_find_headings(Layout *layout);
void layout_find_equations(Layout *layout);
void layout_find_notes(Layout *layout);

/* The paper's own words, which decide whether a hyphen at the end of a line is part of one. */
GHashTable *hyphen_vocabulary(const Layout *layout);
/* Ends `text` as it must end for `next` to follow: with a space, its hyphen or neither. */
void hyphen_mend(GHashTable *vocabulary, GString *text, const char *next);

/* Runs the layout_find steps and adds the blocks and anchors. */
void layout_flow(Layout *layout, Paper *paper);
