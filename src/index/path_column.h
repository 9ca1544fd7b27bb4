/* The text at one JSON path for each entry of a segment, as a block for the cache. */
#pragma once

#include "refdesk/record/record.h"

typedef struct PathGatherer PathGatherer;

[[nodiscard]] PathGatherer *path_gatherer_new(const char *path, uint32_t entries);
void path_gatherer_free(PathGatherer *gatherer);
/* Adds the next entry. A nullptr record stands for one that could not be read. */
void path_gatherer_add(PathGatherer *gatherer, Record *record, size_t item);
/* Call it once, after the last entry. `content` is as in SegmentHead. */
[[nodiscard]] GBytes *path_gatherer_finish(PathGatherer *gatherer, uint64_t content);

/* True where the block is whole, and belongs to that content and path. Takes nullptr. */
[[nodiscard]] bool path_column_check(GBytes *block, uint64_t content, const char *path);
bool path_column_occurs(GBytes *block);
const char *path_column_text(GBytes *block, uint32_t entry);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PathGatherer, path_gatherer_free)
