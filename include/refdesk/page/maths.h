/* Inline LaTeX as readable Unicode. */
#pragma once

#include "refdesk/base/text.h"

typedef struct {
    TextRange whole; /* with its delimiters */
    TextRange source;
} Formula;

/* Finds the first formula that starts at or after byte `from`. Prices are not formulae.
 * Finding all of a text's formulae in turn takes linear time. */
bool maths_find(const char *text, size_t length, size_t from, Formula *formula);

/* Appends a formula's source as clean text on one line. Unknown macros stay as written. */
void maths_append(GString *out, const char *source, size_t length);

/* Appends clean text with each of its formulae rendered. */
void maths_append_prose(GString *out, const char *text, size_t length);
