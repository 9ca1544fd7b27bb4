/* Where a place stands in a paper. */
#pragma once

#include "refdesk/paper/paper.h"

typedef struct {
    const PaperAnchor *anchor; /* borrowed; nullptr for a spot that is in no outline */
    guint block;
    int page;
    bool found;
    bool enclosing; /* the paper lacks the place, and this is the section that would hold it */
    /* Where the very words are known they run from byte `words.start` of `block` to byte
     * `words.end` of the block `more_blocks` further on. Otherwise all three are 0. */
    TextRange words;
    guint more_blocks;
} PaperSpot;

PaperSpot paper_locate(const Paper *paper, const Place *place);
