/* A segment's word index, in one immutable block: the head, a directory, then pages of terms in
 * order, which are checked as they are read.
 *
 * A term is stored as what it adds to the one before, then a list of its postings, then its number
 * if it is common. A list is a varint that holds a lone value or the count; then, unless it was a
 * lone value, a size and the gaps in Rice's code. The list of a TERM_OF_FOLLOWERS holds instead,
 * for each follower, the gap to its number and a list of entries.
 *
 * Positions would settle every phrase, but take more than a fifth of the input. Pairs of common
 * words settle those that would otherwise have most records read again. */
#pragma once

#include "refdesk/index/words.h"

/* Raise it with any change to the format, or to what a word is. */
constexpr uint64_t WORDS_FORMAT = 3;
/* Lists are read eight bytes at a time. */
constexpr size_t WORDS_PADDING = 8;
/* A term's first byte has a nibble for what it shares and one for what it adds. */
constexpr size_t NIBBLE_LIMIT = 15;

typedef struct WordsHead {
    uint64_t checksum; /* of the rest of the head and the directory */
    uint64_t content;  /* as in SegmentHead */
    uint64_t size;
    uint32_t entries;
    uint32_t pages;
    uint64_t common_postings; /* a word with this many is common */
} WordsHead;

typedef struct {
    uint64_t key; /* words_key of its first term */
    uint32_t end; /* from the start of the first page */
    uint32_t checksum;
} WordsPage;

static_assert(sizeof(WordsHead) == 40 && sizeof(WordsPage) == 16);

/* The first eight bytes, as a number that sorts as they do. */
uint64_t words_key(const char *term);
uint64_t words_checksum(const WordsHead *head);

/* What the list of a term holds, where that is not postings. */
const uint8_t *word_cursor_bytes(const WordCursor *cursor);

static inline bool term_is_word(const char *term)
{
    return (guchar)*term > TERM_OF_PLACE && (guchar)*term < TERM_OF_FOLLOWERS;
}

/* How many low bits of each gap stand as they are, in a list of `count` values below `limit`. */
static inline unsigned rice_width(uint32_t limit, uint32_t count)
{
    return g_bit_storage((gulong)(limit / count - 1) * 7 / 8 | 1) - 1;
}
