/* Reads the Atom feed that arXiv's API answers with. */
#pragma once

#include "refdesk/arxiv/catalog.h"

/* Appends a CatalogEntry for each paper, with its text kept in `strings`. An entry that reports
 * an error fails with ERROR_USAGE and arXiv's own words. */
[[nodiscard]] bool atom_read(const char *bytes, size_t length, GArray *entries,
                             GStringChunk *strings, GError **error);
