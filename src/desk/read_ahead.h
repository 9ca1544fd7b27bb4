/* Reads and parses records on all cores, a little ahead of their use. */
#pragma once

#include "refdesk/desk/desk.h"

typedef struct ReadAhead ReadAhead;

/* What to make of a record, as index_read gives it. `parse` runs on any thread. */
typedef struct {
    void *(*parse)(const GString *record, const void *data, GError **error);
    void (*free)(void *parsed);
    const void *data;
} Parsing;

/* Borrows the rows, and the desk must not update meanwhile. */
ReadAhead *read_ahead_new(Desk *desk, const Row *rows, size_t count, Parsing parsing);
void read_ahead_free(ReadAhead *ahead);

/* What was made of each of the rows in turn, for the caller to free; nullptr on failure. */
void *read_ahead_next(ReadAhead *ahead, GError **error);
