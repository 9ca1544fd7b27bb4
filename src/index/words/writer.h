/* Writes the block that format.h describes. Terms come in order. */
#pragma once

#include "format.h"

typedef struct {
    GArray *directory;
    GString *pages;
    size_t page_start;
    size_t page_terms;
    char previous[TERM_SIZE];
} WordsWriter;

/* What is appended to `pages` next belongs to this term. */
void words_write_term(WordsWriter *writer, guchar mark, const char *text, size_t length);
void words_write_varint(GString *out, size_t value);
/* At least one value, in rising order and below `limit`. */
void words_write_list(GString *out, const uint32_t *values, uint32_t count, uint32_t limit);
/* Takes `pages`, and fills in the head's size, pages and checksum. */
[[nodiscard]] GBytes *words_write_end(WordsWriter *writer, WordsHead head);
