/* The one rule for what a word is, shared by the index, queries and highlighting.
 * A word is a run of letters and digits, folded to lower case without accents. A Greek letter is
 * a word of its own and reads as its name; so is a symbol, or a character of a script without
 * spaces. */
#pragma once

#include "refdesk/base/text.h"

/* Only this many bytes of a word count. */
enum { WORD_LIMIT = 64 };

typedef struct {
    char text[WORD_LIMIT + 32]; /* padded with NULs to a multiple of 16 */
    size_t length;
    TextRange range;
    bool respelt; /* it was written with more than ASCII */
    bool single;  /* it is one character that stands alone */
} Word;

/* Reads the first word of clean text that starts at or after `word->range.end`, so a Word that
 * starts all zero walks through the text. */
bool word_next(const char *text, size_t length, Word *word);
