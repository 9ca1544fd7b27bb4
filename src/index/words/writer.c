#include "writer.h"

#include "index/cache.h"

#include <string.h>

constexpr size_t PAGE_TERMS = 128;
constexpr size_t PAGE_BYTES = 4096;

constexpr size_t VARINT_SIZE = 5;

void words_write_varint(GString *out, size_t value)
{
    for (; value >= 0x80; value >>= 7)
        g_string_append_c(out, (char)(value | 0x80));
    g_string_append_c(out, (char)value);
}

/* Returns where the code ends, having written up to eight bytes beyond. */
static char *put_gaps(char *at, const uint32_t *values, uint32_t count, unsigned width)
{
    uint64_t pending = 0;
    size_t used = 0;
    for (uint32_t i = 0, least = 0; i < count; least = values[i++] + 1) {
        const uint32_t gap = values[i] - least;
        for (used += gap >> width; used + width >= 56; used -= 8, pending >>= 8)
            *at++ = (char)pending;
        pending |= ((uint64_t)(gap & ((1U << width) - 1)) << 1 | 1) << used;
        used += width + 1;
        memcpy(at, &(uint64_t){GUINT64_TO_LE(pending)}, sizeof pending);
        at += used / 8;
        pending >>= used / 8 * 8;
        used %= 8;
    }
    return at + (used > 0);
}

size_t words_list_room(uint32_t count, uint32_t limit)
{
    /* The high parts of the gaps take under five bits for each value, by the choice of width. */
    return 3 * VARINT_SIZE + 2 * sizeof(uint64_t) + (size_t)count * (g_bit_storage(limit) + 6) / 8;
}

char *words_put_list(char *at, const uint32_t *values, uint32_t count, uint32_t limit)
{
    if (count == 1)
        return words_put_varint(at, (size_t)values[0] * 2 + 1);
    /* The size comes first, and mostly takes one byte. */
    char *gaps = words_put_varint(at, (size_t)count * 2) + 1;
    const size_t size = (size_t)(put_gaps(gaps, values, count, rice_width(limit, count)) - gaps);
    const size_t shift = (g_bit_storage(size) - 1) / 7;
    if (shift)
        memmove(gaps + shift, gaps, size);
    return words_put_varint(gaps - 1, size) + size;
}

void words_write_list(GString *out, const uint32_t *values, uint32_t count, uint32_t limit)
{
    if (count == 1) {
        words_write_varint(out, (size_t)values[0] * 2 + 1);
        return;
    }
    const size_t start = out->len;
    g_string_set_size(out, start + words_list_room(count, limit));
    g_string_truncate(out,
                      (size_t)(words_put_list(out->str + start, values, count, limit) - out->str));
}

static void close_page(WordsWriter *writer)
{
    if (!writer->page_terms)
        return;
    WordsPage *page = &g_array_index(writer->directory, WordsPage, writer->directory->len - 1);
    page->end = (uint32_t)writer->pages->len;
    page->checksum = (uint32_t)cache_checksum(writer->pages->str + writer->page_start,
                                              page->end - writer->page_start);
    writer->page_start = page->end;
    writer->page_terms = 0;
    writer->previous[0] = '\0';
}

void words_write_term(WordsWriter *writer, guchar mark, const char *text, size_t length)
{
    GString *out = writer->pages;
    char term[TERM_SIZE] = {(char)mark};
    memcpy(term + (mark != 0), text, length);
    if (writer->page_terms == PAGE_TERMS || out->len - writer->page_start > PAGE_BYTES)
        close_page(writer);
    if (!writer->page_terms++)
        g_array_append_vals(writer->directory, &(WordsPage){.key = words_key(term)}, 1);
    size_t shared = 0;
    while (shared < NIBBLE_LIMIT && term[shared] && term[shared] == writer->previous[shared])
        shared++;
    const size_t added = (mark != 0) + length - shared;
    g_string_append_c(out, (char)(shared << 4 | MIN(added, NIBBLE_LIMIT)));
    if (added >= NIBBLE_LIMIT)
        g_string_append_c(out, (char)added);
    g_string_append_len(out, term + shared, (gssize)added);
    memcpy(writer->previous, term, NIBBLE_LIMIT + 1);
}

GBytes *words_write_end(WordsWriter *writer, WordsHead head)
{
    close_page(writer);
    head.pages = writer->directory->len;
    GString *block = g_string_append_len(writer->pages, (char[WORDS_PADDING]){}, WORDS_PADDING);
    g_string_prepend_len(block, writer->directory->data, (gssize)(head.pages * sizeof(WordsPage)));
    head.size = sizeof head + block->len;
    WordsHead *stored = (void *)g_string_prepend_len(block, (const char *)&head, sizeof head)->str;
    stored->checksum = words_checksum(stored);
    return g_string_free_to_bytes(block);
}
