/* Where a place stands in a paper. */
#pragma once

#include "refdesk/paper/paper.h"
#include "refdesk/place/locator.h"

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

/* One past the last block of what stands at a spot: a section, a float, a statement. */
guint paper_spot_end(const Paper *paper, const PaperSpot *spot);
/* The same for the spot of a place, which may be a whole page. */
guint paper_place_end(const Paper *paper, const Place *place, const PaperSpot *spot);

/* True for a place in the supplement, where the file has none. */
bool paper_lacks_supplement(const Paper *paper, const Place *place);

/* locator_scan with the paper at hand, whose numbering settles "Eq. (2-14)", and which bears out
 * proofs, author-year citations and, in a label, the words of its headings. Gives PlaceRef. */
[[nodiscard]] GArray *paper_scan(const Paper *paper, const char *text, size_t length,
                                 LocatorMode mode);
/* The same for what a user typed, which may also be a key such as "sec:2.2". Words that name no
 * place are taken as a heading's. */
[[nodiscard]] GArray *paper_read_locator(const Paper *paper, const char *typed);
