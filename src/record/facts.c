#include "refdesk/record/facts.h"

#include "refdesk/base/arxiv_id.h"
#include "refdesk/base/hash.h"
#include "refdesk/base/text.h"
#include "refdesk/input/scan.h"

#include <math.h>

constexpr size_t SHORT_TEXT_SIZE = 80;
constexpr size_t STORE_SIZE = 2048;

/* Strings fill `first`, and then `more`, so that most records need no allocation. */
struct FactsStore {
    GString *scratch;
    GStringChunk *more;
    size_t used;
    char first[STORE_SIZE];
};

#define FACTS_OFFSET(constant, member, ...) offsetof(Facts, member),
static const size_t offsets[] = {RECORD_FIELDS(FACTS_OFFSET)};

#define FACT(type, facts, field) (*(type *)(void *)((char *)(uintptr_t)(facts) + offsets[field]))

void facts_reset(Facts *facts)
{
    if (!facts->store) {
        facts->store = g_new0(struct FactsStore, 1);
        facts->store->scratch = g_string_new(nullptr);
    }
    facts->store->used = 0;
    g_clear_pointer(&facts->store->more, g_string_chunk_free);
    facts->item_kind = ITEM_REVIEW;
    facts->supersedes = facts->is_exported = facts->lacks_prose = false;
#pragma GCC unroll 64
    for (Field field = 0; field < RECORD_FIELD_COUNT; field++) {
        const FieldSlot slot = record_field_slot(field);
        if (slot < SLOT_LIST)
            FACT(FactTEXT, facts, field) = "";
        else if (slot > SLOT_LIST)
            facts_set_number(facts, field, NAN);
        else if (FACT(FactLIST, facts, field))
            g_ptr_array_set_size(FACT(FactLIST, facts, field), 0);
        else
            FACT(FactLIST, facts, field) = g_ptr_array_new();
    }
}

void facts_clear(Facts *facts)
{
    if (!facts->store)
        return;
    for (Field field = 0; field < RECORD_FIELD_COUNT; field++) {
        if (record_field_slot(field) == SLOT_LIST)
            g_ptr_array_unref(FACT(FactLIST, facts, field));
    }
    g_string_free(facts->store->scratch, TRUE);
    g_clear_pointer(&facts->store->more, g_string_chunk_free);
    g_free(facts->store);
    *facts = (Facts){};
}

static char *keep(struct FactsStore *store, const char *bytes, size_t length)
{
    if (length >= STORE_SIZE - store->used) {
        store->more = store->more ? store->more : g_string_chunk_new(STORE_SIZE);
        return g_string_chunk_insert_len(store->more, bytes, (gssize)length);
    }
    char *kept = memcpy(store->first + store->used, bytes, length);
    kept[length] = '\0';
    store->used += length + 1;
    return kept;
}

/* A trimmed copy of a number, time or id; "" where it is too long to be one. */
static char *copy_short(const char *bytes, size_t length, char text[SHORT_TEXT_SIZE])
{
    length = length < SHORT_TEXT_SIZE ? length : 0;
    memcpy(text, bytes, length);
    text[length] = '\0';
    return length && (text[0] <= ' ' || text[length - 1] <= ' ') ? g_strstrip(text) : text;
}

static double parse_number(const char *text)
{
    if (g_ascii_isdigit(text[0]) && (!text[1] || (text[1] == '.' && text[2] == '0' && !text[3])))
        return text[0] - '0';
    char *end = nullptr;
    const double number = g_ascii_strtod(text, &end);
    return end > text && !*end && isfinite(number) ? number + 0.0 : (double)NAN;
}

static double read_number(FieldSlot slot, const char *bytes, size_t length)
{
    char text[SHORT_TEXT_SIZE] = {};
    copy_short(bytes, length, text);
    if (slot == SLOT_TIME) {
        const int64_t time = facts_read_time(text);
        return time == FACTS_NO_TIME ? (double)NAN : (double)time;
    }
    const double number = parse_number(text + (slot == SLOT_VERSION && *text == 'v'));
    const bool is_count = number >= 0 && number <= G_MAXINT16 && number == floor(number);
    return slot == SLOT_NUMBER || is_count ? number : (double)NAN;
}

/* True for words of printable ASCII between single spaces, which cleaning leaves as they are. */
static bool is_tidy(const char *bytes, size_t length)
{
    unsigned after_space = 1;
    for (size_t at = 0; at < length; at += sizeof(ScanBlock)) {
        const size_t size = MIN(length - at, sizeof(ScanBlock));
        const ScanBlock block = scan_block_within(bytes, at, length);
        const unsigned spaces = scan_bits((ScanBlock)(block == ' '));
        if (scan_plain_bits(block) != (1U << size) - 1 || spaces & (spaces << 1 | after_space))
            return false;
        after_space = spaces >> (size - 1);
    }
    return !after_space;
}

static const char *find_on_scale(const FieldInfo *info, const char *bytes, size_t length)
{
    for (const char *const *label = info->scale; label && *label; label++) {
        if (**label == *bytes && strlen(*label) == length && memcmp(*label, bytes, length) == 0)
            return *label;
    }
    return nullptr;
}

