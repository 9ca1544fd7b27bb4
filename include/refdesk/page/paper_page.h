/* A paper as a page: reflowed, with pictures, its own references as links, and a margin that shows
 * where the review leads. */
#pragma once

#include "refdesk/page/dossier.h"
#include "refdesk/paper/locate.h"
#include "refdesk/paper/picture/picture.h"

/* Blocks of a paper, from `first` up to `end`. */
typedef struct {
    guint first;
    guint end;
} BlockRange;

/* All of it is borrowed for the call. */
typedef struct {
    const Graphics *graphics;
    char *const *formulae;  /* for each block of a PDF, its equation where that has been read */
    int columns;            /* for equations */
    const char *gap_advice; /* stands under an equation with a gap */
    BlockRange blocks;
} PaperLook;

/* A stretch of the page's text, and where in the paper it starts. */
typedef struct {
    TextRange range;
    guint block;
    size_t offset;
} Seam;

/* Fills `seams` (Seam), by which the next three find their way. */
[[nodiscard]] Page *paper_page(const Dossier *dossier, const PaperLook *look, GArray *seams);

TextRange seams_range_of_blocks(GArray *seams, BlockRange blocks);
/* The spot's very words; empty where it has none. */
TextRange seams_range_of_words(GArray *seams, const Paper *paper, const PaperSpot *spot);
/* The paper's block and byte that a byte of the page shows. */
PaperSpot seams_spot_at(GArray *seams, const Paper *paper, size_t offset);

/* A block for each printed page, whose picture has the spot marked and stands for the page's
 * text. */
[[nodiscard]] Page *paper_printed_pages(const Paper *paper, const PaperSpot *spot);

/* The blocks that a spot covers, which for a part of a float are all of the float's. */
BlockRange paper_spot_blocks(const Paper *paper, const PaperSpot *spot);
/* A printed page, with what it holds of the spot marked. */
Clipping paper_spot_on_page(const Paper *paper, const PaperSpot *spot, int page);
/* The spot's very words, or else all that it covers. The caller frees it. */
[[nodiscard]] char *paper_spot_text(const Paper *paper, const PaperSpot *spot);

/* An anchor's number and words on one line. The caller frees it. */
[[nodiscard]] char *paper_anchor_name(const PaperAnchor *anchor, bool maths);
