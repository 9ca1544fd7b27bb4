/* The paper's own references: "(5)", "[20]", "Appendix E.1", "Smith et al. (2019)", and from a
 * theorem's name to its proof. */
#pragma once

#include "refdesk/paper/locate.h"
#include "refdesk/paper/match/concordance.h"

typedef struct {
    TextRange words; /* in the block's text */
    Place place;     /* paper_locate finds it */
} PaperLink;

/* The `count` links of a block, each to another block, in order and without overlap. Borrowed. */
const PaperLink *paper_links(const Concordance *concordance, guint block, guint *count);
