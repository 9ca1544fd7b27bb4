/* Learns the direction in which keeps lie from drops: a linear support vector machine with a
 * squared hinge loss, solved by coordinate descent on its dual. */
#pragma once

#include "refdesk/base/stop.h"
#include "refdesk/rank/corpus.h"

typedef struct {
    uint64_t paper; /* orders the examples, so that the same marks give the same direction */
    Row row;
    bool is_keep;
} Example;

/* Reorders the examples. nullptr where the corpus has no keep among them. The caller frees it. */
[[nodiscard]] float *learn_direction(const Corpus *corpus, GArray *examples, const Stop *stop);
