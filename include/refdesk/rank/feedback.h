/* The undecided papers that rank best are likely keeps too, and have words that no keep has had
 * yet. So papers are lifted a little by their likeness to those. */
#pragma once

#include "refdesk/rank/corpus.h"

/* `scores` is by row. `undecided` has one Row for each such paper. */
void feedback_apply(const Corpus *corpus, const GArray *undecided, float *scores);
