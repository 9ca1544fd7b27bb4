/* Reads what follows "field:" into tests of that field. */
#include "node.h"
#include "refdesk/base/arxiv_id.h"
#include "refdesk/base/error.h"

#include <math.h>
#include <string.h>

void test_clear(void *data)
{
    Test *test = data;
    g_free(test->text);
    phrase_clear(&test->phrase);
}

static bool add(Node *node, Test test)
{
    g_array_append_val(node->tests, test);
    return true;
}

uint64_t tests_version_key(uint64_t paper, int version)
{
    return hash_bytes(&version, sizeof version, paper);
}

/* The labels that the field has in the input or may have, ending with nullptr. */
static GPtrArray *known_labels(Table *table, Field field)
{
    const FieldInfo *info = field_info(field);
    GPtrArray *labels = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *label = info->scale; label && *label; label++)
        g_ptr_array_add(labels, g_strdup(*label));
    if (info->undecided)
        g_ptr_array_add(labels, g_strdup(info->undecided));
    g_autofree bool *seen = g_new0(bool, table_label_count(table, field));
    size_t count = 0;
    const Row *rows = index_rows(table_index(table), &count);
    for (size_t i = 0; i < count && field < RECORD_FIELD_COUNT; i++) {
        const uint32_t code = table_label(table, rows[i], field);
        if (code && !seen[code])
            g_ptr_array_add(labels, g_strdup(table_label_text(table, field, code)));
        seen[code] = true;
    }
    g_ptr_array_add(labels, nullptr);
    return labels;
}

/* The one label on the scale that starts so, or nullptr. */
static const char *complete_label(const char *const *scale, const char *start)
{
    const char *found = nullptr;
    for (; scale && *scale; scale++) {
        if (g_str_has_prefix(*scale, start) && found)
            return nullptr;
        found = g_str_has_prefix(*scale, start) ? *scale : found;
    }
    return found;
}

/* The label that is meant, which the caller frees. While reviews are loading, any may yet come. */
static char *read_label(Table *table, Field field, const char *text, GError **error)
{
    const FieldInfo *info = field_info(field);
    g_autoptr(GString) label = g_string_new(nullptr);
    label_append(label, info, text, -1);
    if (field_rank(field, label->str) >= 0)
        return g_strdup(label->str);
    g_autoptr(GPtrArray) labels = known_labels(table, field);
    const char *const *known = (const char *const *)labels->pdata;
    for (const char *const *each = known; *each; each++) {
        if (g_ascii_strcasecmp(*each, label->str) == 0)
            return g_strdup(*each);
    }
    const char *completed = complete_label(info->scale, label->str);
    const bool may_come = field < RECORD_FIELD_COUNT && index_progress(table_index(table)).loading;
    if (completed || may_come || (!info->scale && !text_suggest(label->str, known)))
        return g_strdup(completed ? completed : label->str);
    g_autofree char *complaint = text_unknown(info->name, text, known);
    g_autofree char *choices =
        text_suggest(text, known) || !info->scale ? nullptr : text_join(info->scale, ", ");
    fail(error, ERROR_USAGE, "%s%s%s", complaint, choices ? "; choose from " : "",
         choices ? choices : "");
    return nullptr;
}

/* A year, month or day stands for all of itself. */
static bool read_period(const char *text, double *low, double *high)
{
    enum { YEAR = sizeof "2026" - 1, MONTH = sizeof "2026-08" - 1, DAY = sizeof "2026-08-11" - 1 };
    const size_t length = strlen(text);
    g_autofree char *start = g_strconcat(text,
                                         length == YEAR    ? "-01-01"
                                         : length == MONTH ? "-01"
                                                           : "",
                                         nullptr);
    const int64_t time = facts_parse_time(start);
    g_autoptr(GDateTime) first =
        time == FACTS_NO_TIME ? nullptr : g_date_time_new_from_unix_utc(time / G_USEC_PER_SEC);
    g_autoptr(GDateTime) next = first ? g_date_time_add_full(first, length == YEAR, length == MONTH,
                                                             length == DAY, 0, 0, length > DAY)
                                      : nullptr;
    *low = (double)time;
    *high = next ? (double)(g_date_time_to_unix(next) * G_USEC_PER_SEC - 1) : (double)INFINITY;
    return first != nullptr;
}

/* The least and the greatest that one value stands for. */
static bool read_bounds(Table *table, Field field, const char *text, double *low, double *high,
                        GError **error)
{
    const FieldInfo *info = field_info(field);
    if (info->type == TYPE_TIME)
        return read_period(text, low, high) ||
               fail(error, ERROR_USAGE, "\"%s\" is not a date; write 2026, 2026-08 or 2026-08-11",
                    text);
    if (info->type == TYPE_NUMBER) {
        char *end = nullptr;
        *low = *high = g_ascii_strtod(text, &end);
        return (end > text && !*end && isfinite(*low)) ||
               fail(error, ERROR_USAGE, "%s takes a number, not \"%s\"", info->name, text);
    }
    g_autofree char *label = read_label(table, field, text, error);
    if (!label)
        return false;
    *low = *high = field_rank(field, label);
    g_autofree char *scale = text_join(info->scale, " < ");
    g_autofree char *complaint = text_unknown(info->name, text, info->scale);
    return *low >= 0 || fail(error, ERROR_USAGE, "%s The scale is %s",
                             g_str_has_suffix(complaint, "?") ? complaint : "no such rank.", scale);
}

