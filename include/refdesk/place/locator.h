/* Finds the places that a text names. */
#pragma once

#include "refdesk/base/text.h"
#include "refdesk/place/place.h"

typedef enum {
    LOCATOR_LABEL, /* a comment's `section`, or what a user typed to name a place */
    LOCATOR_PROSE,
} LocatorMode;

typedef struct {
    Place place;
    TextRange words; /* the places inside a range share its words; otherwise none overlap */
} PlaceRef;

/* Appends a PlaceRef for each place named in clean text, in the text's order. */
void locator_scan(const char *text, size_t length, LocatorMode mode, GArray *refs);
