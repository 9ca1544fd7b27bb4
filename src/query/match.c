/* Tests rows on their fields. */
#include "node.h"

#include <math.h>

static bool compares(const Criterion *criterion, const char *item, size_t length)
{
    g_autoptr(GString) folded = nullptr;
    if (!word_text_is_plain(item, length)) {
        word_append_folded(folded = g_string_new(nullptr), item, length);
        item = folded->str;
        length = folded->len;
    }
    const size_t wanted = strlen(criterion->text);
    int order = g_ascii_strncasecmp(item, criterion->text, MIN(length, wanted));
    if (order == 0 && (length < wanted || criterion->kind == CRITERION_TEXT))
        order = (length > wanted) - (length < wanted);
    switch (criterion->comparison) {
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

static bool is_between(const Criterion *criterion, double number)
{
    return number >= criterion->low && number <= criterion->high;
}

/* A list passes where any one of its items does. */
static bool text_passes(const Criterion *criterion, const char *text)
{
    if (!*text || criterion->kind == CRITERION_MISSING)
        return !*text && criterion->kind == CRITERION_MISSING;
    if (criterion->kind == CRITERION_WORDS && criterion->phrase.words->len == 1)
        return phrase_is_in(&criterion->phrase, text, strlen(text));
    for (size_t length = 0; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        if (criterion->kind == CRITERION_WORDS     ? phrase_is_in(&criterion->phrase, text, length)
            : criterion->kind == CRITERION_BETWEEN ? is_between(criterion, number_in(text, length))
                                                   : compares(criterion, text, length))
            return true;
    }
    return false;
}

/* `number` is a label's rank too, and NAN where there is none; `text` is nullptr for a number. */
static bool passes(const QueryNode *node, double number, const char *text)
{
    for (guint i = 0; i < node->criteria->len; i++) {
        const Criterion *criterion = &g_array_index(node->criteria, Criterion, i);
        const bool by_number = criterion->kind == CRITERION_BETWEEN &&
                               (!text || field_info(node->field)->type == TYPE_LABEL);
        if (by_number ? is_between(criterion, number)
            : text    ? text_passes(criterion, text)
                      : isnan(number))
            return true;
    }
    return false;
}

static bool has_key(const QueryNode *node, uint64_t key)
{
    return hash_map_get(&node->keys, key) != HASH_ABSENT;
}

static bool is_keyed(const QueryNode *node, const Index *index, Row row)
{
    if (node->field == FIELD_KEYWORD) {
        size_t count = 0;
        const uint64_t *keys = index_keyword_keys(index, row, &count);
        while (count > 0 && !has_key(node, keys[count - 1]))
            count--;
        return count > 0;
    }
    if (node->field == FIELD_ID)
        return has_key(node, hash_text(index_text(index, row, FIELD_ID)));
    const uint64_t paper = index_paper(index, row);
    const uint32_t wanted = hash_map_get(&node->keys, paper);
    return wanted != HASH_ABSENT && *index_text(index, row, node->field) &&
           (wanted == KEY_WHOLE ||
            has_key(node, criteria_version_key(paper, index_number(index, row, FIELD_VERSION))));
}

/* Each label is tested once, not once for each row. */
static void match_labels(const QueryNode *node, Table *table, uint8_t *truths, size_t count)
{
    const Field field = node->field;
    g_autofree uint8_t *answers = g_malloc0(table_label_count(table, field));
    for (uint32_t code = 0; code < table_label_count(table, field); code++) {
        const char *label = table_label_text(table, field, code);
        const int rank = field_rank(field, label);
        answers[code] = passes(node, rank < 0 ? (double)NAN : rank, label) ? TRUTH_YES : TRUTH_NO;
    }
    if (table_is_indexed(table, field)) {
        index_map_labels(table_index(table), field, answers, truths);
    } else if (table_is_blank(table, field)) {
        memset(truths, answers[0], count);
    } else {
        for (Row row = 0; row < count; row++)
            truths[row] = truths[row] ? answers[table_label(table, row, field)] : TRUTH_NO;
    }
}

static bool row_passes(const QueryNode *node, FieldType type, Table *table, Row row)
{
    const Index *index = table_index(table);
    if (node->kind == NODE_SHARE) {
        const uint64_t paper = index_paper(index, row);
        return (paper ? paper : index_hash(index, row)) % node->shares == node->share;
    }
    if (type == TYPE_FLAG)
        return table_number(table, row, node->field) > 0;
    if (type == TYPE_NUMBER || type == TYPE_TIME)
        return passes(node, table_number(table, row, node->field), nullptr);
    return (node->keys.count && is_keyed(node, index, row)) ||
           (node->criteria->len && passes(node, NAN, table_text(table, row, node->field)));
}

void match_rows(const QueryNode *node, Table *table, uint8_t *truths, size_t count)
{
    const FieldType type = field_info(node->field)->type;
    const Criterion *only =
        node->criteria->len == 1 ? &g_array_index(node->criteria, Criterion, 0) : nullptr;
    if (node->is_aside && table_is_blank(table, node->field)) {
        memset(truths, TRUTH_NO, count);
    } else if (type == TYPE_LABEL) {
        match_labels(node, table, truths, count);
    } else if (only && only->kind == CRITERION_BETWEEN && table_is_indexed(table, node->field)) {
        index_map_range(table_index(table), node->field, only->low, only->high, TRUTH_YES, truths);
    } else {
        for (Row row = 0; row < count; row++)
            truths[row] = truths[row] && row_passes(node, type, table, row) ? TRUTH_YES : TRUTH_NO;
    }
}
