/* What points into a paper without naming a place: quotations, line numbers and bare numbers in
 * brackets. Only the paper can bear these out. Each scan appends in the text's order. */
#pragma once

#include "refdesk/place/locator.h"

/* Appends a TextRange for each quotation with its marks, and for each run of lines after "> ". */
void clue_scan_quotations(const char *text, size_t length, GArray *ranges);

/* What a quotation has between its marks. */
TextRange clue_unquote(const char *quotation, size_t length);

/* True for words that the referee proposes, imagines or takes from another work. */
bool clue_is_own_wording(const char *text, size_t length, TextRange quotation);
/* True for a place that the paper is not said to have: "add a Section 6". */
bool clue_is_doubtful_place(const char *text, size_t length, TextRange words);

typedef struct {
    TextRange words;
    int first;
    int last;
} LineRef;

/* Appends a LineRef for "L123", "lines 112-117" and the like, but not for an algorithm's lines. */
void clue_scan_lines(const char *text, size_t length, GArray *lines);

/* Appends a PlaceRef for each "(4)" that reads as an equation and "[12]" that reads as a citation.
 */
void clue_scan_bare(const char *text, size_t length, GArray *refs);
/* True where the text lists works of its own: "[1] Hall, K. ...". */
bool clue_has_bibliography(const char *text, size_t length);
