/* A table of HTML or Markdown, set in columns. */
#pragma once

#include "refdesk/base/text.h"

constexpr int TABULAR_COLUMN_LIMIT = 64;

/* An empty array of cells, which are added row by row. */
GArray *tabular_new(void);
/* `text` is one clean line, and `bold` those of its words that are bold, or "". The cell's
 * formulae are rendered, since the columns depend on their width. */
void tabular_add(GArray *cells, guint row, int column, int span, const char *text,
                 const char *bold);
/* Appends the rows to `out`, and a TextRange in it to `bold` for each bold cell. */
void tabular_append(const GArray *cells, GString *out, GArray *bold);
