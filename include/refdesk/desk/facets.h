/* Counts over a selection. */
#pragma once

#include "refdesk/desk/selection.h"

typedef struct {
    char *value; /* as lists show it and query_text_with takes it; "none" where it is missing */
    size_t count;
} FacetCount;

/* FacetCount for each value that occurs: in scale or number order where the field has one, else
 * the commonest first. At most `limit` of them, which is 1 or more. A paper counts for each
 * value that any of its reviews has, as a filter would find it. */
GArray *facets_count(Desk *desk, const Selection *selection, Field field, size_t limit);

/* The same in slices, since the keywords of a large selection take longer than a key may wait.
 * It borrows only the desk. */
typedef struct Census Census;

Census *census_new(Desk *desk, const Selection *selection, Field field, size_t limit);
void census_free(Census *census);
/* Works for about `microseconds`. True once it is done, and census_counts may be called. */
bool census_advance(Census *census, int64_t microseconds);
GArray *census_counts(Census *census);

/* Each axis has at most this many labels: the commonest. */
constexpr size_t FACET_GRID_LIMIT = 20;

typedef struct {
    GArray *verdicts;    /* FacetCount */
    GArray *confidences; /* FacetCount */
    size_t *cells;       /* a row of confidences for each verdict */
} FacetGrid;

FacetGrid facets_grid(Desk *desk, const Selection *selection);
void facet_grid_clear(FacetGrid *grid);

/* How many papers in the whole desk have each Decision. */
typedef struct {
    size_t of[DECISION_DROP + 1];
} Triage;

Triage facets_triage(Desk *desk);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Census, census_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FacetGrid, facet_grid_clear)
