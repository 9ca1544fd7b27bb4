/* Ratings as reviewers give them. A verdict comes from a label's words or a known venue's scale:
 * the same bare number is a weak reject in one year and an accept in the next. */
#pragma once

/* The number that starts a label such as "-1 (weak reject)" or "3.5/5"; NAN where none does. */
double scale_number(const char *label);
/* The same, or else the one that ends it, as in "Likely reject (2)". */
double scale_rating(const char *label);

/* These give a label of the field's scale, or nullptr where they cannot tell. */
const char *scale_verdict_of_words(const char *label);
/* `venue` is a name or an OpenReview id that holds the year: "NeurIPS.cc/2025/Conference". */
const char *scale_verdict_at_venue(const char *venue, double rating);
const char *scale_confidence(const char *label);
