/* Reads the input on background threads and offers it as a list of segments. Paths are read in
 * lanes: each pipe has its own, so that it holds up nothing else, and the files between pipes
 * share one. A live lane of files reads them again after each change. */
#pragma once

#include "cache.h"
#include "refdesk/index/index.h"
#include "segment.h"

typedef struct Loader Loader;

/* The cache and the stop must outlive it. Raise the stop before freeing it. */
Loader *loader_new(const IndexOptions *options, Cache *cache, const Stop *stop);
/* Once. `is_hurried` is as in Facts. */
void loader_start(Loader *loader, bool is_hurried);
void loader_free(Loader *loader);

typedef struct {
    GPtrArray *segments; /* in the input's order; the caller's */
    size_t reviews;
    bool loading;
    int percent;
} Offer;

Offer loader_offer(Loader *loader);

/* Any thread may announce news. Awaiting returns once there has been some since the last offer. */
void loader_announce(Loader *loader);
void loader_await(Loader *loader, int64_t microseconds);
