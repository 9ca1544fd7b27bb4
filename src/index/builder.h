/* Gathers the columns of a segment. */
#pragma once

#include "segment.h"

typedef struct Builder Builder;

Builder *builder_new(void);
void builder_free(Builder *builder);

void builder_reset(Builder *builder);
size_t builder_count(const Builder *builder);

/* `source` counts within the segment. */
void builder_add_review(Builder *builder, uint32_t source, const Piece *piece, const Skim *skim);
void builder_add_problem(Builder *builder, uint32_t source, const Piece *piece);

/* A segment's block, from what is there so far and what `head` says of the sources. */
GBytes *builder_finish(const Builder *builder, SegmentHead head, uint64_t stamp);
