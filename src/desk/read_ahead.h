/* Reads records on all cores, a little ahead of their use. */
#pragma once

#include "refdesk/desk/desk.h"

typedef struct ReadAhead ReadAhead;

/* Both borrow their arguments, and the desk must not update meanwhile. */
[[nodiscard]] ReadAhead *read_ahead_reviews(Desk *desk, const Row *rows, size_t count);
/* Each path is as json_path_steps gives it. */
[[nodiscard]] ReadAhead *read_ahead_values(Desk *desk, const Row *rows, size_t count,
                                           const GPtrArray *paths, bool confidential);
void read_ahead_free(ReadAhead *ahead);

/* For each of the rows in turn; the caller's. */
[[nodiscard]] Review *read_ahead_next_review(ReadAhead *ahead, GError **error);
/* An array with the value at each path, which for a path with * is a list. */
[[nodiscard]] json_object *read_ahead_next_values(ReadAhead *ahead, GError **error);
