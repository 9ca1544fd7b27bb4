/* The rows that match a query, in order. */
#pragma once

#include "refdesk/desk/desk.h"
#include "refdesk/query/query.h"

typedef struct Selection Selection;

/* A mistake is ERROR_USAGE, with its column and a suggestion. "@name" is a saved query. */
[[nodiscard]] Query *desk_compile(Desk *desk, const char *text, GError **error);

/* What could stand in place of the word that ends at byte `cursor` of a query being typed:
 * field names or values (char *), ready to insert. `start` gets where that word starts. */
GPtrArray *desk_complete(Desk *desk, const char *text, size_t cursor, size_t *start);

/* Takes a few milliseconds at any size. `sort` is "-novelty,arxiv_id", or nullptr or "" for the
 * input's order; a mistake in it is ERROR_USAGE. The query must outlive the selection. */
[[nodiscard]] Selection *selection_new(Desk *desk, const Query *query, const char *sort,
                                       GError **error);
void selection_free(Selection *selection);

/* Phrases are confirmed against the records, first rows first, so rows are only ever added at
 * the end. This works on that for about `microseconds`, and returns true when none is left. */
bool selection_advance(Selection *selection, int64_t microseconds);

/* True while rows may be missing, because confirming or the word index is unfinished. */
bool selection_is_partial(const Selection *selection);

/* Why a record could not be searched and was left out, or that no record has a path that the
 * query names; or nullptr. */
const char *selection_failure(const Selection *selection);

/* The first that it is sorted by, or FIELD_COUNT. */
Field selection_sort_field(const Selection *selection);
/* Moves those of the rows that it has to its start, in their order. */
void selection_put_first(Selection *selection, const Row *rows, size_t count);

size_t selection_count(const Selection *selection);
/* Borrowed until the next selection_advance. */
const Row *selection_rows(const Selection *selection);
/* Of the row, or by paper of its paper; -1 where that is not selected. */
gssize selection_position(const Selection *selection, Row row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Selection, selection_free)
