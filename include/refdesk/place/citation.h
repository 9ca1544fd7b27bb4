/* Citations by author and year. Only a paper's bibliography can tell "Hall (2019)" from "March
 * 2019", so locator_scan leaves them alone. */
#pragma once

#include "refdesk/place/locator.h"

constexpr size_t CITATION_NAME_SIZE = 17;

/* Surnames are in lower-case ASCII letters, cut to fit. */
typedef struct {
    char first[CITATION_NAME_SIZE];
    char second[CITATION_NAME_SIZE]; /* "" for none */
    bool has_more;                   /* "et al." */
    char year[sizeof "2019a"];
} AuthorYear;

/* Appends a PlaceRef of PLACE_CITATION for all that looks like one, in the text's order. */
void citation_scan(const char *text, size_t length, GArray *refs);

[[nodiscard]] bool citation_of_place(const Place *place, AuthorYear *citation);

/* Writes a word as a surname of an AuthorYear. */
void citation_fold_name(const char *word, size_t length, char name[static CITATION_NAME_SIZE]);
