/* What is being looked for in the panes: the text that the user typed, else the query's words. */
#pragma once

#include "refdesk/desk/selection.h"
#include "refdesk/page/tabs.h"

typedef struct Finder {
    char *text; /* or nullptr */
    Query *words;
    unsigned query_count; /* of the list, when hits were last marked */
} Finder;

/* "" ends the search. */
void finder_set(Finder *finder, Desk *desk, const char *text);

/* A review's page, in which a query's words are hits. */
typedef struct {
    const Query *query;
    const Review *review;
    Tab tab;
} QueriedReview;

/* A new array of TextRange. `queried` is nullptr for any other page. */
GArray *finder_hits(const Finder *finder, const Page *page, const QueriedReview *queried);
