/* Sorts rows: stably, by scale and not by alphabet, with missing values last either way. */
#pragma once

#include "refdesk/table/table.h"

/* `sort` is "-novelty,arxiv_id", or nullptr or "" to leave the rows. A mistake is ERROR_USAGE. */
bool order_rows(Table *table, const char *sort, Row *rows, size_t count, GError **error);
