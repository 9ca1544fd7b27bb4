/* Reads every item of one record, as JSON or as text. */
#pragma once

#include "refdesk/record/record.h"

/* Each Review that is something; none where the text is no record. */
GPtrArray *items_of(const char *text);

/* "Reviewer 1 6 CONDITIONAL HIGH 2+1" for a review, and the kind for a note, with " | " between. */
char *outline_of(const char *text);

/* Every passage and answer, each on a line. */
char *open_text_of(const Review *review);
