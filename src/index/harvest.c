#include "harvest.h"

#include "cache.h"
#include "refdesk/base/hash.h"
#include "refdesk/index/sort.h"
#include "refdesk/index/word.h"
#include "refdesk/place/mention.h"
#include "words.h"

#include <stdlib.h>
#include <string.h>

enum {
    PAGE_TERMS = 128,
    PAGE_BYTES = 4096,
    UNION_POSTINGS_PER_ROW = 16,
    /* Terms wait in a queue this long while their slots are fetched from memory. */
    QUEUE_LENGTH = 64,
    /* Generous guesses. Tables that grow step by step leave as much again in holes. */
    BYTES_PER_POSTING = 10,
    BYTES_PER_SLOT = 128,
};

typedef struct {
    uint64_t hash; /* 0 for a free slot */
    uint32_t term;
    uint32_t last_posting;
} Slot;

typedef struct {
    uint64_t hash;
    Word word;
} Waiting;

struct Harvest {
    Slot *slots;
    size_t mask;
    GString *names;
    GArray *name_of; /* uint32_t for each term */
    uint32_t *found; /* the terms of each posting in turn */
    size_t found_count;
    size_t found_room;
    GArray *found_end; /* uint32_t for each posting */
    Waiting queue[QUEUE_LENGTH];
    size_t waiting;
};

Harvest *harvest_new(size_t bytes)
{
    Harvest *harvest = g_new0(Harvest, 1);
    harvest->found_room = bytes / BYTES_PER_POSTING;
    harvest->found = g_new(uint32_t, harvest->found_room);
    harvest->mask = ((size_t)1 << g_bit_storage(MAX(bytes / BYTES_PER_SLOT, 4 * QUEUE_LENGTH))) - 1;
    harvest->slots = hash_new_slots((harvest->mask + 1) * sizeof(Slot));
    harvest->names = g_string_new(nullptr);
    harvest->name_of = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    harvest->found_end = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    return harvest;
}

void harvest_free(Harvest *harvest)
{
    free(harvest->slots);
    g_string_free(harvest->names, TRUE);
    g_array_unref(harvest->name_of);
    g_free(harvest->found);
    g_array_unref(harvest->found_end);
    g_free(harvest);
}

static Slot *find_slot(const Harvest *harvest, uint64_t hash)
{
    size_t at = hash & harvest->mask;
    while (harvest->slots[at].hash != hash && harvest->slots[at].hash)
        at = (at + 1) & harvest->mask;
    return &harvest->slots[at];
}

static void make_room(Harvest *harvest)
{
    if (harvest->found_count + QUEUE_LENGTH > harvest->found_room) {
        harvest->found_room = harvest->found_room * 2 + QUEUE_LENGTH;
        harvest->found = g_renew(uint32_t, harvest->found, harvest->found_room);
    }
    if (harvest->name_of->len * 2 < harvest->mask)
        return;
    Slot *old = harvest->slots;
    const size_t count = harvest->mask + 1;
    harvest->mask = count * 2 - 1;
    harvest->slots = hash_new_slots(count * 2 * sizeof(Slot));
    for (size_t i = 0; i < count; i++)
        *find_slot(harvest, old[i].hash) = old[i];
    free(old);
}

static void flush_queue(Harvest *harvest)
{
    make_room(harvest);
    const uint32_t posting = harvest->found_end->len;
    for (size_t i = 0; i < harvest->waiting; i++) {
        const Waiting *waiting = &harvest->queue[i];
        Slot *slot = find_slot(harvest, waiting->hash);
        if (!slot->hash) {
            *slot = (Slot){waiting->hash, harvest->name_of->len, UINT32_MAX};
            g_array_append_vals(harvest->name_of, &(uint32_t){(uint32_t)harvest->names->len}, 1);
            g_string_append_len(harvest->names, waiting->word.text,
                                (gssize)waiting->word.length + 1);
        }
        harvest->found[harvest->found_count] = slot->term;
        harvest->found_count += slot->last_posting != posting;
        slot->last_posting = posting;
    }
    harvest->waiting = 0;
}

/* Nearly every word fits one padded block. No UTF-8 cancels these constants, which hold 0xFF. */
static uint64_t hash_word(const Word *word)
{
    uint64_t halves[2];
    if (word->length >= sizeof halves)
        return hash_bytes(word->text, word->length, 0);
    memcpy(halves, word->text, sizeof halves);
    const uint64_t hash = hash_mix(halves[0] ^ 0x9E3779FF7F4A7C15, halves[1] ^ 0xD1B54AFFD192ED03);
    return hash ? hash : 1;
}

