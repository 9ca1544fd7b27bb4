/* A place in a paper, in the one spelling that all its spellings share. */
#pragma once

#include <glib.h>

constexpr size_t PLACE_KEY_SIZE = 48;

typedef struct {
    char key[PLACE_KEY_SIZE]; /* "sec:2.2", "fig:4b", "abstract", "name:related-work" */
} Place;

/* In the order of place_compare. */
typedef enum {
    PLACE_ABSTRACT,
    PLACE_SECTION,
    PLACE_NAME,
    PLACE_APPENDIX,
    PLACE_EQUATION,
    PLACE_TABLE, /* the floats run from here to PLACE_LISTING */
    PLACE_FIGURE,
    PLACE_SCHEME,
    PLACE_CHART,
    PLACE_PLATE,
    PLACE_EXHIBIT,
    PLACE_BOX,
    PLACE_ALGORITHM,
    PLACE_PROTOCOL,
    PLACE_PROCEDURE,
    PLACE_LISTING,
    PLACE_THEOREM, /* the statements run from here to PLACE_FACT */
    PLACE_LEMMA,
    PLACE_PROPOSITION,
    PLACE_COROLLARY,
    PLACE_DEFINITION,
    PLACE_REMARK,
    PLACE_ASSUMPTION,
    PLACE_CONJECTURE,
    PLACE_CLAIM,
    PLACE_PROBLEM,
    PLACE_QUESTION,
    PLACE_EXAMPLE,
    PLACE_OBSERVATION,
    PLACE_FACT,
    PLACE_PROOF, /* "proof:thm:2.1" */
    PLACE_REFERENCE,
    PLACE_CITATION, /* "cite:hall-etal-2019" */
    PLACE_FOOTNOTE,
    PLACE_PAGE,
    PLACE_KINDS,
} PlaceKind;

/* `number` is what follows the colon, in ASCII; it is cut to fit. */
Place place_make(PlaceKind kind, const char *number);
/* The place that a heading's words name: name:conclusion for "CONCLUDING REMARKS". False where
 * they hold no Latin letter. */
[[nodiscard]] bool place_from_heading(const char *words, size_t length, Place *place);

/* PLACE_KINDS for a key that is no place's. */
PlaceKind place_kind(const Place *place);
/* What follows the colon, borrowed; "" for the abstract. */
const char *place_number(const Place *place);
bool place_kind_is_statement(PlaceKind kind);
bool place_kind_is_float(PlaceKind kind);
/* Of the floats, those that are drawn, and those that list steps. */
bool place_kind_is_picture(PlaceKind kind);
bool place_kind_has_steps(PlaceKind kind);

/* tab:S2 for tab:2. A place that is not numbered in digits stays as it is. */
Place place_in_supplement(const Place *place);
/* The reverse. False for a place that is not a supplement's. */
[[nodiscard]] bool place_out_of_supplement(const Place *place, Place *plain);
/* thm:2 for proof:thm:2. */
Place place_proved(const Place *proof);

bool place_equal(const Place *a, const Place *b);

/* Paper order, as far as it is known without the paper: the abstract, sections with their
 * subsections, appendices, then each other kind by number. */
int place_compare(const Place *a, const Place *b);

/* sec:2 for sec:2.2, fig:4 for fig:4b. False where there is none. */
[[nodiscard]] bool place_parent(const Place *place, Place *parent);

/* True for the abstract, sections, named sections and appendices. */
bool place_is_section(const Place *place);

/* "Section 2.2", for a place whose own wording is not at hand. The caller frees it. */
char *place_title(const Place *place);
/* The same with Roman numerals: "Section II-B", "Table IV". */
char *place_title_roman(const Place *place);
