/* A formula's LaTeX, parsed. Any text parses: what is left open is closed at the end. */
#pragma once

#include "symbols.h"

/* A walk that recurses into `parts` goes no deeper than this. */
constexpr int MATHS_DEPTH_LIMIT = 64;

typedef struct MathsNode MathsNode;

struct MathsNode {
    MathsKind kind;
    MathsFont font;      /* in force where it stands */
    const char *name;    /* of its macro or environment; nullptr for a character or a plain group */
    const char *text;    /* an atom as it is shown, else its symbol's text */
    MathsNode *parts[2]; /* lists: its arguments, or what it encloses */
    MathsNode *next;
    char character[8]; /* as it was typed */
};

typedef struct {
    MathsNode *first;
    GPtrArray *memory;
} MathsTree;

typedef struct {
    const char *name; /* the start of it */
    const char *open;
    const char *close;
    const char *cell_separator; /* on one line */
    const char *alignment;      /* l, c or r for each column, repeated */
} MathsEnvironment;

MathsTree maths_parse(const char *source, size_t length);
void maths_tree_clear(MathsTree *tree);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MathsTree, maths_tree_clear)

const MathsEnvironment *maths_environment(const char *name);
