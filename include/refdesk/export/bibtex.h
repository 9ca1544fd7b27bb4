#pragma once

#include "refdesk/arxiv/catalog.h"
#include "refdesk/marks/marks.h"

/* Strings are clean lines, and "" where there is none. */
typedef struct {
    const char *arxiv_id;
    const char *version;
    const char *record_id;
    const char *summary;
    const CatalogEntry *entry; /* or nullptr */
    const PaperMarks *marks;
} BibtexPaper;

/* Appends the paper's entry, unless its key is in `keys`, a set of owned strings, and adds it. */
void bibtex_append(GString *out, const BibtexPaper *paper, GHashTable *keys);
