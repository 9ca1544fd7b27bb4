#include "refdesk/index/topic.h"

#include "gathered.h"
#include "refdesk/base/hash.h"
#include "writer.h"

#include <string.h>

/* Passages are taken until there is about an abstract's worth, and no more words than the limit. */
constexpr size_t ENOUGH_BYTES = 600;
constexpr uint32_t WORDS_LIMIT = 600;

uint32_t topic_bucket(const char *word, bool of_title)
{
    return hash_bytes(word, strlen(word), of_title) % TOPIC_BUCKETS;
}

GArray *topic_passages(const Review *review)
{
    static const Role roles[] = {ROLE_SUMMARY,         ROLE_KEYWORD, ROLE_ABSTRACT, ROLE_LEAD,
                                 ROLE_REFEREE_SUMMARY, ROLE_SECTION, ROLE_COMMENT};
    GArray *passages = g_array_new(FALSE, FALSE, sizeof(int));
    size_t bytes = 0;
    for (size_t r = 0; r < G_N_ELEMENTS(roles); r++) {
        const bool is_needed = roles[r] != ROLE_REFEREE_SUMMARY && roles[r] != ROLE_SECTION &&
                               roles[r] != ROLE_COMMENT;
        for (int i = 0; i < (int)review->passages->len && (is_needed || bytes < ENOUGH_BYTES);
             i++) {
            const Passage *passage = review_passage(review, i);
            if (passage->role != roles[r])
                continue;
            g_array_append_val(passages, i);
            bytes += passage->length;
        }
    }
    return passages;
}

typedef struct {
    const GatheredWords *gathered;
    TopicWord *words;
    uint32_t count;
    uint32_t *place_of; /* by term * 2 + of_title: where in `words` it last stood, from 1 */
    uint32_t start;     /* of the entry's words */
} TopicWriter;

static void count_word(TopicWriter *writer, uint32_t term, bool of_title)
{
    uint32_t *place = &writer->place_of[term * 2 + of_title];
    if (*place > writer->start) {
        TopicWord *word = &writer->words[*place - 1];
        *word += !of_title && *word % TOPIC_GRADES < TOPIC_GRADES - 1;
    } else if (writer->count - writer->start < WORDS_LIMIT) {
        const GatheredWords *gathered = writer->gathered;
        const char *name = gathered->names->str + g_array_index(gathered->name_of, uint32_t, term);
        writer->words[writer->count] = topic_bucket(name, of_title) * TOPIC_GRADES + !of_title;
        *place = ++writer->count;
    }
}

static void count_run(TopicWriter *writer, const TopicRun *run)
{
    const GatheredWords *gathered = writer->gathered;
    for (uint32_t i = run->start; i < run->end; i++) {
        const uint32_t term = gathered->tokens[i] / 2;
        __builtin_prefetch(&writer->place_of[term * 2]);
        __builtin_prefetch(gathered->names->str + g_array_index(gathered->name_of, uint32_t, term));
    }
    for (uint32_t i = run->start; i < run->end; i++) {
        const uint32_t term = gathered->tokens[i] / 2;
        if (term)
            count_word(writer, term, false);
        if (term && run->is_title)
            count_word(writer, term, true);
    }
}

/* At most. */
static size_t count_words(const GArray *runs)
{
    size_t count = 0;
    for (guint i = 0; i < runs->len; i++) {
        const TopicRun *run = &g_array_index(runs, TopicRun, i);
        count += (size_t)MIN(run->end - run->start, WORDS_LIMIT) * (run->is_title ? 2 : 1);
    }
    return count;
}

/* The term's list holds padding up to a multiple of four, the starts, then the words. */
void topics_write(const GatheredWords *gathered, WordsWriter *out)
{
    const uint32_t entries = gathered->ends->len / PART_COUNT;
    g_autofree TopicWord *words = g_new(TopicWord, count_words(gathered->topic_runs) + 1);
    g_autofree uint32_t *place_of = g_new0(uint32_t, (size_t)gathered->name_of->len * 2);
    g_autofree uint32_t *starts = g_new0(uint32_t, entries + 1);
    TopicWriter writer = {.gathered = gathered, .words = words, .place_of = place_of};
    const GArray *runs = gathered->topic_runs;
    for (uint32_t entry = 0, i = 0; entry < entries; entry++) {
        for (; i < runs->len && g_array_index(runs, TopicRun, i).entry == entry; i++)
            count_run(&writer, &g_array_index(runs, TopicRun, i));
        starts[entry + 1] = writer.start = writer.count;
    }
    constexpr size_t WIDTH = sizeof(uint32_t);
    const size_t size = WIDTH * (entries + 2 + writer.count);
    words_write_term(out, TERM_OF_TOPICS, "", 0);
    words_write_varint(out->pages, 0);
    words_write_varint(out->pages, size);
    const size_t before = -out->pages->len % WIDTH;
    g_string_append_len(out->pages, (char[WIDTH]){}, (gssize)before);
    g_string_append_len(out->pages, (const char *)starts, (gssize)(WIDTH * (entries + 1)));
    g_string_append_len(out->pages, (const char *)words, (gssize)(WIDTH * writer.count));
    g_string_append_len(out->pages, (char[WIDTH]){}, (gssize)(WIDTH - before));
}

bool topics_read(GBytes *block, Topics *topics)
{
    WordCursor cursor = word_cursor_new(block);
    if (!word_cursor_find(&cursor, TERM_OF_TOPICS, ""))
        return false;
    const uint8_t *bytes = word_cursor_bytes(&cursor);
    topics->starts = (const void *)(bytes + -(uintptr_t)bytes % sizeof(uint32_t));
    topics->words = topics->starts + cursor.head->entries + 1;
    return true;
}
