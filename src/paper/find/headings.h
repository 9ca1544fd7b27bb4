#pragma once

#include "paper/layout/layout.h"

typedef enum { NUMERAL_ARABIC, NUMERAL_ROMAN, NUMERAL_LETTER, NUMERAL_S } Numeral;

constexpr int HEADING_DEPTH = 4;
constexpr int HEADING_WORDS = 14;
constexpr int HEADING_CERTAIN = 8; /* the weight of a Markdown heading */

/* A line that may be a numbered heading. "I." is two of them: Roman, and a letter. */
typedef struct {
    guint line;
    Numeral numeral;
    int parts[HEADING_DEPTH];
    int depth;
    TextRange label;
    Font font;
    int prose;          /* words of the body before it, from the start of the paper */
    int weight;         /* how much it looks like a heading */
    bool says_appendix; /* "Appendix B" */
    bool has_stop;      /* "B." */
    bool is_item;       /* "2)" */
    bool after_end;     /* it follows the references or an "Appendix" heading */
    bool in_supplement;
} Numbered;

/* Gives roles and places to those of the Numbered that make the best sequence. */
void layout_number_headings(Layout *layout, const GArray *candidates);

/* Adds a Numbered for each way in which the line could be a heading. `site` gives its
 * `line`, `prose`, `after_end` and `in_supplement`. */
void heading_add_candidates(const Layout *layout, const Numbered *site, GArray *candidates);

/* Gives a named place to each paragraph after line `front_end` that a heading runs into. */
void heading_find_run_ins(Layout *layout, guint front_end);

bool heading_is_upper_case(const char *text);
/* How far a font is from the body's, in the ways that headings are: 0 to 5. */
int heading_emphasis(const Layout *layout, Font font, const char *title);
/* Where a heading in `font`, from byte `title` on, runs into its paragraph; else 0. */
size_t heading_run_in_end(const Layout *layout, const Line *line, size_t title, Font font);
