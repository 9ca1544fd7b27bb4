/* Reads and parses reviews on all cores, a little ahead of their use. */
#pragma once

#include "refdesk/desk/desk.h"

typedef struct ReadAhead ReadAhead;

/* Borrows its arguments, and the desk must not update meanwhile. With `paths`, as for
 * record_prune, each review holds only what those need. */
ReadAhead *read_ahead_new(Desk *desk, const Row *rows, size_t count, const GPtrArray *paths);
void read_ahead_free(ReadAhead *ahead);

/* As desk_review, for each of the rows in turn. */
Review *read_ahead_next(ReadAhead *ahead, GError **error);
