/* The query language: one meaning in the prompt and in -q. */
#pragma once

#include "refdesk/base/text.h"
#include "refdesk/table/table.h"

constexpr int QUERY_DEPTH_LIMIT = 50;
constexpr int QUERY_TERM_LIMIT = 500;

typedef struct Query Query;

/* A mistake is ERROR_USAGE, with its column and a suggestion. The table says which labels exist,
 * and `saved` maps the name in "@name" to a query's text. */
[[nodiscard]] Query *query_compile(const char *text, Table *table, GHashTable *saved,
                                   GError **error);
void query_free(Query *query);
/* As table_check, for each of its fields: what compiling cannot know until the input is read. */
[[nodiscard]] bool query_check(const Query *query, Table *table, GError **error);
bool query_is_empty(const Query *query);
/* True where it asks about the prose, and so needs the word index. */
bool query_needs_words(const Query *query);

/* The key of the paper that an arXiv id in any form, or an OpenReview address, names; else nullptr.
 * The caller frees it. `version` gets 0 where none is named. */
char *query_pasted_key(const char *text, int *version);

/* What may stand before a colon, and what after "is:". Both end with nullptr. */
const char *const *query_term_names(void);
const char *const *query_flag_names(void);

/* Appends the TextRange of each word, phrase or place in `text`, as it is shown, that the query
 * asks for, in order and without overlap. PART_COUNT stands for text of any part. Returns how many
 * of the query's terms it found. */
size_t query_find_hits(const Query *query, Part part, const char *text, size_t length,
                       GArray *hits);

/* Editing a query's text, for facets and filter keys. Both see only a top-level `field:a,b` term.
 * The values it lists; the caller frees them with g_strfreev. */
char **query_text_values(const char *text, Field field);
/* The text with that term listing `values`, or without the term where there are none. */
char *query_text_with(const char *text, Field field, const char *const *values);
/* Appends a value as it is typed after "field:" to mean just that value. */
void query_append_value(GString *out, Field field, const char *value);
/* For text that is being typed: the name before the colon of the term that it ends in, or nullptr.
 * `start` gets where the unfinished name or value starts. The caller frees the name. */
char *query_text_open_term(const char *text, size_t *start);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Query, query_free)
