/* The items in their SQLite file. */
#pragma once

#include "item.h"

typedef struct Store Store;

/* Creates nothing: the file is made by the first write. `path` is as for marks_open. */
Store *store_open(const char *path);
void store_free(Store *store);
const char *store_path(const Store *store);

/* Why the file cannot be read, or nullptr. Such a store holds nothing and refuses to be written. */
const char *store_problem(const Store *store);

/* True where the items may differ, through no write of ours, from those at the last call. */
bool store_refresh(Store *store);

/* Visits one paper's items, or all of them for nullptr, ordered by paper, kind and name.
 * An item is borrowed for the length of the call. */
typedef void (*ItemVisitor)(const Item *item, void *data);
bool store_each(Store *store, const char *paper, ItemVisitor visit, void *data, GError **error);

/* Runs `work` as one durable transaction, with other writers shut out. */
bool store_write(Store *store, void (*work)(Store *store, void *data), void *data, GError **error);

/* These are for `work` alone. The first failure makes the rest do nothing, and store_write
 * reports it. */

/* The stored item with the same identity, borrowed until the next call. Where there is none, it
 * is blank and its time is negative. */
Item store_get(Store *store, const Item *like);
void store_put(Store *store, const Item *item);
/* Puts the item unless the stored one is as new. */
typedef enum { MERGE_TAKEN, MERGE_SAME, MERGE_OUTDATED } MergeResult;
MergeResult store_merge(Store *store, const Item *item);
void store_forget(Store *store, const char *paper);
