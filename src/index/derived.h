/* What is made from a segment's records only when it is wanted, in the background, and then cached
 * beside it: the word index, and the column of each JSON path. */
#pragma once

#include "cache.h"
#include "refdesk/base/stop.h"
#include "segment.h"

/* The making or loading of one such block. */
typedef struct Derivation Derivation;

typedef struct {
    Cache *cache;
    const Stop *stop;
    void (*announce)(void *data); /* called from any thread when one is done */
    void *data;
} DerivationHost;

/* `path` is nullptr for the word index. It borrows the host and the path. Give it to
 * derivation_run once, on any thread, and to derivation_abandon once. */
[[nodiscard]] Derivation *derivation_new(const DerivationHost *host, Segment *segment,
                                         const char *path, bool distrusts_cache);
void derivation_run(void *task, void **local);
void derivation_free_local(void *local);
/* Takes nullptr. */
void derivation_abandon(void *derivation);

/* nullptr until it is done. */
GBytes *derivation_block(const Derivation *derivation);
/* Once it is done: why some record could not be read, or nullptr. */
const char *derivation_failure(const Derivation *derivation);
unsigned derivation_entries_done(const Derivation *derivation);
/* True where it may go on for `segment`, which has the content that it was started for. */
bool derivation_serves(const Derivation *derivation, const Segment *segment);
