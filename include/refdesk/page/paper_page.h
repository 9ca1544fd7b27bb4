#pragma once

#include "refdesk/page/dossier.h"

/* The dossier's paper, block for block, with a margin link where the review cites it. */
Page *paper_page(const Dossier *dossier);

/* An anchor's number and words on one line. The caller frees it. */
char *paper_anchor_name(const PaperAnchor *anchor, bool maths);
