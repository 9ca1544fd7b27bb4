#pragma once

#include "refdesk/index/index.h"

/* True where the block is whole, as far as its head tells, and belongs to that content. */
[[nodiscard]] bool words_check(GBytes *block, uint64_t content, uint32_t entries);

/* Adds to `parts`, which has a byte for each row, as index_find_term says. False on damage. */
bool words_search(GBytes *block, TermKind kind, const char *text, bool prefix, uint8_t *parts);
