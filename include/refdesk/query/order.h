/* Sorts rows: stably, by scale and not by alphabet, text as its reader sees it, and with missing
 * values last either way. */
#pragma once

#include "refdesk/table/table.h"

typedef struct RowOrder RowOrder;

/* `sort` is "-novelty,arxiv_id", or nullptr or "" to leave the rows. A mistake is ERROR_USAGE. */
[[nodiscard]] RowOrder *order_new(Table *table, const char *sort, GError **error);
void order_free(RowOrder *order);
/* FIELD_COUNT for the input's order. */
Field order_first_field(const RowOrder *order);
void order_rows(RowOrder *order, Row *rows, size_t count);
/* Moves those that `first` has to the front, in its order, and returns how many they are. */
size_t order_put_first(const Table *table, Row *rows, size_t count, RowSpan first);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(RowOrder, order_free)
