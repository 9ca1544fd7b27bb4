#include "builder.h"

#include "refdesk/base/hash.h"
#include "refdesk/base/text.h"

#include <string.h>

/* A repeated key is dropped if it is among this many before it, which keeps the cost linear. */
enum { REPEAT_REACH = 64, KEY_TEXT_LIMIT = 256 };

struct Builder {
    GArray *entries;
    GArray *problems;
    GArray *keys;
    GArray *labels;
    GString *text;
    HashMap codes;
    uint64_t content;
    uint32_t last_cause;
};

static uint64_t fold_to_key(const char *text, size_t length, bool letters_only)
{
    g_autofree char *clean = NULL;
    g_autofree char *folded = NULL;
    if (text_plain_length(text, length) < length) {
        clean = text_line(text, (gssize)length);
        text = folded = g_utf8_casefold(clean, -1);
        length = strlen(folded);
    }
    guchar key[KEY_TEXT_LIMIT];
    size_t kept = 0;
    for (size_t i = 0; i < length && kept < sizeof key; i++) {
        const guchar byte = (guchar)text[i];
        const bool is_letter = (guchar)((byte | 0x20) - 'a') < 26;
        key[kept] = byte | (guchar)(is_letter << 5);
        kept += !letters_only | is_letter | ((guchar)(byte - '0') < 10) | (byte >> 7);
    }
    return kept ? hash_bytes(key, kept, 0) : 0;
}

uint64_t entry_keyword_key(const char *keyword)
{
    return fold_to_key(keyword, strlen(keyword), false);
}

uint64_t entry_title_key(const char *title, size_t length)
{
    return fold_to_key(title, length, true);
}

Builder *builder_new(void)
{
    Builder *builder = g_new0(Builder, 1);
    builder->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    builder->problems = g_array_new(FALSE, FALSE, sizeof(SegmentProblem));
    builder->keys = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    builder->labels = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    builder->text = g_string_new(NULL);
    builder_reset(builder);
    return builder;
}

void builder_free(Builder *builder)
{
    g_array_unref(builder->entries);
    g_array_unref(builder->problems);
    g_array_unref(builder->keys);
    g_array_unref(builder->labels);
    g_string_free(builder->text, TRUE);
    hash_map_clear(&builder->codes);
    g_free(builder);
}

static uint32_t add_text(Builder *builder, const char *text)
{
    const uint32_t offset = (uint32_t)builder->text->len;
    g_string_append_len(builder->text, text, (gssize)strlen(text) + 1);
    return offset;
}

void builder_reset(Builder *builder)
{
    g_array_set_size(builder->entries, 0);
    g_array_set_size(builder->problems, 0);
    g_array_set_size(builder->keys, 0);
    g_array_set_size(builder->labels, 0);
    g_string_truncate(builder->text, 0);
    hash_map_clear(&builder->codes);
    builder->content = 0;
    builder->last_cause = add_text(builder, "");
}

size_t builder_count(const Builder *builder)
{
    return builder->entries->len;
}

static uint32_t add_label(Builder *builder, const char *label)
{
    uint32_t *code = hash_map_put(&builder->codes, hash_text(label));
    if (*code == HASH_ABSENT) {
        *code = builder->labels->len;
        const uint32_t offset = add_text(builder, label);
        g_array_append_val(builder->labels, offset);
    }
    return *code;
}

/* `count` is the length of the list that ends the keys. */
static bool add_key(Builder *builder, uint64_t key, uint16_t *count)
{
    GArray *keys = builder->keys;
    for (guint back = 1; back <= MIN(*count, REPEAT_REACH); back++) {
        if (g_array_index(keys, uint64_t, keys->len - back) == key)
            return false;
    }
    if (!key || *count == UINT16_MAX)
        return false;
    g_array_append_val(keys, key);
    ++*count;
    return true;
}

static void add_lists(Builder *builder, Entry *entry, const Skim *skim)
{
    entry->keys = builder->keys->len;
    for (guint i = 0; i < skim->facts->keywords->len; i++) {
        const char *keyword = skim->facts->keywords->pdata[i];
        if (!add_key(builder, entry_keyword_key(keyword), &entry->keyword_count))
            continue;
        if (entry->keyword_count > 1)
            g_string_append_c(builder->text, '\n');
        g_string_append(builder->text, keyword);
    }
    g_string_append_c(builder->text, '\0');
    for (guint i = 0; i < skim->spellings->cited->len; i++) {
        const Spelling *title = &g_array_index(skim->spellings->cited, Spelling, i);
        add_key(builder, entry_title_key(title->bytes, title->length), &entry->cited_count);
    }
}

void builder_add_review(Builder *builder, uint32_t source, const Piece *piece, const Skim *skim)
{
    const Facts *facts = skim->facts;
    Entry entry = {
        .identity = *facts->id ? hash_text(facts->id) : 0,
        .paper = *facts_paper_key(facts) ? hash_text(facts_paper_key(facts)) : 0,
        .created = facts->created,
        .novelty = facts->novelty,
        .version = (int16_t)facts->version,
        .majors = (int16_t)facts->majors,
        .minors = (int16_t)facts->minors,
        .disputes = (uint8_t)facts_disputes(facts),
        .literal = skim->literal,
        .source = source,
        .length = (uint32_t)piece->length,
        .line = (uint32_t)piece->spot.line,
        .column = (uint32_t)piece->spot.column,
        .offset = piece->spot.offset,
        .hash = hash_bytes(piece->bytes, piece->length, 0),
    };
    const char *const labels[ENTRY_LABEL_COUNT] = {
        facts->verdict, facts->confidence, facts->risk, facts->recommendation,
        facts->skeptic, facts->kind,       facts->model};
    for (size_t i = 0; i < ENTRY_LABEL_COUNT; i++)
        entry.labels[i] = add_label(builder, labels[i]);
    entry.text = add_text(builder, facts->id);
    add_text(builder, facts->arxiv_id);
    add_text(builder, facts->summary);
    add_lists(builder, &entry, skim);
    g_array_append_val(builder->entries, entry);
    builder->content = hash_bytes(&entry.hash, sizeof entry.hash, builder->content);
}

void builder_add_problem(Builder *builder, uint32_t source, const Piece *piece)
{
    if (strcmp(builder->text->str + builder->last_cause, piece->cause) != 0)
        builder->last_cause = add_text(builder, piece->cause);
    const SegmentProblem problem = {piece->spot, source, builder->last_cause, piece->failure,
                                    piece->whole_file};
    g_array_append_val(builder->problems, problem);
}

GBytes *builder_finish(const Builder *builder, SegmentHead head, uint64_t stamp)
{
    head.content = builder->content;
    head.entries = builder->entries->len;
    head.problems = builder->problems->len;
    head.keys = builder->keys->len;
    head.labels = builder->labels->len;
    head.text = (uint32_t)builder->text->len;
    GArray *const arrays[] = {builder->entries, builder->problems, builder->keys, builder->labels};
    size_t size = sizeof head + head.text;
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        size += (size_t)arrays[i]->len * g_array_get_element_size(arrays[i]);

    GString *block = g_string_sized_new(size);
    g_string_append_len(block, (const char *)&head, sizeof head);
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_string_append_len(block, arrays[i]->data,
                            (gssize)arrays[i]->len * g_array_get_element_size(arrays[i]));
    g_string_append_len(block, builder->text->str, (gssize)head.text);
    SegmentHead *stored = (void *)block->str;
    stored->checksum = segment_checksum(stored, size);
    stored->seal = segment_seal(&(Segment){.head = stored}, stamp);
    return g_string_free_to_bytes(block);
}
