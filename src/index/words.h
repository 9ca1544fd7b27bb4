/* A segment's word index, in one immutable block: the head, a directory, then pages of terms in
 * order. A term is stored as what it adds to the one before, followed by its postings, each of
 * them row * PART_COUNT + part, as Rice-coded gaps. Pages are checked as they are read.
 *
 * Terms other than words start with a control byte. Among them is the union for each prefix that
 * has many postings, so that one letter costs no more than one word. */
#pragma once

#include "refdesk/index/index.h"

enum { MARK_PREFIX = 1, MARK_PLACE, MARK_RESPELT, TERM_SIZE = 128, WORDS_PADDING = 8 };
/* A term's first byte has a nibble for what it shares and one for what it adds. */
enum { NIBBLE_LIMIT = 15 };

typedef struct {
    uint64_t checksum; /* of the rest of the head and the directory */
    uint64_t content;  /* as in SegmentHead */
    uint64_t size;
    uint32_t rows;
    uint32_t pages;
} WordsHead;

typedef struct {
    uint64_t key; /* words_key of its first term */
    uint32_t end; /* from the start of the first page */
    uint32_t checksum;
} WordsPage;

/* The first eight bytes, as a number that sorts as they do. */
uint64_t words_key(const char *term);
unsigned words_rice_bits(uint32_t rows, size_t postings);
uint64_t words_checksum(const WordsHead *head);

/* True where the block is whole, as far as its head tells, and belongs to that content. */
bool words_check(GBytes *block, uint64_t content, uint32_t rows);

/* Adds to `parts`, which has a byte for each row, as index_find_term says. False on damage. */
bool words_search(GBytes *block, TermKind kind, const char *text, bool prefix, uint8_t *parts);
