/* The TeX in prose as readable Unicode. All of this may run on any thread. */
#pragma once

#include "refdesk/base/text.h"

typedef struct {
    TextRange whole; /* with its delimiters */
    TextRange source;
    bool is_text; /* no formula, but a command such as \"o, \% or \textit{words} */
} Formula;

/* Finds the first formula that starts at or after byte `from`. Prices are not formulae.
 * Finding all of a text's formulae in turn takes linear time. */
[[nodiscard]] bool maths_find(const char *text, size_t length, size_t from, Formula *formula);

/* Appends a formula's source as clean text on one line. Unknown macros stay as written. */
void maths_append(GString *out, const char *source, size_t length);

/* Appends clean text as its reader sees it: with all that maths_find finds rendered. */
void maths_append_prose(GString *out, const char *text, size_t length);