/* Queues the word that has been written at the queue's end. */
static void enqueue(Harvest *harvest)
{
    Waiting *waiting = &harvest->queue[harvest->waiting++];
    waiting->hash = hash_word(&waiting->word);
    __builtin_prefetch(&harvest->slots[waiting->hash & harvest->mask]);
    if (harvest->waiting == QUEUE_LENGTH)
        flush_queue(harvest);
}

static void add_marked(Harvest *harvest, char mark, const char *text)
{
    Word marked = {.text = {mark}};
    marked.length = 1 + g_strlcpy(marked.text + 1, text, sizeof marked.text - 1);
    harvest->queue[harvest->waiting].word = marked;
    enqueue(harvest);
}

static void add_words(Harvest *harvest, const char *text, size_t length)
{
    for (size_t at = 0;;) {
        Word *word = &harvest->queue[harvest->waiting].word;
        word->range.end = at;
        if (!word_next(text, length, word))
            return;
        at = word->range.end;
        enqueue(harvest);
        if (word->respelt && g_str_is_ascii(word->text))
            add_marked(harvest, MARK_RESPELT, word->text);
    }
}

static void add_part(Harvest *harvest, const Review *review, Part part)
{
    for (guint i = 0; i < review->passages->len; i++) {
        const Passage *passage = review_passage(review, (int)i);
        if (role_info(passage->role)->part == part)
            add_words(harvest, passage->text, passage->length);
    }
    if (part != PART_REST)
        return;
    add_words(harvest, review->facts.id, strlen(review->facts.id));
    add_words(harvest, review->facts.arxiv_id, strlen(review->facts.arxiv_id));
    g_autoptr(GArray) mentions = mentions_find(review);
    for (guint i = 0; i < mentions->len; i++)
        add_marked(harvest, MARK_PLACE, g_array_index(mentions, Mention, i).place.key);
}

void harvest_add(Harvest *harvest, const Review *review)
{
    for (Part part = 0; part < PART_COUNT; part++) {
        if (review)
            add_part(harvest, review, part);
        flush_queue(harvest);
        g_array_append_vals(harvest->found_end, &(uint32_t){(uint32_t)harvest->found_count}, 1);
    }
}

typedef struct {
    const Harvest *harvest;
    uint32_t rows;
    uint32_t *order;    /* the terms, sorted */
    uint32_t *starts;   /* of each sorted term's postings, and their end */
    uint32_t *postings; /* sorted by term */
    GArray *directory;
    GString *pages;
    GString *bits;
    size_t page_start;
    size_t page_terms;
    char previous[TERM_SIZE];
} Writer;

static const char *name_of(const Harvest *harvest, uint32_t term)
{
    return harvest->names->str + g_array_index(harvest->name_of, uint32_t, term);
}

static bool name_key(void *harvest, uint32_t term, size_t level G_GNUC_UNUSED, size_t depth,
                     uint64_t *key)
{
    *key = words_key(name_of(harvest, term) + depth * sizeof *key);
    return *key & 0xFF;
}

static void invert(Writer *writer, Harvest *harvest)
{
    const uint32_t terms = harvest->name_of->len;
    g_clear_pointer(&harvest->slots, free);
    writer->order = g_new(uint32_t, terms);
    for (uint32_t i = 0; i < terms; i++)
        writer->order[i] = i;
    sort_items(writer->order, terms, 1, name_key, harvest);

    g_autofree uint32_t *next = g_new0(uint32_t, terms);
    for (size_t i = 0; i < harvest->found_count; i++)
        next[harvest->found[i]]++;
    writer->starts = g_new0(uint32_t, terms + 1);
    for (uint32_t i = 0; i < terms; i++) {
        writer->starts[i + 1] = writer->starts[i] + next[writer->order[i]];
        next[writer->order[i]] = writer->starts[i];
    }
    writer->postings = g_new(uint32_t, harvest->found_count);
    for (uint32_t posting = 0, i = 0; posting < harvest->found_end->len; posting++) {
        for (; i < g_array_index(harvest->found_end, uint32_t, posting); i++)
            writer->postings[next[harvest->found[i]]++] = posting;
    }
    g_clear_pointer(&harvest->found, g_free);
}

static void write_varint(GString *out, size_t value)
{
    for (; value >= 0x80; value >>= 7)
        g_string_append_c(out, (char)(value | 0x80));
    g_string_append_c(out, (char)value);
}

