/* The marks on a page, in the order in which they are drawn. TeX draws a formula in the order of
 * its parts: numerator, bar, denominator; accent, letter; upper limit, sign, lower limit. So each
 * construct is a run of neighbours in the list, which geometry confirms and which then becomes one
 * mark. What geometry does not confirm becomes a gap. Lengths are in points from the top left. */
#pragma once

#include "refdesk/paper/paper.h"

typedef enum : uint8_t {
    INK_UNKNOWN,
    INK_OPERAND,
    INK_BINARY,
    INK_RELATION,
    INK_LARGE,
    INK_OPEN,
    INK_CLOSE,
    INK_BAR,
    INK_RADICAL,
    /* These mean nothing until they are joined to another. */
    INK_RULE,
    INK_ACCENT,
    INK_OVERLAY,
    INK_BRACE_TIP,
    INK_BRACE,
} InkKind;

typedef struct {
    InkKind kind;
    bool is_centred; /* on the axis, as a fraction or a tall bracket is, and not on the baseline */
    double left;
    double right;
    double top;
    double bottom;
    double x;     /* of a glyph's origin */
    double level; /* its baseline, or its axis if it is centred */
    double size;  /* of its type; 0 for what is no glyph */
    const char *tex;
} Ink;

/* What the steps share. */
typedef struct {
    GStringChunk *strings;
    double size; /* of the page's usual type */
    int depth;
} FormulaReader;

/* How far the axis lies above the baseline, in sizes. */
constexpr double AXIS_HEIGHT = 0.25;
/* Type below this share of its neighbour's size is a script's. */
constexpr double SCRIPT_SHARE = 0.86;

static inline Ink *ink_at(const GArray *inks, guint index)
{
    return &g_array_index(inks, Ink, index);
}

static inline double ink_middle(const Ink *ink)
{
    return (ink->left + ink->right) / 2;
}

static inline double ink_axis(const Ink *ink)
{
    return ink->level - (ink->is_centred ? 0 : AXIS_HEIGHT * ink->size);
}

/* outlines.c: the box of every mark in pdftocairo's SVG, with glyphs as yet unknown. */
GArray *outlines_read(const GString *svg, double *page_height);

/* postscript.c: names the glyphs from pdftops's program for a page of this height. */
void postscript_name_glyphs(FormulaReader *reader, GArray *inks, char *program, double height);

/* names.c: what a font's name for a glyph means, and whether the glyph has the shape for that. */
void ink_name(FormulaReader *reader, Ink *ink, const char *font, const char *name);
bool ink_fits_name(const Ink *ink, const char *name);

/* pieces.c: makes one mark of the glyphs that are printed for one sign. */
void inks_join_pieces(FormulaReader *reader, GArray *inks);
/* The box around marks [first, end), with the level and size of their first in full size. */
Ink inks_span(const GArray *inks, guint first, guint end);
/* Puts `ink`, grown to their box, in the place of marks [first, end). */
void inks_replace(GArray *inks, guint first, guint end, Ink ink);
const char *reader_keep(FormulaReader *reader, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* stacks.c: makes one mark of each fraction, root, accent, sign with limits, and matrix. */
void inks_stack(FormulaReader *reader, GArray *inks);
/* Marks [first, end), which need not be stacked yet, as TeX. */
const char *inks_spell(FormulaReader *reader, const GArray *inks, guint first, guint end);

/* grids.c: makes one mark of the rows that follow a tall bracket, if there are several. */
void stack_grid(FormulaReader *reader, GArray *inks, guint at);

/* rows.c, for marks that are stacked. Where the row that starts at `first` ends. */
guint row_end(const FormulaReader *reader, const GArray *inks, guint first, guint end);
/* Whether the row that starts at `next` goes on below the one that starts at `first`. */
bool row_follows(const GArray *inks, guint first, guint next, guint end);
/* Appends the part of a row that starts between two abscissae. */
void row_append(FormulaReader *reader, GString *out, const GArray *inks, guint first, guint end,
                double from, double to);

/* system.c. Whether the point lies in the box, or at most so far beside it or off its ends. */
bool box_holds(const PaperBox *box, double x, double y, double across, double down);
/* Takes the numbers of the display in `box` out of the page, as a mark for each. */
GArray *system_take_numbers(FormulaReader *reader, GArray *inks, const PaperBox *box);
/* The display's source, from a page that is stacked. The caller frees it. */
char *system_spell(FormulaReader *reader, const GArray *page, const PaperBox *box,
                   const GArray *numbers);
