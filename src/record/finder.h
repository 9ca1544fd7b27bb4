/* Finds the values at many paths in one walk, with one probe of a table for each key. */
#pragma once

#include "refdesk/record/dialect.h"

typedef struct PathFinder PathFinder;

/* Finders last until the program ends, and borrow their paths. */
PathFinder *finder_new(void);
/* `number` is below 64, and one path may have several. */
void finder_add(PathFinder *finder, const char *path, size_t length, unsigned number);

/* Is told of each value that is not null, with a bit for each number of its path. */
typedef void FinderVisit(void *data, uint64_t numbers, const TapeNode *value);

/* With a dialect, it opens boxes, and passes over what is restricted. */
void finder_walk(const PathFinder *finder, const Dialect *dialect, const TapeNode *node,
                 FinderVisit *visit, void *data);

/* What a box holds, or else the node itself. */
const TapeNode *dialect_unbox(const Dialect *dialect, const TapeNode *node);
