/* Cuts a record's text down to the members that some paths need, so that json-c parses little. */
#pragma once

#include <glib.h>

/* Each path is an array of keys that ends with nullptr; one with no keys needs everything. The
 * record is sound JSON, padded as input/scan.h asks. What is appended has the same value at each
 * path. */
void record_prune(GString *out, const GString *record, const GPtrArray *paths);
