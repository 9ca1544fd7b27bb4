#pragma once

#include "refdesk/query/query.h"

/* One line of a review that shows why it matched. */
typedef struct {
    int columns;
    uint64_t stamp; /* of the record, for the caller to set */
    GString *text;  /* empty where no passage has a hit */
    GArray *hits;   /* TextRange */
} Snippet;

/* `review` may be nullptr. */
Snippet *snippet_new(const Query *query, const Review *review, int columns, bool maths);
void snippet_free(void *data);
