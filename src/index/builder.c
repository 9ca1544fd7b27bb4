#include "builder.h"

#include "cache.h"
#include "details.h"
#include "refdesk/base/hash.h"

#include <string.h>

struct Builder {
    GArray *entries;
    GArray *problems;
    GArray *labels;
    GString *text;
    GString *details;
    HashMap codes;
    uint64_t content;
    uint32_t last_cause;
};

Builder *builder_new(void)
{
    Builder *builder = g_new0(Builder, 1);
    builder->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    builder->problems = g_array_new(FALSE, FALSE, sizeof(SegmentProblem));
    builder->details = g_string_new(nullptr);
    builder->labels = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    builder->text = g_string_new(nullptr);
    builder_reset(builder);
    return builder;
}

void builder_free(Builder *builder)
{
    g_array_unref(builder->entries);
    g_array_unref(builder->problems);
    g_string_free(builder->details, TRUE);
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
    g_string_truncate(builder->details, 0);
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
    details_append(builder->details, &entry, skim);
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
    GArray *const arrays[] = {builder->entries, builder->problems, builder->labels};
    size_t size = sizeof head + builder->text->len;
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        size += (size_t)arrays[i]->len * g_array_get_element_size(arrays[i]);
    /* The details start with keys, which must be aligned. */
    const size_t padding = -size % sizeof(uint64_t);
    head.content = builder->content;
    head.entries = builder->entries->len;
    head.problems = builder->problems->len;
    head.labels = builder->labels->len;
    head.text = (uint32_t)(builder->text->len + padding);
    head.details = (uint32_t)builder->details->len;
    head.details_checksum = cache_checksum(builder->details->str, head.details);

    GString *block = g_string_sized_new(size + padding + head.details);
    g_string_append_len(block, (const char *)&head, sizeof head);
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_string_append_len(block, arrays[i]->data,
                            (gssize)arrays[i]->len * g_array_get_element_size(arrays[i]));
    g_string_append_len(block, builder->text->str, (gssize)builder->text->len);
    g_string_append_len(block, (char[sizeof(uint64_t)]){0}, (gssize)padding);
    g_string_append_len(block, builder->details->str, (gssize)head.details);
    SegmentHead *stored = (void *)block->str;
    stored->checksum = segment_checksum(stored, block->len);
    stored->seal = segment_seal(&(Segment){.head = stored}, stamp);
    return g_string_free_to_bytes(block);
}
