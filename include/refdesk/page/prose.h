/* Prose as its writer meant it to look: Markdown and maths rendered, with links laid over it. */
#pragma once

#include "refdesk/page/targets.h"

/* A target, laid over its words in the source. */
typedef struct {
    TextRange words;
    const Target *target;
    int index;          /* of the target, which its link carries */
    const Target *sign; /* whose sign stands after the words */
} Accent;

typedef struct {
    const char *text; /* clean */
    size_t length;
    Style style;
    bool markdown;
    bool maths;
    size_t limit; /* where not 0, it stays on one line and ends after about so many bytes */
    const GArray *accents; /* Accent, in order; one that overlaps the last is left out */
} RichText;

/* Adds to the current block. Outside a heading, Markdown may open further blocks, which belong to
 * the same passage and comment. */
void page_add_rich(Page *page, const RichText *rich);
