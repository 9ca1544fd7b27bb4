#pragma once

#include "refdesk/page/page.h"

typedef struct {
    TextRange range; /* empty for a gap */
    guint block;
    int indent;
    bool bullet; /* to be drawn in the two columns before the text */
} Line;

/* The page's lines (Line), broken at words. Prose keeps within `prose_width` as well. */
GArray *wrap_page(const Page *page, int width, int prose_width);

/* The line that holds a byte of the page; 0 where there are no lines. */
guint wrap_line_at(GArray *lines, size_t offset);