static const char *read_text(Facts *facts, Field field, const char *bytes, size_t length)
{
    const FieldSlot slot = record_field_slot(field);
    char text[SHORT_TEXT_SIZE];
    ArxivId id;
    if (slot == SLOT_ARXIV_ID && arxiv_id_parse(copy_short(bytes, length, text), &id)) {
        if (id.version && facts->version < 0)
            facts->version = id.version;
        return keep(facts->store, id.text, strlen(id.text));
    }
    if (slot != SLOT_LABEL && is_tidy(bytes, length))
        return keep(facts->store, bytes, length);
    const char *usual = find_on_scale(record_field_info(field), bytes, length);
    if (usual)
        return usual;
    GString *line = g_string_truncate(facts->store->scratch, 0);
    if (slot == SLOT_LABEL)
        label_append(line, record_field_info(field), bytes, (gssize)length);
    else
        text_append_line(line, bytes, (gssize)length);
    return keep(facts->store, line->str, line->len);
}

bool facts_set(Facts *facts, Field field, const char *bytes, gssize length)
{
    const size_t size = length < 0 ? strlen(bytes) : (size_t)length;
    const FieldSlot slot = record_field_slot(field);
    if (slot > SLOT_LIST) {
        const double number = read_number(slot, bytes, size);
        if (!isnan(number))
            facts_set_number(facts, field, number);
        return !isnan(number);
    }
    const char *text = size ? read_text(facts, field, bytes, size) : "";
    if (*text && slot == SLOT_LIST)
        g_ptr_array_add(FACT(FactLIST, facts, field), (void *)(uintptr_t)text);
    else if (*text)
        FACT(FactTEXT, facts, field) = text;
    return *text;
}

void facts_set_number(Facts *facts, Field field, double number)
{
    const FieldSlot slot = record_field_slot(field);
    if (slot == SLOT_NUMBER)
        FACT(FactNUMBER, facts, field) = number;
    else if (slot == SLOT_TIME)
        FACT(FactTIME, facts, field) = isnan(number) ? FACTS_NO_TIME : (int64_t)number;
    else
        FACT(FactCOUNT, facts, field) = isnan(number) ? -1 : (int)number;
}

const char *facts_text(const Facts *facts, Field field)
{
    return FACT(FactTEXT, facts, field);
}

const GPtrArray *facts_list(const Facts *facts, Field field)
{
    return FACT(FactLIST, facts, field);
}

double facts_number(const Facts *facts, Field field)
{
    const FieldSlot slot = record_field_slot(field);
    if (slot == SLOT_NUMBER)
        return FACT(FactNUMBER, facts, field);
    if (slot == SLOT_TIME) {
        const int64_t time = FACT(FactTIME, facts, field);
        return time == FACTS_NO_TIME ? (double)NAN : (double)time;
    }
    const int count = FACT(FactCOUNT, facts, field);
    return count < 0 ? (double)NAN : count;
}

bool facts_field_needs_prose(Field field)
{
    return field == FIELD_MAJORS || field == FIELD_MINORS || field == FIELD_SUMMARY;
}

/* -1 for the lower half of a scale, 1 for the upper, 0 for its middle or off the scale. */
static int side_of(Field field, const char *label)
{
    const int rank = scale_rank(record_field_info(field), label);
    int last = 0;
    while (record_field_info(field)->scale[last + 1])
        last++;
    return rank < 0 ? 0 : (2 * rank > last) - (2 * rank < last);
}

unsigned facts_disputes(const Facts *facts)
{
    unsigned disputes = 0;
    if (*facts->skeptic && *facts->verdict && strcmp(facts->skeptic, facts->verdict) != 0)
        disputes |= DISPUTE_SKEPTIC_VERDICT;
    if (strcmp(facts->agreement, "disagree") == 0)
        disputes |= DISPUTE_SKEPTIC_DISAGREES;
    const int reader = side_of(FIELD_VERDICT, facts->verdict);
    if (reader * side_of(FIELD_RECOMMENDATION, facts->recommendation) < 0)
        disputes |= DISPUTE_REFEREE;
    return disputes;
}

uint64_t facts_keyword_key(const char *keyword)
{
    ScanBlock lower[SHORT_TEXT_SIZE / sizeof(ScanBlock)];
    const size_t length = strlen(keyword);
    bool is_plain = length <= sizeof lower;
    for (size_t at = 0; is_plain && at < length; at += sizeof(ScanBlock)) {
        const ScanBlock block = scan_block_within(keyword, at, length);
        lower[at / sizeof block] = block | ((ScanBlock)((block >= 'A') & (block <= 'Z')) & 0x20);
        is_plain = !scan_bits(block);
    }
    if (is_plain)
        return hash_bytes(lower, length, 0);
    g_autofree char *clean = text_line(keyword, -1);
    g_autofree char *folded = g_utf8_casefold(clean, -1);
    return hash_text(folded);
}
