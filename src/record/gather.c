/* An item's facts, by its dialect's FieldRules. */
#include "grammar.h"
#include "refdesk/base/hash.h"
#include "refdesk/record/confidential.h"
#include "refdesk/record/record.h"

#include <inttypes.h>
#include <math.h>

typedef struct {
    const Record *record;
    Facts *facts;
    uint64_t found; /* a bit for each rule that has a value */
    const TapeNode *values[RULE_EXPORTED];
} FactValues;

/* The text of a scalar that has no confidential remarks in it. */
static const char *open_text(const FactValues *gathering, const TapeNode *value, size_t *length)
{
    const char *bytes = tape_scalar(value, gathering->record->scratch, length);
    return bytes && !confidential_is_in(bytes, *length) ? bytes : nullptr;
}

static bool set_scalar(const FactValues *gathering, Field field, const TapeNode *value)
{
    size_t length = 0;
    const char *bytes = open_text(gathering, value, &length);
    const bool is_id = field == FIELD_ARXIV_ID && value->kind == TAPE_NUMBER;
    const double number = is_id ? tape_number(value) : 0;
    if (!(number > 0 && number < 10000))
        return bytes && facts_set(gathering->facts, field, bytes, (gssize)length);
    /* As a number an id loses its outer zeros. It had four decimals from 0704 to 1412. */
    char id[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(id, sizeof id, number >= 704 && number < 1501 ? "%09.4f" : "%010.5f", number);
    return facts_set(gathering->facts, field, id, -1);
}

static bool is_comment(const TapeNode *node)
{
    return node->kind == TAPE_OBJECT || (node->kind == TAPE_STRING && node->length > 2);
}

static bool set_count(const FactValues *gathering, Field field, const TapeNode *list)
{
    const bool is_list = list->kind == TAPE_ARRAY;
    int count = is_comment(list);
    for (const TapeNode *each = tape_first(list); is_list && each; each = tape_next(list, each))
        count += is_comment(each);
    if (is_list || count)
        facts_set_number(gathering->facts, field, count);
    return is_list || count;
}

static bool set_field(const FactValues *gathering, Field field, const TapeNode *value)
{
    const FieldSlot slot = record_field_slot(field);
    if (slot == SLOT_COUNT)
        return set_count(gathering, field, value);
    if (slot != SLOT_LIST || value->kind != TAPE_ARRAY)
        return set_scalar(gathering, field, value);
    bool any = false;
    for (const TapeNode *each = tape_first(value); each; each = tape_next(value, each))
        any |= set_scalar(gathering, field, each);
    return any;
}

static void note_value(void *data, uint64_t rules, const TapeNode *value)
{
    FactValues *gathering = data;
    for (; rules; rules &= rules - 1) {
        const int rule = __builtin_ctzll(rules);
        if (rule == RULE_EXPORTED) {
            gathering->facts->is_exported = true;
        } else {
            gathering->values[rule] = value;
            gathering->found |= UINT64_C(1) << rule;
        }
    }
}

/* Dataframes write these for a value that is missing. */
static bool is_blank(const TapeNode *value)
{
    static const char *const words[] = {"",    "nan",      "nat",       "none", "null",
                                        "inf", "infinity", "-infinity", nullptr};
    g_autofree char *text = tape_text(value);
    g_autofree char *lower = g_ascii_strdown(text, -1);
    return g_strv_contains(words, lower);
}

/* `unread` has a bit for each rule whose value gave its field nothing. */
static char *find_complaint(const FactValues *gathering, uint64_t unread)
{
    Facts *facts = gathering->facts;
    for (; unread && facts->item_kind != ITEM_NOTHING; unread &= unread - 1) {
        const FieldRule *rule = &gathering->record->dialect->fields[__builtin_ctzll(unread)];
        const TapeNode *value = gathering->values[__builtin_ctzll(unread)];
        const FieldSlot slot = record_field_slot(rule->field);
        if (record_field_info(rule->field)->type == TYPE_ID && value->kind > TAPE_STRING) {
            facts->item_kind = ITEM_NOTHING;
            return g_strdup("this is a table stored by columns; export it with orient=\"records\"");
        }
        if ((slot == SLOT_TIME || slot == SLOT_NUMBER) && isnan(facts_number(facts, rule->field)) &&
            !is_blank(value))
            return g_strconcat(rule->path + (*rule->path == '/'),
                               slot == SLOT_TIME ? " is neither an ISO 8601 time nor an epoch"
                                                 : " is not a number",
                               ", so it counts as missing", nullptr);
    }
    if (MAX(facts->majors, 0) + MAX(facts->minors, 0) <= REVIEW_COMMENT_LIMIT)
        return nullptr;
    facts->item_kind = ITEM_NOTHING;
    return g_strdup_printf("more comments than the limit of %d", REVIEW_COMMENT_LIMIT);
}

/* White space and the escapes of an export make no difference. */
static void name_by_content(Facts *facts, const TapeNode *top)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    for (const TapeNode *each = tape_first(top); each; each = tape_next(top, each)) {
        if (!tape_has_key(each, RECORD_EXPORT_KEY))
            tape_append_json(text, each, true);
    }
    g_string_printf(text, "%s-%012" PRIx64, facts->format,
                    hash_bytes(text->str, text->len, 0) >> 16);
    facts_set(facts, FIELD_PAPER, text->str, -1);
}

char *record_read_facts(const Record *record, size_t number, Facts *facts)
{
    const Dialect *dialect = record->dialect;
    const Grammar *grammar = grammar_of(dialect);
    const RecordItem item = record_item(record, number);
    facts_reset(facts);
    facts->format = dialect->name;
    facts->supersedes = dialect->supersedes;
    __attribute__((uninitialized)) FactValues gathering;
    gathering.record = record;
    gathering.facts = facts;
    gathering.found = 0;
    finder_walk(grammar->fields, dialect, item.node, note_value, &gathering);
    if (grammar->top_fields)
        finder_walk(grammar->top_fields, dialect, item.top, note_value, &gathering);

    bool is_set[RECORD_FIELD_COUNT] = {};
    uint64_t unread = 0;
    for (uint64_t rules = gathering.found; rules; rules &= rules - 1) {
        const int rule = __builtin_ctzll(rules);
        const Field field = dialect->fields[rule].field;
        is_set[field] = is_set[field] || set_field(&gathering, field, gathering.values[rule]);
        unread |= (uint64_t)!is_set[field] << rule;
    }
    if (dialect->derive)
        dialect->derive(facts, &item);
    if (*facts->arxiv_id)
        facts->paper = facts->arxiv_id;
    else if (!*facts->paper && dialect->names_by_content)
        name_by_content(facts, item.top);
    else if (!*facts->paper)
        facts->paper = facts->id;
    return find_complaint(&gathering, unread);
}
