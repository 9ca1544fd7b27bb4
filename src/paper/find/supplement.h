/* A supplement that is bound in with its paper. Where it numbers from 1 again, its places take the
 * keys that "Supplementary Table 1" has: tab:S1. */
#pragma once

#include "refdesk/paper/paper.h"

/* "Supplemental Material for: ...", "Tides: Supplementary Information". */
bool supplement_is_title(const char *text);
/* True for name:supplementary-material. */
bool supplement_is_named(const Place *place);

/* These are borrowed, and nullptr for none. */
const PaperAnchor *supplement_heading(const Paper *paper);
const PaperAnchor *supplement_or_appendix(const Paper *paper);

/* Gives new keys to the places whose numbers start again in a supplement or appendix. */
void paper_number_supplement(Paper *paper);
/* True for such a place, as against one that is printed "S1". */
bool supplement_was_renumbered(const PaperAnchor *anchor);
