/* What each review is about, for ranking: the words of its title and of its opening prose, as
 * hashed features. They are stored with the word index, by entry, as that is by word. */
#pragma once

#include "refdesk/index/words.h"

constexpr uint32_t TOPIC_BUCKETS = 1 << 18;

/* A bucket * TOPIC_GRADES + a grade, which is 0 for a word as a title's, else how often it occurs.
 */
typedef uint32_t TopicWord;
constexpr uint32_t TOPIC_GRADES = 8;

/* A title's word has two buckets: this one with `of_title`, and the one that it has anywhere. */
uint32_t topic_bucket(const char *word, bool of_title);

/* The passages (int) that the topic is taken from, the title's first. The caller unrefs them. */
GArray *topic_passages(const Review *review);

/* An entry's words lie from starts[entry] to starts[entry + 1]. Borrowed from the block. */
typedef struct {
    const uint32_t *starts;
    const TopicWord *words;
} Topics;

/* False where the block is damaged. */
[[nodiscard]] bool topics_read(GBytes *block, Topics *topics);
