/* Finds the places that a text names. */
#pragma once

#include "refdesk/base/text.h"
#include "refdesk/place/place.h"

/* A range of more places than the first gives only its two ends, as does every range once a text
 * has given as many as the second. */
constexpr int LOCATOR_RANGE_LIMIT = 100;
constexpr guint LOCATOR_EXPANSION_LIMIT = 2000;

typedef enum {
    LOCATOR_LABEL, /* a comment's `section`, or what a user typed to name a place */
    LOCATOR_PROSE,
} LocatorMode;

typedef struct {
    Place place;
    TextRange words; /* the places inside a range share its words; otherwise none overlap */
    bool whole;      /* the words alone name just this place */
    bool roman;      /* it was numbered in Roman numerals */
    /* What only the paper can settle; paper_scan does. */
    bool is_proof;      /* "proof of Theorem 2" */
    bool in_appendix;   /* "Table 1 in the appendix" */
    bool counts_sheets; /* "PDF page 3", whatever is printed on it */
    Place dashed;       /* eq:2.14 for each of the range "(2-14)"; else an empty key */
} PlaceRef;

/* Appends a PlaceRef for each place named in clean text, in the text's order. */
void locator_scan(const char *text, size_t length, LocatorMode mode, GArray *refs);

/* Adds those of `further` that overlap none of `refs`. Both are in the text's order. */
void locator_merge(GArray *refs, const GArray *further);

/* Reads one place of the form "Fig. 4" or "Theorem 2.1" at the very start of the text, and no
 * list or range after it: "Figure 3-4" is fig:3.4. */
[[nodiscard]] bool locator_read(const char *text, size_t length, PlaceRef *ref);

/* The same for a bare number of a known kind: "II-B", "(4a)", "S3". */
[[nodiscard]] bool locator_read_number(const char *text, size_t length, PlaceKind kind,
                                       PlaceRef *ref);
