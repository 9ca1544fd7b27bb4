/* A part of a PDF that is shown as it is printed. */
#pragma once

#include "refdesk/paper/paper.h"

typedef enum {
    CLIPPING_NONE,
    CLIPPING_FIGURE,
    CLIPPING_TABLE, /* or any other float that is set in type */
    CLIPPING_EQUATION,
    CLIPPING_PAGE,
} ClippingKind;

constexpr int CLIPPING_MARKS = 6;
constexpr float CLIPPING_TEXT_POINTS = 9;

/* It has no padding, so its bytes can be hashed. */
typedef struct {
    ClippingKind kind;
    PaperBox box;
    int turn;                       /* degrees clockwise that make it upright */
    float type_size;                /* in points, where a table is set smaller than text; else 0 */
    PaperBox marks[CLIPPING_MARKS]; /* on a page: the spot; those past the last have no page */
} Clipping;

/* Whether the block is the part of a table that has run on to another column or page. */
bool clipping_runs_on(const Paper *paper, guint block);
/* The body of the float that the block is part of, the equation that it is, or the page that it
 * stands for because that could not be read. CLIPPING_NONE for any other. */
Clipping clipping_of_block(const Paper *paper, guint block);
/* `marks` holds PaperBox, of any pages, or is nullptr. CLIPPING_NONE where there is no such page.
 */
Clipping clipping_of_page(const Paper *paper, int page, const GArray *marks);
/* Any box of the paper, cut to what its page shows. */
Clipping clipping_of_box(const Paper *paper, ClippingKind kind, PaperBox box, int turn);
