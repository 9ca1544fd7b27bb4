#pragma once

#include "refdesk/page/dossier.h"

/* The dossier's paper, block for block, with a margin link where the review cites it. */
Page *paper_page(const Dossier *dossier);

/* Adds an anchor's number and words on one line. */
void paper_page_add_anchor(Page *page, const PaperAnchor *anchor, Style style, bool maths);
