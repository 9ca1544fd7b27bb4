/* Gathers the terms of a segment's reviews, and writes them as words.h describes. */
#pragma once

#include "refdesk/record/review.h"

typedef struct Harvest Harvest;

/* `bytes` is the size of the records to come. */
Harvest *harvest_new(size_t bytes);
void harvest_free(Harvest *harvest);

/* Adds the next row. nullptr stands for one that could not be read. */
void harvest_add(Harvest *harvest, const Review *review);

/* Call it once. */
GBytes *harvest_finish(Harvest *harvest, uint64_t content);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Harvest, harvest_free)
