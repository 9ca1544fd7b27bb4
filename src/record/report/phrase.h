/* Stock phrases, which stand among a report's comments and are none. */
#pragma once

#include "line.h"

/* "None", "See the weaknesses" and their like. */
bool phrase_says_nothing(const char *bytes, size_t length);
/* "Thank you for ...". */
bool phrase_is_courtesy(ReportText text, TextRange words);
/* "This paper proposes ...". */
bool phrase_retells_paper(ReportText text, TextRange words);

/* Whether a word in the range starts with one of the prefixes, which are in lower case. */
bool phrase_is_among(ReportText text, TextRange range, const char *const *prefixes);
