/* The rows that match the query, with a cursor. The current row need not match: undo or a link can
 * lead anywhere. It is then a guest, listed above the matches until the cursor leaves it. */
#pragma once

#include "refdesk/desk/selection.h"
#include "refdesk/ui/grid.h"
#include "ui/widget/keymap.h"

/* How long one turn of the event loop may spend confirming phrases. */
constexpr int CONFIRM_MICROSECONDS = 3000;

typedef struct List List;

/* Borrows the desk. The list is not usable until list_select has succeeded. */
List *list_new(Desk *desk);
void list_free(List *list);

/* A nullptr query (`typed`) or sort stays as it is. The cursor stays on `preferred` if that
 * matches, and otherwise goes to the top. A mistake changes nothing. */
[[nodiscard]] bool list_select(List *list, const char *typed, const char *sort, Row preferred,
                               GError **error);
/* After the desk has changed. Without `keeps_row`, a sorted list goes back to its first row. A new
 * relevance reorders only the rows below the cursor. */
void list_reselect(List *list, bool keeps_row);
/* Carries on confirming a phrase for a few milliseconds. */
void list_advance(List *list);
bool list_is_confirming(const List *list);

const char *list_query_text(const List *list);
const char *list_sort(const List *list);
bool list_is_by_relevance(const List *list);
const Query *list_query(const List *list);
const Selection *list_selection(const List *list);
/* Grows with each new query. */
unsigned list_query_count(const List *list);

/* ROW_NONE in an empty list. */
Row list_row(const List *list);
/* Of the current row in the selection; -1 for a guest. */
gssize list_position(const List *list);
/* These four count a guest. */
size_t list_length(const List *list);
size_t list_cursor(const List *list);
Row list_row_at(const List *list, size_t index);
void list_move_to(List *list, gssize index);
void list_go_to_row(List *list, Row row);

/* Why the list is empty, and on a second line what to do. The caller frees it. */
char *list_empty_advice(const List *list, const Keymap *keymap);

/* A selection to count from, apart from the list's, or nullptr. The caller frees it, then the
 * query. */
[[nodiscard]] Selection *list_select_aside(const List *list, const char *text, Query **query);
