#include "format.h"
#include "gatherer.h"
#include "index/cache.h"

#include <string.h>

uint64_t words_key(const char *term)
{
    uint64_t key = 0;
    memcpy(&key, term, strnlen(term, sizeof key));
    return GUINT64_FROM_BE(key);
}

uint64_t words_checksum(const WordsHead *head)
{
    const size_t size = sizeof *head - sizeof head->checksum + head->pages * sizeof(WordsPage);
    return cache_checksum(&head->content, size) + WORDS_FORMAT;
}

bool words_check(GBytes *block, uint64_t content, uint32_t entries)
{
    size_t size = 0;
    const WordsHead *head = block ? g_bytes_get_data(block, &size) : nullptr;
    return size >= sizeof *head && head->size == size && head->content == content &&
           head->entries == entries && head->pages <= (size - sizeof *head) / sizeof(WordsPage) &&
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

/* Returns its count. */
static uint32_t skip_list(const uint8_t **at)
{
    const uint32_t code = read_varint(at);
    if (code & 1)
        return 1;
    const uint32_t size = read_varint(at);
    *at += size;
    return code / 2;
}

typedef struct {
    const uint8_t *bytes;
    size_t bit;
    unsigned width;
    uint32_t count;
    uint32_t least; /* that the next value can be */
} ListReader;

static ListReader open_list(const uint8_t *at, uint32_t limit)
{
    /* A lone value reads as a gap of nothing after its predecessor. */
    static const uint8_t no_gap[WORDS_PADDING] = {1};
    const uint32_t code = read_varint(&at);
    if (code & 1)
        return (ListReader){.bytes = no_gap, .count = 1, .least = code / 2};
    read_varint(&at);
    return (ListReader){.bytes = at, .width = rice_width(limit, code / 2), .count = code / 2};
}

static inline uint32_t read_value(ListReader *list)
{
    constexpr unsigned RUN = 24;
    uint32_t high = 0;
    uint64_t word = 0;
    for (;; list->bit += RUN, high += RUN) {
        memcpy(&word, list->bytes + list->bit / 8, sizeof word);
        word = GUINT64_FROM_LE(word) >> list->bit % 8;
        if (word & ((1U << RUN) - 1))
            break;
    }
    const unsigned zeros = (unsigned)__builtin_ctzll(word);
    const uint32_t low = (uint32_t)(word >> (zeros + 1)) & ((1U << list->width) - 1);
    list->bit += zeros + 1 + list->width;
    list->least += (high + zeros) << list->width | low;
    return list->least++;
}

void word_cursor_add_parts(const WordCursor *cursor, uint8_t *parts)
{
    ListReader list = open_list(cursor->list, cursor->head->entries * PART_COUNT);
    for (uint32_t i = 0; i < list.count; i++) {
        const uint32_t posting = read_value(&list);
        parts[posting / PART_COUNT] |= (uint8_t)(1U << posting % PART_COUNT);
    }
}

const uint8_t *word_cursor_bytes(const WordCursor *cursor)
{
    const uint8_t *at = cursor->list;
    read_varint(&at);
    read_varint(&at);
    return at;
}

void word_cursor_followed_by(const WordCursor *cursor, uint32_t low, uint32_t high, uint8_t *found)
{
    const uint8_t *at = open_list(cursor->list, UINT32_MAX).bytes;
    for (uint32_t i = 0, follower = 0; i < cursor->count; i++) {
        follower += read_varint(&at);
        if (follower > high)
            return;
        ListReader list = follower < low ? (ListReader){} : open_list(at, cursor->head->entries);
        for (uint32_t j = 0; j < list.count; j++)
            found[read_value(&list)] = 1;
        skip_list(&at);
    }
}

WordCursor word_cursor_new(GBytes *block)
{
    return (WordCursor){.head = g_bytes_get_data(block, nullptr)};
}

static const WordsPage *directory_of(const WordCursor *cursor)
{
    return (const void *)(cursor->head + 1);
}

static bool turn_page(WordCursor *cursor)
{
    const WordsPage *page = directory_of(cursor) + cursor->next_page;
    const uint8_t *pages = (const void *)(directory_of(cursor) + cursor->head->pages);
    if (cursor->damaged || cursor->next_page == cursor->head->pages)
        return false;
    const uint8_t *start = pages + (cursor->next_page ? page[-1].end : 0);
    const size_t size = (size_t)(pages + page->end - start);
    cursor->damaged = (uint32_t)cache_checksum(start, size) != page->checksum;
    cursor->at = start;
    cursor->page_end = cursor->damaged ? start : start + size;
    cursor->next_page++;
    return !cursor->damaged;
}

bool word_cursor_next(WordCursor *cursor)
{
    if (cursor->at == cursor->page_end && !turn_page(cursor))
        return false;
    const uint8_t *at = cursor->at;
    const size_t shared = *at >> 4;
    size_t added = *at++ & NIBBLE_LIMIT;
    added = added == NIBBLE_LIMIT ? *at++ : added;
    /* The padding lets nearly every term be copied in one move. */
    if (added <= WORDS_PADDING)
        memcpy(cursor->term + shared, at, WORDS_PADDING);
    else
        memcpy(cursor->term + shared, at, added);
    cursor->length = shared + added;
    cursor->term[cursor->length] = '\0';
    at += added;
    cursor->list = at;
    cursor->count = skip_list(&at);
    const bool is_common =
        cursor->count >= cursor->head->common_postings && term_is_word(cursor->term);
    cursor->common = is_common ? read_varint(&at) : 0;
    cursor->at = at;
    return true;
}

bool word_cursor_seek(WordCursor *cursor, const char *term)
{
    const uint64_t key = words_key(term);
    uint32_t low = 0;
    for (uint32_t high = cursor->head->pages; high - low > 1;) {
        const uint32_t middle = low + (high - low) / 2;
        *(directory_of(cursor)[middle].key < key ? &low : &high) = middle;
    }
    if (cursor->next_page <= low || strcmp(cursor->term, term) >= 0) {
        cursor->next_page = low;
        cursor->at = cursor->page_end;
    }
    while (word_cursor_next(cursor)) {
        if (strcmp(cursor->term, term) >= 0)
            return true;
    }
    return false;
}

bool word_cursor_find(WordCursor *cursor, guchar mark, const char *text)
{
    char term[TERM_SIZE] = {(char)mark};
    g_strlcpy(term + (mark != 0), text, sizeof term - 1);
    return word_cursor_seek(cursor, term) && strcmp(cursor->term, term) == 0;
}

bool word_cursor_first_word(WordCursor *cursor)
{
    return word_cursor_seek(cursor, (char[]){TERM_OF_PLACE + 1, '\0'}) &&
           term_is_word(cursor->term);
}

bool word_cursor_next_word(WordCursor *cursor)
{
    return word_cursor_next(cursor) && term_is_word(cursor->term);
}
