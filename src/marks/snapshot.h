/* The present values of all papers, kept ready in the store so that opening it costs little. They
 * are a bundle of some step, and then the papers of the few steps after it. */
#pragma once

#include "store.h"

/* The last step that a reader has seen. The time tells it from that of another store. */
typedef struct {
    int64_t step; /* 0 for none */
    int64_t time;
} Bookmark;

typedef struct {
    bool is_whole;      /* and so replaces all that the reader has */
    bool is_foreign;    /* it is not the store that the bookmark was in */
    GPtrArray *bundles; /* GBytes; of two papers with one key the later counts */
} News;

/* What has changed since the bookmark, which is moved to the end. */
News snapshot_read(Store *store, Bookmark *bookmark);

/* Writes a new snapshot where many papers have changed since the last. `fresh` is a bundle of some
 * of them, or nullptr. */
void snapshot_keep_up(Store *store, const GString *fresh);
