/* A formula, or an argument within one, being set on one line. It spaces its atoms much as TeX
 * does, and adds the brackets that the second dimension made needless. */
#pragma once

#include "tree.h"

typedef struct {
    GString *text;
    bool tight; /* in a script, where operators take no space */
    MathsKind last;
    bool wants_space;
    bool ends_in_name; /* a letter that came next would seem part of it */
    bool ends_in_fraction;
    size_t fraction_start;
    size_t open_brackets;
    size_t bar_depth; /* open_brackets just inside an unclosed | or ‖, else 0 */
    /* These two count only what stands outside brackets. A number or a word is one factor. */
    size_t factors;
    bool has_operator;
    bool has_word;
} MathsLine;

MathsLine maths_line_new(bool tight);
void maths_line_clear(MathsLine *line);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MathsLine, maths_line_clear)

void maths_line_put(MathsLine *line, MathsKind kind, const char *text);
/* `in_word` joins a letter to the one before it. */
void maths_line_put_character(MathsLine *line, MathsKind kind, const char *text, bool in_word);
void maths_line_put_fraction(MathsLine *line, MathsLine *above, MathsLine *below);
void maths_line_put_script(MathsLine *line, MathsLine *script, char position);

/* In inline.c. */
void maths_line_put_node(MathsLine *line, const MathsNode *node);
MathsLine maths_line_of(const MathsNode *list, bool tight);

/* Readies the line for a script on what was put last. */
void maths_line_end_factor(MathsLine *line);
/* Puts a combining mark on the line's first character, unless it would not cover the whole. */
[[nodiscard]] bool maths_line_take_mark(MathsLine *line, const char *mark);

/* Brackets the whole line unless it is a single factor. */
void maths_line_bind(MathsLine *line);
