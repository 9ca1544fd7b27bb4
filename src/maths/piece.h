/* A list of nodes as pieces that stand side by side, each with its scripts. */
#pragma once

#include "box.h"
#include "tree.h"

typedef struct {
    MathsKind kind;        /* of an atom, or MATHS_SPACE, MATHS_CELL or MATHS_ROW */
    const MathsNode *node; /* where it is set as on one line; else it is `box` */
    TextBox box;
    bool stands_apart; /* a neighbour that touched it would seem part of it */
    bool takes_limits; /* its scripts go over and under it */
    bool is_sized;     /* a bracket after \left, \big or the like */
    /* The rows that brackets around it must span. Scripts do not count. */
    int above;
    int below;
    int depth;      /* in brackets */
    TextBox raised; /* these two have no rows where there is no such script */
    TextBox lowered;
    bool has_word_script;
} MathsPiece;

GArray *pieces_new(void);
/* `tight` is for scripts, where operators take no space. */
void pieces_add(GArray *pieces, const MathsNode *list, bool tight);

/* Pieces [first, end) side by side. With `continues`, a sign at the start is an operator.
 * `ends`, if given, gets the column at which each ends. */
TextBox pieces_set(const GArray *pieces, guint first, guint end, bool tight, bool continues,
                   int *ends);

/* Gives the brackets among pieces [first, end) the height of what they enclose. */
void pieces_stretch(GArray *pieces, guint first, guint end);

/* Rows and cells as a table, whose baseline is its middle. `baselines`, if given, gets each
 * row's (int), counted from the top. */
TextBox pieces_set_grid(GArray *pieces, const char *alignment, bool tight, GArray *baselines);

static inline MathsPiece *piece_at(const GArray *pieces, guint position)
{
    return &g_array_index(pieces, MathsPiece, position);
}
