/* What stands within one line of Markdown, as people and PDF converters write it. */
#pragma once

#include "refdesk/base/text.h"

typedef struct {
    size_t offset;  /* in the text; it runs to the next one's */
    unsigned style; /* STYLE_BOLD and STYLE_ITALIC */
} Emphasis;

/* Appends the words without marks, tags and addresses. Formulae stay as they are. `emphases`
 * gets at least one Emphasis. */
void markdown_append_words(GString *out, const char *line, GArray *emphases);

/* Adds the cells of a pipe table's row (tabular.h); nothing for the rule under its head. */
void markdown_add_cells(GArray *cells, guint row, const char *line);
