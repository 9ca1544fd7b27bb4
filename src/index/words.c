#include "words.h"

#include "cache.h"

#include <string.h>

typedef struct {
    const WordsHead *head;
    const WordsPage *directory;
    const uint8_t *pages;
    const char *term;
    size_t length;
    bool prefix;
    uint8_t *parts;
    bool found;
    bool passed; /* the terms have gone beyond it */
} Search;

uint64_t words_key(const char *term)
{
    uint64_t key = 0;
    memcpy(&key, term, strnlen(term, sizeof key));
    return GUINT64_FROM_BE(key);
}

unsigned words_rice_bits(uint32_t rows, size_t postings)
{
    const uint64_t gap = (uint64_t)rows * PART_COUNT / postings;
    return g_bit_storage((gulong)((gap - 1) * 7 / 8 | 1)) - 1;
}

uint64_t words_checksum(const WordsHead *head)
{
    return cache_checksum(&head->content,
                          sizeof *head - sizeof head->checksum + head->pages * sizeof(WordsPage));
}

bool words_check(GBytes *block, uint64_t content, uint32_t rows)
{
    size_t size = 0;
    const WordsHead *head = block ? g_bytes_get_data(block, &size) : nullptr;
    return size >= sizeof *head && head->size == size && head->content == content &&
           head->rows == rows && head->pages <= (size - sizeof *head) / sizeof(WordsPage) &&
           head->checksum == words_checksum(head);
}

static uint32_t read_varint(const uint8_t **at)
{
    uint32_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        const uint8_t byte = *(*at)++;
        value |= (uint32_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return value;
    }
}

/* At least 57 bits of it are there. */
static uint64_t peek_bits(const uint8_t *bytes, size_t bit)
{
    uint64_t word = 0;
    memcpy(&word, bytes + bit / 8, sizeof word);
    return GUINT64_FROM_LE(word) >> bit % 8;
}

static void add_posting(uint8_t *parts, uint32_t posting)
{
    parts[posting / PART_COUNT] |= (uint8_t)(1U << posting % PART_COUNT);
}

static void add_postings(const Search *search, const uint8_t *bytes, uint32_t count)
{
    const unsigned width = words_rice_bits(search->head->rows, count);
    uint32_t next = 0;
    for (size_t bit = 0; count; count--) {
        uint32_t high = 0;
        uint64_t word = 0;
        for (; !((word = peek_bits(bytes, bit)) & 0xFFFFFF); bit += 24)
            high += 24;
        const unsigned zeros = (unsigned)__builtin_ctzll(word);
        next += (high + zeros) << width | ((uint32_t)(word >> (zeros + 1)) & ((1U << width) - 1));
        bit += zeros + 1 + width;
        add_posting(search->parts, next++);
    }
}

static void search_page(Search *search, const uint8_t *at, const uint8_t *end)
{
    char term[TERM_SIZE];
    while (at < end && !search->passed) {
        const size_t shared = *at >> 4;
        size_t added = *at++ & NIBBLE_LIMIT;
        added = added == NIBBLE_LIMIT ? *at++ : added;
        memcpy(term + shared, at, added);
        term[shared + added] = '\0';
        at += added;
        const int order = strncmp(term, search->term, search->length + !search->prefix);
        const uint32_t code = read_varint(&at);
        const uint32_t size = code & 1 ? 0 : read_varint(&at);
        if (order == 0 && code & 1)
            add_posting(search->parts, code / 2);
        else if (order == 0)
            add_postings(search, at, code / 2);
        at += size;
        search->found |= order == 0;
        search->passed = order > 0 || (search->found && !search->prefix);
    }
}

static bool search_pages(Search *search)
{
    const uint64_t key = words_key(search->term);
    uint32_t low = 0;
    for (uint32_t high = search->head->pages; high - low > 1;) {
        const uint32_t middle = low + (high - low) / 2;
        *(search->directory[middle].key < key ? &low : &high) = middle;
    }
    for (uint32_t page = low; page < search->head->pages && !search->passed; page++) {
        const uint8_t *start = search->pages + (page ? search->directory[page - 1].end : 0);
        const uint8_t *end = search->pages + search->directory[page].end;
        if ((uint32_t)cache_checksum(start, (size_t)(end - start)) !=
            search->directory[page].checksum)
            return false;
        search_page(search, start, end);
    }
    return true;
}

bool words_search(GBytes *block, TermKind kind, const char *text, bool prefix, uint8_t *parts)
{
    static const char marks[] = {
        [TERM_WORD] = MARK_PREFIX, [TERM_PLACE] = MARK_PLACE, [TERM_RESPELT] = MARK_RESPELT};
    char marked[TERM_SIZE] = {marks[kind]};
    g_strlcpy(marked + 1, text, sizeof marked - 1);
    Search search = {
        .head = g_bytes_get_data(block, nullptr), .term = marked, .length = strlen(marked)};
    search.directory = (const void *)(search.head + 1);
    search.pages = (const void *)(search.directory + search.head->pages);
    search.parts = parts;
    if (kind == TERM_WORD) {
        if (prefix && !search_pages(&search))
            return false;
        search.passed = search.found;
        search.term++;
        search.length--;
    }
    search.prefix = prefix;
    return search_pages(&search);
}
