#pragma once

#include "refdesk/place/locator.h"
#include "refdesk/record/review.h"

typedef struct {
    Place place;
    TextRange words; /* within the passage */
    int passage;
    bool whole; /* as in PlaceRef */
    bool roman;
} Mention;

/* Every Mention in a review, by passage and then by position. */
GArray *mentions_find(const Review *review);

/* The sentence of the passage that holds the mention. */
TextRange mention_sentence(const Review *review, const Mention *mention);

/* The place as the referee wrote it, made whole where it stood in a list: "Table II" for the
 * end of "Tables I-II". The caller frees it. */
char *mention_wording(const Review *review, const Mention *mention);
/* The same, given the text of its passage. */
char *mention_wording_in(const char *text, const Mention *mention);
