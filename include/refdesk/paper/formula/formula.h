/* Rebuilds the display equations of a PDF from where their glyphs and rules are printed. */
#pragma once

#include "refdesk/paper/paper.h"

/* For each equation on the page, sets `sources[block]` to text for maths_append_display, which the
 * caller frees. What cannot be rebuilt is MATHS_GAP in it. Blocks, and may run on any thread. */
[[nodiscard]] bool formula_read_page(const Paper *paper, int page, char **sources, const Stop *stop,
                                     GError **error);
