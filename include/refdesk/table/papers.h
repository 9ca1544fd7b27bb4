/* Rows grouped by paper. A newer machine review supersedes an older one, while the referees of one
 * submission stand side by side. What is lent lasts until the index updates.
 * Once one has been called since then, papers_current may run on several threads. */
#pragma once

#include "refdesk/table/table.h"

/* The reviews that stand for the row's paper, in the input's order. The first is its lead: the
 * row that lists the paper. */
RowSpan papers_current(Table *table, Row row);
/* Those and the superseded ones, oldest first. */
RowSpan papers_history(Table *table, Row row);
/* The lead of each paper, in the input's order. */
RowSpan papers_leads(Table *table);
/* The lead of the paper with this hash of its key, or ROW_NONE. */
Row papers_find(Table *table, uint64_t paper);
bool papers_is_superseded(Table *table, Row row);

/* Gives the current reviews of each paper all the bits that any of them has. */
void papers_spread(Table *table, uint8_t *by_row);