static bool add_interval(Node *node, const Operand *operand, Table *table, GError **error)
{
    g_auto(GStrv) ends = g_strsplit(operand->text, "..", 2);
    const Comparison comparison = operand->comparison;
    double low = 0;
    double high = 0;
    double unused = 0;
    if (ends[1] && comparison != COMPARE_NONE)
        return fail(error, ERROR_USAGE, "a range such as 4..6 takes no comparison");
    if (!read_bounds(table, node->field, ends[0], &low, &high, error) ||
        (ends[1] && !read_bounds(table, node->field, ends[1], &unused, &high, error)))
        return false;
    if (low > high)
        return fail(error, ERROR_USAGE, "write the lower end first: %s..%s", ends[1], ends[0]);
    Test test = {.kind = TEST_BETWEEN, .low = low, .high = high};
    if (comparison == COMPARE_AT_MOST || comparison == COMPARE_BELOW) {
        test.low = -INFINITY;
        test.high = comparison == COMPARE_BELOW ? nextafter(low, -INFINITY) : high;
    } else if (comparison == COMPARE_AT_LEAST || comparison == COMPARE_ABOVE) {
        test.low = comparison == COMPARE_ABOVE ? nextafter(high, INFINITY) : low;
        test.high = INFINITY;
    }
    return add(node, test);
}

static bool add_key(Node *node, uint64_t key)
{
    *hash_map_put(&node->keys, key) = 0;
    return true;
}

static bool add_id(Node *node, const char *text)
{
    ArxivId id;
    if (node->field == FIELD_ARXIV_ID && arxiv_id_parse(text, &id))
        return add_key(node, id.version ? tests_version_key(hash_text(id.text), id.version)
                                        : hash_text(id.text));
    if (node->field == FIELD_ARXIV_ID && !text[strspn(text, "0123456789.")])
        return add(node, (Test){.kind = TEST_PREFIX, .text = g_strdup(text)});
    return add_key(node, hash_text(text));
}

static bool add_words(Node *node, const Operand *operand, GError **error)
{
    const Phrase phrase = phrase_new(operand->text, operand->quoted);
    add(node, (Test){.kind = TEST_WORDS, .phrase = phrase});
    return phrase.words->len ||
           fail(error, ERROR_USAGE, "\"%s\" has no word to look for", operand->text);
}

static bool add_prefix(Node *node, const char *starred)
{
    GString *start = g_string_new(nullptr);
    const gssize length = (gssize)strlen(starred) - 1;
    if (field_info(node->field)->type == TYPE_LABEL)
        label_append(start, field_info(node->field), starred, length);
    else
        g_string_append_len(start, starred, length);
    return add(node, (Test){.kind = TEST_PREFIX, .text = g_string_free(start, FALSE)});
}

bool tests_add(Node *node, const Operand *operand, Table *table, GError **error)
{
    const FieldInfo *info = field_info(node->field);
    const char *text = operand->text;
    const bool orders = operand->comparison != COMPARE_NONE && operand->comparison != COMPARE_EQUAL;
    if (!orders && !operand->quoted && g_ascii_strcasecmp(text, "none") == 0) {
        if (info->type == TYPE_LABEL)
            add(node, (Test){.kind = TEST_TEXT, .text = g_strdup(text)});
        return add(node, (Test){.kind = TEST_MISSING});
    }
    if (info->type == TYPE_NUMBER || info->type == TYPE_TIME ||
        (info->scale && (orders || (!operand->quoted && strstr(text, "..")))))
        return add_interval(node, operand, table, error);
    if (orders && info->type != TYPE_ID)
        return fail(error, ERROR_USAGE, "%s has no order, so it takes no %s", info->name,
                    comparison_sign(operand->comparison));
    const bool is_prose =
        (info->type == TYPE_TEXT || info->type == TYPE_LIST) && node->field != FIELD_TAG;
    if (is_prose && operand->comparison == COMPARE_NONE)
        return add_words(node, operand, error);
    if (!orders && !operand->quoted && g_str_has_suffix(text, "*"))
        return add_prefix(node, text);
    if (info->type == TYPE_ID && !orders)
        return add_id(node, text);
    if (node->field == FIELD_KEYWORD)
        return add_key(node, entry_keyword_key(text));
    char *wanted =
        info->type == TYPE_LABEL ? read_label(table, node->field, text, error) : g_strdup(text);
    return wanted &&
           add(node, (Test){.kind = TEST_TEXT, .comparison = operand->comparison, .text = wanted});
}
