/* The whole store as JSON Lines, and back. `path` is as for marks_open. */
#pragma once

#include <glib.h>

/* Appends a line for each item. On failure `out` has those that could be read. */
bool marks_dump(const char *path, GString *out, GError **error);

typedef struct {
    size_t restored;
    size_t outdated; /* passed over, because the store has a newer value */
} RestoreCounts;

/* Merges a dump, item by item, keeping the newer of each. A bad line is a failure that names
 * `source` and the line, but the good lines are still merged. */
bool marks_restore(const char *path, const char *source, const char *dump, size_t length,
                   RestoreCounts *counts, GError **error);
