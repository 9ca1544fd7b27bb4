/* What the desk learns from my keeps and drops, which is the field `relevance`, and the papers
 * that are like a given one. Both are worked out in the background from the word index. */
#pragma once

#include "refdesk/desk/desk.h"

/* At most `limit` words that raise the row's relevance, the first most. The caller frees them. */
[[nodiscard]] char **desk_lifting_words(Desk *desk, Row row, size_t limit);

/* How my latest decisions on this input went, in runs of KEEP_RUN, the oldest run first. */
constexpr size_t KEEP_RUN = 20;
constexpr size_t KEEP_RUNS_LIMIT = 6;

typedef struct {
    size_t keeps; /* in all */
    size_t run_count;
    size_t runs[KEEP_RUNS_LIMIT]; /* the keeps in each */
} KeepRate;

/* As of the last ranking. */
KeepRate desk_keep_rate(const Desk *desk);

typedef struct {
    Row row;
    char **words; /* that they share, the weightiest first; ends with nullptr */
} Similar;

/* Similar for at most `limit` other papers, the closest first. nullptr until the words have been
 * weighed, which this starts, and desk_update then tells of. */
GArray *desk_similar(Desk *desk, Row row, size_t limit);
