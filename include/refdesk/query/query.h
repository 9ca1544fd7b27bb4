/* The query language: one meaning in the prompt and in -q. */
#pragma once

#include "refdesk/base/text.h"
#include "refdesk/record/field.h"
#include "refdesk/record/review.h"

typedef struct Query Query;

void query_free(Query *query);
bool query_is_empty(const Query *query);

/* Appends the TextRange of each word or phrase in clean `text` that the query asks for, in order
 * and without overlap. PART_COUNT stands for text of any part. */
void query_find_hits(const Query *query, Part part, const char *text, size_t length, GArray *hits);

/* One line of about `columns` from the review, showing why it matched, with the hits in it.
 * False where the query matched on columns alone. */
bool query_snippet(const Query *query, const Review *review, int columns, GString *snippet,
                   GArray *hits);

/* Editing a query's text, for facets and filter keys. Both see only a top-level `field:a,b` term.
 * The values it lists; the caller frees them with g_strfreev. */
char **query_text_values(const char *text, Field field);
/* The text with that term listing `values`, or without the term where there are none. */
char *query_text_with(const char *text, Field field, const char *const *values);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Query, query_free)
