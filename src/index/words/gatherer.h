/* Gathers the terms of a segment's reviews, and writes them as words.h describes. */
#pragma once

#include "refdesk/record/review.h"

typedef struct WordGatherer WordGatherer;

/* `bytes` is the size of the records to come. */
WordGatherer *gatherer_new(size_t bytes);
void gatherer_free(WordGatherer *gatherer);

/* Adds the next row. nullptr stands for one that could not be read. */
void gatherer_add(WordGatherer *gatherer, const Review *review);

/* Call it once. */
GBytes *gatherer_finish(WordGatherer *gatherer, uint64_t content);

/* True where the block is whole, as far as its head tells, and belongs to that content. */
[[nodiscard]] bool words_check(GBytes *block, uint64_t content, uint32_t entries);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WordGatherer, gatherer_free)
