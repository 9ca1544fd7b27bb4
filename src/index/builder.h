/* Gathers the columns of a segment. */
#pragma once

#include "segment.h"

typedef struct SegmentBuilder SegmentBuilder;

[[nodiscard]] SegmentBuilder *builder_new(void);
void builder_free(SegmentBuilder *builder);

void builder_reset(SegmentBuilder *builder);
size_t builder_count(const SegmentBuilder *builder);

void builder_add_entry(SegmentBuilder *builder, const Extent *extent, const Facts *facts);
/* `source` counts within the segment. */
void builder_add_problem(SegmentBuilder *builder, uint32_t source, const Piece *piece);

/* A segment's block, from what is there so far and what `head` says of the sources. */
[[nodiscard]] GBytes *builder_finish(const SegmentBuilder *builder, SegmentHead head,
                                     uint64_t stamp);
