/* Pairs captions with bodies by geometry, one frame at a time. Poppler shows text and no ink, so a
 * table is the rows next to its caption, and a figure is the room that the text leaves it. Prose,
 * headings and numbered equations are walls that no float passes. */
#pragma once

#include "paper/layout/layout.h"

typedef enum {
    WALL_NONE,
    WALL_LOW,  /* it bounds a figure, but could be a row or a note of a table */
    WALL_HIGH, /* it bounds every float */
} Wall;

constexpr int SURE_LEAN = 50;

typedef enum { SIDE_ABOVE, SIDE_BELOW } FloatSide;

/* A caption, and what has been found of its body. */
typedef struct {
    guint first; /* the caption's lines */
    guint end;
    PlaceKind kind;
    Area caption;
    Area lane; /* the strip of the frame, from top to bottom, in which the body may stand */
    Area span; /* the widest that the lane may become, across columns */
    Area body;
    guint site; /* as in Line, as is `part` */
    int part;
    int lean; /* more than 0 where the body seems to be below; the further from 0, the surer */
    bool is_picture; /* its body is a room, and not rows */
    bool is_settled;
} Claim;

typedef struct {
    Layout *layout;
    const Frame *frame;
    guint first; /* the frame's lines */
    guint end;
    const Wall *walls;        /* for each line of the layout */
    GHashTable *native_faces; /* those of the prose and the captions; a plot brings its own */
    GArray *claims;           /* Claim */
} Board;

/* What lies on one side of a caption. */
typedef struct {
    Area rows;    /* of the text that goes with the caption; may be empty */
    Area room;    /* as far as the first wall that a figure respects */
    int likeness; /* of `rows` to the body of such a float, from 0 to about 100 */
} Reach;

/* One for each line. The caller frees them. */
Wall *float_find_walls(const Layout *layout);
/* One past the last line of the caption that starts at `first`. */
guint float_caption_end(const Layout *layout, guint first);
/* Narrows each claim's lane, which starts as its caption's column, and sets its span. */
void float_find_lanes(const Board *board);
Reach float_reach(const Board *board, const Claim *claim, FloatSide side);
/* The same, but widens the lane where the float seems to cross the columns. */
Reach float_reach_widely(const Board *board, Claim *claim, FloatSide side);
/* Sets the areas of the sites of claims that are all settled. */
void float_record_boxes(const Board *board);
/* Gives the tables that were cut before or in this frame the rest of their rows. */
void float_continue_tables(const Board *board);
/* Pairs the captions of plain text with the verbatim lines next to them. */
void float_pair_in_text(Layout *layout);
/* Gives the caption's lines their role and a new site, which it returns. */
guint float_open_site(Layout *layout, guint first, guint end);

static inline Claim *board_claim(const Board *board, guint position)
{
    return &g_array_index(board->claims, Claim, position);
}

/* Makes the lines in the claim's body its own. */
void claim_take_lines(const Board *board, Claim *claim);
/* True for a line that is the claim's to take, or to stop at. */
bool claim_reaches(const Claim *claim, const Line *line);