static void write_postings(Writer *writer, const uint32_t *postings, size_t count)
{
    const unsigned width = words_rice_bits(writer->rows, count);
    const size_t most = (count * (width + 1) + (postings[count - 1] >> width)) / 8 + 16;
    char *bytes = memset(g_string_set_size(writer->bits, most)->str, 0, most);
    size_t bit = 0;
    for (uint32_t i = 0, next = 0; i < count; next = postings[i++] + 1) {
        const uint32_t gap = postings[i] - next;
        bit += gap >> width;
        const uint64_t code = (uint64_t)(gap & ((1U << width) - 1)) << 1 | 1;
        const uint64_t word = GUINT64_TO_LE(code << bit % 8 | (guchar)bytes[bit / 8]);
        memcpy(bytes + bit / 8, &word, sizeof word);
        bit += width + 1;
    }
    write_varint(writer->pages, (bit + 7) / 8);
    g_string_append_len(writer->pages, bytes, (gssize)(bit + 7) / 8);
}

static void close_page(Writer *writer)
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

static void write_term(Writer *writer, const char *term, const uint32_t *postings, size_t count)
{
    GString *out = writer->pages;
    if (!writer->page_terms++)
        g_array_append_vals(writer->directory, &(WordsPage){.key = words_key(term)}, 1);
    size_t shared = 0;
    while (shared < NIBBLE_LIMIT && term[shared] && term[shared] == writer->previous[shared])
        shared++;
    const size_t added = strlen(term) - shared;
    g_string_append_c(out, (char)(shared << 4 | MIN(added, NIBBLE_LIMIT)));
    if (added >= NIBBLE_LIMIT)
        g_string_append_c(out, (char)added);
    g_string_append_len(out, term + shared, (gssize)added);
    memcpy(writer->previous, term, shared + added + 1);
    write_varint(out, count == 1 ? (size_t)postings[0] * 2 + 1 : count * 2);
    if (count > 1)
        write_postings(writer, postings, count);
    if (writer->page_terms == PAGE_TERMS || out->len - writer->page_start > PAGE_BYTES)
        close_page(writer);
}

static const char *sorted_name(const Writer *writer, uint32_t position)
{
    return name_of(writer->harvest, writer->order[position]);
}

static void write_union(Writer *writer, uint32_t low, uint32_t high, size_t length)
{
    const uint32_t limit = writer->rows * PART_COUNT;
    g_autofree uint8_t *present = g_malloc0(limit);
    for (uint32_t i = writer->starts[low]; i < writer->starts[high]; i++)
        present[writer->postings[i]] = 1;
    g_autofree uint32_t *postings = g_new(uint32_t, limit + 1);
    size_t count = 0;
    for (uint32_t posting = 0; posting < limit; posting++) {
        postings[count] = posting;
        count += present[posting];
    }
    char term[TERM_SIZE] = {MARK_PREFIX};
    memcpy(term + 1, sorted_name(writer, low), length);
    write_term(writer, term, postings, count);
}

/* The terms in [low, high) share `length` bytes. */
static void write_unions(Writer *writer, uint32_t low, uint32_t high, size_t length)
{
    for (uint32_t end = low; low < high; low = end) {
        const char byte = sorted_name(writer, low)[length];
        while (end < high && sorted_name(writer, end)[length] == byte)
            end++;
        if ((guchar)byte > MARK_RESPELT && end - low > 1 &&
            writer->starts[end] - writer->starts[low] > writer->rows * UNION_POSTINGS_PER_ROW) {
            write_union(writer, low, end, length + 1);
            write_unions(writer, low, end, length + 1);
        }
    }
}

GBytes *harvest_finish(Harvest *harvest, uint64_t content)
{
    g_autoptr(GArray) directory = g_array_new(FALSE, FALSE, sizeof(WordsPage));
    g_autoptr(GString) bits = g_string_new(nullptr);
    Writer writer = {.harvest = harvest,
                     .rows = harvest->found_end->len / PART_COUNT,
                     .directory = directory,
                     .pages = g_string_new(nullptr),
                     .bits = bits};
    invert(&writer, harvest);
    write_unions(&writer, 0, harvest->name_of->len, 0);
    for (uint32_t i = 0; i < harvest->name_of->len; i++)
        write_term(&writer, sorted_name(&writer, i), writer.postings + writer.starts[i],
                   writer.starts[i + 1] - writer.starts[i]);
    close_page(&writer);
    g_free(writer.order);
    g_free(writer.starts);
    g_free(writer.postings);

    GString *block = g_string_append_len(writer.pages, (char[WORDS_PADDING]){0}, WORDS_PADDING);
    g_string_prepend_len(block, directory->data, (gssize)(directory->len * sizeof(WordsPage)));
    const WordsHead head = {.content = content,
                            .size = sizeof head + block->len,
                            .rows = writer.rows,
                            .pages = directory->len};
    WordsHead *stored = (void *)g_string_prepend_len(block, (const char *)&head, sizeof head)->str;
    stored->checksum = words_checksum(stored);
    return g_string_free_to_bytes(block);
}
