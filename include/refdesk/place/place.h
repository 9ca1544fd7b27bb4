/* A place in a paper, in the one spelling that all its spellings share. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { PLACE_KEY_SIZE = 48 };

typedef struct {
    char key[PLACE_KEY_SIZE]; /* "sec:2.2", "fig:4b", "abstract", "name:related-work" */
} Place;

bool place_equal(const Place *a, const Place *b);

/* Paper order, as far as it is known without the paper: the abstract, sections with their
 * subsections, appendices, then each other kind by number. */
int place_compare(const Place *a, const Place *b);

/* sec:2 for sec:2.2, fig:4 for fig:4b. False where there is none. */
bool place_parent(const Place *place, Place *parent);

/* True for the abstract, sections, named sections and appendices. */
bool place_is_section(const Place *place);

/* "Section 2.2", for a place whose own wording is not at hand. The caller frees it. */
char *place_title(const Place *place);
