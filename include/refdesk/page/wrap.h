#pragma once

#include "refdesk/page/page.h"

typedef struct {
    TextRange range; /* empty for a gap */
    guint block;
    int indent;
    bool bullet;     /* to be drawn in the two columns before the text */
    bool is_cut;     /* an ellipsis is to be drawn after the text */
    int picture_row; /* from 1, where the line is a row of a picture; its range is then empty */
} ScreenLine;

/* The page's lines (Line), broken at words. Prose keeps within `prose_width` as well. */
GArray *wrap_page(const Page *page, int width, int prose_width);

/* How blocks with a clipping are laid out: as rows at the block's end, after those lines of a
 * table's text that hold some of `sought`. */
typedef struct {
    /* Negative where the picture has failed: a table's text is then shown too, over one row. */
    int (*rows)(const Clipping *clipping, const void *data);
    const void *data;
    GArray *sought; /* TextRange, in order; or nullptr */
} WrapPictures;

/* Without `pictures`, such blocks are text like any other. */
GArray *wrap_page_with(const Page *page, int width, int prose_width, const WrapPictures *pictures);

/* The line that holds a byte of the page; 0 where there are no lines. */
guint wrap_line_at(GArray *lines, size_t offset);
