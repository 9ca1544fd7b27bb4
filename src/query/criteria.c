/* Reads what follows "field:" into criteria for that field. */
#include "node.h"
#include "refdesk/base/error.h"

#include <math.h>
#include <time.h>

void criterion_clear(void *data)
{
    Criterion *criterion = data;
    g_free(criterion->text);
    phrase_clear(&criterion->phrase);
}

double number_in(const char *text, size_t length)
{
    char *end = nullptr;
    const double number = length && strchr("+-.0123456789", *text) ? g_ascii_strtod(text, &end) : 0;
    return end == text + length && isfinite(number) ? number : (double)NAN;
}

static bool add(QueryNode *node, Criterion criterion)
{
    if (criterion.text) {
        g_autofree char *typed = criterion.text;
        GString *folded = g_string_new(nullptr);
        word_append_folded(folded, typed, strlen(typed));
        criterion.text = g_string_free(folded, FALSE);
    }
    g_array_append_val(node->criteria, criterion);
    return true;
}

uint64_t criteria_version_key(uint64_t paper, double version)
{
    return hash_bytes(&(int){isnan(version) ? -1 : (int)version}, sizeof(int), paper);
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
        const uint32_t code = index_label(table_index(table), rows[i], field);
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

/* "-7d" is a moment: so many hours, days, weeks, months or years ago. */
static bool read_moment(const char *text, double *time)
{
    char *unit = nullptr;
    const int count = *text == '-' && g_ascii_isdigit(text[1])
                          ? (int)MAX(g_ascii_strtoll(text, &unit, 10), -100000)
                          : 0;
    if (!unit || !*unit || unit[1] || !strchr("hdwmy", *unit))
        return false;
    const int days = *unit == 'w' ? 7 * count : *unit == 'd' ? count : 0;
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autoptr(GDateTime) then =
        g_date_time_add_full(now, *unit == 'y' ? count : 0, *unit == 'm' ? count : 0, days,
                             *unit == 'h' ? count : 0, 0, 0);
    *time = then ? (double)g_date_time_to_unix(then) * G_USEC_PER_SEC : -(double)INFINITY;
    return true;
}

/* These days are the user's, not UTC's. */
static bool read_day_name(const char *text, double *low, double *high)
{
    const bool is_yesterday = g_ascii_strcasecmp(text, "yesterday") == 0;
    if (!is_yesterday && g_ascii_strcasecmp(text, "today") != 0)
        return false;
    struct tm day;
    localtime_r(&(time_t){time(nullptr)}, &day);
    struct tm first = {.tm_year = day.tm_year,
                       .tm_mon = day.tm_mon,
                       .tm_mday = day.tm_mday - is_yesterday,
                       .tm_isdst = -1};
    struct tm next = first;
    next.tm_mday++;
    *low = (double)mktime(&first) * G_USEC_PER_SEC;
    *high = (double)mktime(&next) * G_USEC_PER_SEC - 1;
    return true;
}

/* The least and the greatest that one value stands for. */
static bool read_bounds(Table *table, Field field, const char *text, double *low, double *high,
                        GError **error)
{
    const FieldInfo *info = field_info(field);
    if (info->type == TYPE_TIME && read_moment(text, low)) {
        *high = *low;
        return true;
    }
    if (info->type == TYPE_TIME)
        return read_day_name(text, low, high) || read_period(text, low, high) ||
               fail(error, ERROR_USAGE,
                    "\"%s\" is not a date; write 2026, 2026-08, 2026-08-11, today or -7d", text);
    if (info->type != TYPE_LABEL) {
        *low = *high = number_in(text, strlen(text));
        return !isnan(*low) ||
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

static bool add_interval(QueryNode *node, const Operand *operand, Table *table, GError **error)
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
    Criterion criterion = {.kind = CRITERION_BETWEEN, .low = low, .high = high};
    /* Nobody asks for one moment: decided:-7d is since then. */
    if (!ends[1] && field_info(node->field)->type == TYPE_TIME && read_moment(ends[0], &unused))
        criterion.high = INFINITY;
    if (comparison == COMPARE_AT_MOST || comparison == COMPARE_BELOW) {
        criterion.low = -INFINITY;
        criterion.high = comparison == COMPARE_BELOW ? nextafter(low, -INFINITY) : high;
    } else if (comparison == COMPARE_AT_LEAST || comparison == COMPARE_ABOVE) {
        criterion.low = comparison == COMPARE_ABOVE ? nextafter(high, INFINITY) : low;
        criterion.high = INFINITY;
    }
    return add(node, criterion);
}

static bool add_key(QueryNode *node, uint64_t key)
{
    *hash_map_put(&node->keys, key) = KEY_WHOLE;
    return true;
}

static bool add_id(QueryNode *node, const char *text)
{
    int version = 0;
    g_autofree char *key = node->field == FIELD_ID ? nullptr : query_pasted_key(text, &version);
    if (!key && node->field == FIELD_ARXIV_ID && !text[strspn(text, "0123456789.")])
        return add(node, (Criterion){.kind = CRITERION_PREFIX, .text = g_strdup(text)});
    const uint64_t hash = hash_text(key ? key : text);
    if (!version)
        return add_key(node, hash);
    uint32_t *wanted = hash_map_put(&node->keys, hash);
    *wanted = MIN(*wanted, KEY_BY_VERSION);
    /* A review that names no version may be of any. */
    return add_key(node, criteria_version_key(hash, version)) &&
           add_key(node, criteria_version_key(hash, NAN));
}

static bool add_words(QueryNode *node, const Operand *operand, GError **error)
{
    const Phrase phrase =
        phrase_new(operand->text, operand->quoted || field_info(node->field)->type == TYPE_ANY);
    add(node, (Criterion){.kind = CRITERION_WORDS, .phrase = phrase});
    return phrase.words->len ||
           fail(error, ERROR_USAGE, "\"%s\" has no word to look for", operand->text);
}

static bool add_prefix(QueryNode *node, const char *starred)
{
    GString *start = g_string_new(nullptr);
    const gssize length = (gssize)strlen(starred) - 1;
    if (field_info(node->field)->type == TYPE_LABEL)
        label_append(start, field_info(node->field), starred, length);
    else
        g_string_append_len(start, starred, length);
    return add(node, (Criterion){.kind = CRITERION_PREFIX, .text = g_string_free(start, FALSE)});
}

bool criteria_add(QueryNode *node, const Operand *operand, Table *table, GError **error)
{
    const FieldInfo *info = field_info(node->field);
    const char *text = operand->text;
    const bool orders = operand->comparison != COMPARE_NONE && operand->comparison != COMPARE_EQUAL;
    if (!orders && !operand->quoted && g_ascii_strcasecmp(text, "none") == 0) {
        if (info->type == TYPE_LABEL)
            add(node, (Criterion){.kind = CRITERION_TEXT, .text = g_strdup(text)});
        return add(node, (Criterion){.kind = CRITERION_MISSING});
    }
    const char *dots = strstr(text, "..");
    const char *last = dots ? dots + 2 : text;
    const bool is_number =
        info->type == TYPE_ANY && !operand->quoted && !isnan(number_in(last, strlen(last)));
    if (is_number || info->type == TYPE_NUMBER || info->type == TYPE_TIME ||
        (info->scale && (orders || (!operand->quoted && dots))))
        return add_interval(node, operand, table, error);
    if (orders && info->type != TYPE_ID && info->type != TYPE_ANY)
        return fail(error, ERROR_USAGE, "%s has no order, so it takes no %s", info->name,
                    comparison_sign(operand->comparison));
    const bool is_prose =
        (info->type == TYPE_TEXT || info->type == TYPE_LIST || info->type == TYPE_ANY) &&
        node->field != FIELD_TAG;
    if (is_prose && operand->comparison == COMPARE_NONE)
        return add_words(node, operand, error);
    if (!orders && !operand->quoted && g_str_has_suffix(text, "*"))
        return add_prefix(node, text);
    if (info->type == TYPE_ID && !orders)
        return add_id(node, text);
    if (node->field == FIELD_KEYWORD)
        return add_key(node, facts_keyword_key(text));
    char *wanted =
        info->type == TYPE_LABEL ? read_label(table, node->field, text, error) : g_strdup(text);
    return wanted && add(node, (Criterion){.kind = CRITERION_TEXT,
                                           .comparison = operand->comparison,
                                           .text = wanted});
}
