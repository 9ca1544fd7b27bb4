/* Gathers the terms of a segment's reviews, and writes them as words.h describes. */
#pragma once

#include "refdesk/record/review.h"

typedef struct WordGatherer WordGatherer;

WordGatherer *gatherer_new(void);
void gatherer_free(WordGatherer *gatherer);

/* Begins a segment, whatever came before. `bytes` is the size of its records. */
void gatherer_start(WordGatherer *gatherer, size_t bytes);
/* Adds the next row. nullptr stands for one that could not be read. */
void gatherer_add(WordGatherer *gatherer, const Review *review);

/* Ends the segment. */
GBytes *gatherer_finish(WordGatherer *gatherer, uint64_t content);

/* True where the block is whole, as far as its head tells, and belongs to that content. */
[[nodiscard]] bool words_check(GBytes *block, uint64_t content, uint32_t entries);
