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

/* The same two into memory that has room, as for a varint and a list. They return where they end.
 */
static inline char *words_put_varint(char *at, size_t value)
{
    for (; value >= 0x80; value >>= 7)
        *at++ = (char)(value | 0x80);
    *at = (char)value;
    return at + 1;
}

char *words_put_list(char *at, const uint32_t *values, uint32_t count, uint32_t limit);
size_t words_list_room(uint32_t count, uint32_t limit);

/* Takes `pages`, and fills in the head's size, pages and checksum. */
[[nodiscard]] GBytes *words_write_end(WordsWriter *writer, WordsHead head);
