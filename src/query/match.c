/* Tests rows on their columns, marks and titles. */
#include "node.h"

#include <math.h>
#include <string.h>

static bool compares(const Test *test, const char *item, size_t length)
{
    const size_t wanted = strlen(test->text);
    int order = g_ascii_strncasecmp(item, test->text, MIN(length, wanted));
    if (order == 0 && (length < wanted || test->kind == TEST_TEXT))
        order = (length > wanted) - (length < wanted);
    switch (test->comparison) {
    case COMPARE_AT_MOST:
        return order <= 0;
    case COMPARE_AT_LEAST:
        return order >= 0;
    case COMPARE_BELOW:
        return order < 0;
    case COMPARE_ABOVE:
        return order > 0;
    default:
        return order == 0;
    }
}

/* A list passes where any one of its items does. */
static bool text_passes(const Test *test, const char *text)
{
    if (!*text || test->kind == TEST_MISSING)
        return !*text && test->kind == TEST_MISSING;
    if (test->kind == TEST_WORDS && !phrase_is_in(&test->phrase, text, strlen(text)))
        return false;
    for (size_t length = 0; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        if (test->kind == TEST_WORDS
                ? test->phrase.words->len == 1 || phrase_is_in(&test->phrase, text, length)
                : compares(test, text, length))
            return true;
    }
    return false;
}

/* `number` is NAN where the field has none; `text` is nullptr for a number or a time. */
static bool passes(const Node *node, double number, const char *text)
{
    for (guint i = 0; i < node->tests->len; i++) {
        const Test *test = &g_array_index(node->tests, Test, i);
        if (test->kind == TEST_BETWEEN ? number >= test->low && number <= test->high
            : text                     ? text_passes(test, text)
                                       : isnan(number))
            return true;
    }
    return false;
}

static bool has_key(const Node *node, uint64_t key)
{
    return hash_map_get(&node->keys, key) != HASH_ABSENT;
}

static bool is_keyed(const Node *node, const Index *index, Row row)
{
    const Entry *entry = index_entry(index, row);
    if (node->field == FIELD_ID)
        return has_key(node, entry->identity);
    if (node->field == FIELD_ARXIV_ID)
        return entry->paper != entry->identity
                   ? has_key(node, entry->paper) ||
                         has_key(node, tests_version_key(entry->paper, entry->version))
                   : has_key(node, entry->paper) && *index_text(index, row, FIELD_ARXIV_ID);
    size_t count = 0;
    const uint64_t *keys = index_keyword_keys(index, row, &count);
    for (size_t i = 0; i < count; i++) {
        if (has_key(node, keys[i]))
            return true;
    }
    return false;
}

/* Each label is tested once, not once for each row. */
static bool *label_answers(const Node *node, Table *table)
{
    const size_t count = table_label_count(table, node->field);
    bool *answers = g_new(bool, count);
    for (uint32_t code = 0; code < count; code++) {
        const char *label = table_label_text(table, node->field, code);
        const int rank = field_rank(node->field, label);
        answers[code] = passes(node, rank < 0 ? (double)NAN : rank, label);
    }
    return answers;
}

void match_rows(const Node *node, Table *table, uint8_t *truths, size_t count)
{
    const Index *index = table_index(table);
    const Field field = node->field;
    const FieldType type = field_info(field)->type;
    g_autofree bool *answers = type == TYPE_LABEL ? label_answers(node, table) : nullptr;

    for (Row row = 0; row < count; row++) {
        bool holds = false;
        if (truths[row] == TRUTH_NO)
            continue;
        if (answers)
            holds = answers[table_label(table, row, field)];
        else if (type == TYPE_FLAG)
            holds = table_number(table, row, field) > 0;
        else if (type == TYPE_NUMBER || type == TYPE_TIME)
            holds = passes(node, table_number(table, row, field), nullptr);
        else
            holds = (node->keys.count && is_keyed(node, index, row)) ||
                    (node->tests->len && passes(node, NAN, table_text(table, row, field)));
        truths[row] = holds ? TRUTH_YES : TRUTH_NO;
    }
}
