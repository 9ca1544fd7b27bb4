/* A stable radix sort by several keys, each of which may be longer than one number. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Gives the `depth`th number of the item's key at `level`. True where another follows it, which
 * must be the same for all items whose numbers so far are equal. */
typedef bool SortKey(void *data, uint32_t item, size_t level, size_t depth, uint64_t *key);

/* Tells of the items whose keys are asked for next, at most SORT_BATCH of them. */
typedef void SortAhead(void *data, const uint32_t *items, size_t count, size_t level);
constexpr size_t SORT_BATCH = 32;

void sort_items(uint32_t *items, size_t count, size_t levels, SortKey *key_of, void *data);
void sort_far_items(uint32_t *items, size_t count, size_t levels, SortKey *key_of, SortAhead *ahead,
                    void *data);
