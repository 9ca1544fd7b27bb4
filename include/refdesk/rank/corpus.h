/* Every review's topic as a vector of length 1: each word weighs more the rarer it is among them,
 * the more often it occurs, and in a title. A corpus does not change once it is weighed, and keeps
 * what it needs of the index, so any thread may use it. */
#pragma once

#include "refdesk/index/topic.h"

typedef struct Corpus Corpus;

/* On the index's thread; it costs little. A review whose words are not indexed yet is left out. */
[[nodiscard]] Corpus *corpus_new(Index *index);
/* Once, before any use. It reads every topic. Returns the first damaged part of the word index,
 * which it leaves out, or -1. */
gssize corpus_weigh(Corpus *corpus);
Corpus *corpus_ref(Corpus *corpus);
void corpus_unref(Corpus *corpus);

/* Every Row that it has is below this. */
size_t corpus_row_limit(const Corpus *corpus);
bool corpus_has(const Corpus *corpus, Row row);
/* The submission that a review's topic is taken from, else the row itself. */
Row corpus_source(const Corpus *corpus, Row row);

/* A direction has a weight for each of the TOPIC_BUCKETS. */
[[nodiscard]] float *direction_new(void);
/* The mean of all the vectors. */
[[nodiscard]] float *corpus_mean(const Corpus *corpus);
float corpus_product(const Corpus *corpus, Row row, const float *direction);
void corpus_add(const Corpus *corpus, Row row, float times, float *direction);
/* The cosine of every row with the direction; NAN for a row that it lacks. The caller frees it. */
[[nodiscard]] float *corpus_cosines(const Corpus *corpus, const float *direction);

/* At most `limit` words that take the row furthest in the direction, the first most. `source` is
 * the review of corpus_source. The caller frees them. */
[[nodiscard]] char **corpus_explain(const Corpus *corpus, Row row, const Review *source,
                                    const float *direction, size_t limit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Corpus, corpus_unref)
