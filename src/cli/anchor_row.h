/* The three columns that `outline` and `locate` print. */
#pragma once

#include "refdesk/paper/paper.h"

/* "II-B Pruning rule". The caller frees it. */
char *anchor_words(const PaperAnchor *anchor);

/* Separated by tabs in a pipe; aligned, and cut to the width, on a terminal. */
void anchor_row_print(const Place *place, int page, const char *words);
