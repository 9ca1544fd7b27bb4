/* A block while it is being made of lines. Its text is clean at every step, so that offsets in it
 * hold for the block. */
#pragma once

#include "layout.h"

typedef struct {
    PaperBlockKind kind;
    const Line *first;
    const Line *end;    /* one past the last line of rows or of a formula; else nullptr */
    const Line *marked; /* the line with a place, or nullptr */
    GString *text;
    GArray *lines; /* PaperLine */
    GArray *bold;  /* TextRange */
    Area area;     /* of rows or of a formula */
} BlockDraft;

BlockDraft draft_make(PaperBlockKind kind, const Line *first);
void draft_clear(BlockDraft *draft);
/* Notes that what is appended next is printed in `area` of the line's frame. */
void draft_start_line(BlockDraft *draft, const Layout *layout, const Line *line, Area area);
/* Appends some of the line's text, and notes what of it is bold. */
void draft_append(BlockDraft *draft, const Layout *layout, const Line *line, TextRange part);
/* Appends lines [first, end) as rows. A table's cells keep their columns; other text keeps about
 * the place at which it was printed. */
void draft_append_rows(BlockDraft *draft, const Layout *layout, guint first, guint end,
                       bool is_table);
/* Adds the block with its lines and anchors, and returns its position. */
guint draft_publish(BlockDraft *draft, const Layout *layout, Paper *paper);

/* Makes formulae of the scraps that belong to a display, and text of those that belong to prose. */
void layout_find_displays(Layout *layout);
/* True for the number of an equation on a line of its own. */
bool line_is_bare_tag(const Line *line);
/* One past the last line of the equation that starts at `first`. */
guint display_end(const Layout *layout, guint first);
Area display_area(const Layout *layout, guint first, guint end);
