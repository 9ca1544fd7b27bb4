#include "refdesk/query/order.h"

#include "node.h"
#include "refdesk/index/sort.h"
#include "refdesk/input/scan.h"

#include <math.h>
#include <string.h>

constexpr uint64_t MISSING = UINT64_MAX;
/* Texts that are the same for this many bytes tie. */
constexpr size_t TEXT_COMPARED = 512;

typedef struct {
    Field field;
    bool descending;
    uint64_t *label_keys; /* by code, for a label */
} SortLevel;

struct RowOrder {
    Table *table;
    GArray *levels;
};

/* Eight bytes of the folded text at a time. */
static bool text_key(const char *text, size_t depth, bool descending, uint64_t *key)
{
    const size_t start = depth * sizeof *key;
    size_t length = strnlen(text, start + sizeof *key);
    g_autoptr(GString) folded = nullptr;
    if (!word_text_is_plain(text, length)) {
        word_append_folded(folded = g_string_new(nullptr), text, strnlen(text, TEXT_COMPARED * 2));
        text = folded->str;
        length = MIN(folded->len, start + sizeof *key);
    }
    const ScanBlock block = scan_block_within(text, MIN(start, length), length);
    const ScanBlock lower = block | ((ScanBlock)((block >= 'A') & (block <= 'Z')) & 0x20);
    uint64_t bytes = 0;
    memcpy(&bytes, &lower, sizeof bytes);
    *key = !*text ? MISSING : descending ? ~GUINT64_FROM_BE(bytes) : GUINT64_FROM_BE(bytes);
    return length == start + sizeof *key && start < TEXT_COMPARED;
}

static uint64_t number_key(double number, bool descending)
{
    const uint64_t sign = UINT64_C(1) << 63;
    uint64_t bits = 0;
    memcpy(&bits, &(double){(descending ? -number : number) + 0.0}, sizeof bits);
    return isnan(number) ? MISSING : bits & sign ? ~bits : bits | sign;
}

/* What a path leads to may be anything: numbers come first, then text. */
static bool any_key(const char *text, size_t depth, bool descending, uint64_t *key)
{
    if (depth > 0)
        return text_key(text, depth - 1, descending, key);
    *key = number_key(number_in(text, strcspn(text, "\n")), descending);
    const bool is_text = *key == MISSING && *text;
    *key -= is_text;
    return is_text;
}

static bool row_key(void *data, uint32_t row, size_t position, size_t depth, uint64_t *key)
{
    const RowOrder *order = data;
    const SortLevel *level = &g_array_index(order->levels, SortLevel, position);
    const FieldType type = field_info(level->field)->type;
    if (type == TYPE_LABEL)
        *key = level->label_keys[table_label(order->table, row, level->field)];
    else if (type == TYPE_FLAG)
        *key = table_flag(order->table, row, level->field) != level->descending;
    else if (type == TYPE_NUMBER || type == TYPE_TIME)
        *key = number_key(table_number(order->table, row, level->field), level->descending);
    else
        return (type == TYPE_ANY ? any_key : text_key)(table_text(order->table, row, level->field),
                                                       depth, level->descending, key);
    return false;
}

/* At the first level the rows come in the order in which they lie. */
static void prefetch_rows(void *data, const Row *rows, size_t count, size_t position)
{
    const RowOrder *order = data;
    const Field field = g_array_index(order->levels, SortLevel, position).field;
    if (position > 0 || field_info(field)->type == TYPE_TEXT)
        index_prefetch(table_index(order->table), rows, count, field);
}

typedef struct {
    const Table *table;
    const SortLevel *level;
} LabelSort;

/* The scale comes first, then other labels by alphabet. */
static bool label_key(void *data, uint32_t code, size_t position, size_t depth, uint64_t *key)
{
    const LabelSort *labels = data;
    const SortLevel *level = labels->level;
    const char *label = table_label_text(labels->table, level->field, code);
    if (position > 0)
        return text_key(label, depth, level->descending && !field_info(level->field)->scale, key);
    const int rank = field_rank(level->field, label);
    *key = number_key(rank < 0 ? (double)NAN : rank, level->descending);
    return false;
}

static uint64_t *label_keys_new(const Table *table, const SortLevel *level)
{
    const size_t count = table_label_count(table, level->field);
    g_autofree uint32_t *codes = g_new(uint32_t, count);
    for (uint32_t code = 0; code < count; code++)
        codes[code] = code;
    sort_items(codes, count, 2, label_key, &(LabelSort){table, level});
    uint64_t *keys = g_new(uint64_t, count);
    for (size_t i = 0; i < count; i++)
        keys[codes[i]] = i;
    return keys;
}

RowOrder *order_new(Table *table, const char *sort, GError **error)
{
    g_autoptr(RowOrder) order = g_new(RowOrder, 1);
    *order = (RowOrder){table, g_array_new(FALSE, FALSE, sizeof(SortLevel))};
    g_auto(GStrv) names = g_strsplit_set(sort ? sort : "", ", ", -1);
    g_autoptr(GHashTable) seen = g_hash_table_new(nullptr, nullptr);
    for (char **name = names; *name; name++) {
        SortLevel level = {.descending = **name == '-'};
        if (!**name)
            continue;
        if (!field_parse(*name + (**name == '-' || **name == '+'), &level.field, error) ||
            !table_check(table, level.field, error)) {
            g_prefix_error(error, "cannot sort: ");
            return nullptr;
        }
        if (g_hash_table_add(seen, GUINT_TO_POINTER(level.field)))
            g_array_append_val(order->levels, level);
    }
    return g_steal_pointer(&order);
}

void order_free(RowOrder *order)
{
    g_array_unref(order->levels);
    g_free(order);
}

Field order_first_field(const RowOrder *order)
{
    return order->levels->len ? g_array_index(order->levels, SortLevel, 0).field : FIELD_COUNT;
}

size_t order_put_first(const Table *table, Row *rows, size_t count, RowSpan first)
{
    g_autofree bool *waits = g_new0(bool, index_row_limit(table_index(table)));
    g_autofree Row *former = g_memdup2(rows, count * sizeof *rows);
    for (size_t i = 0; i < count; i++)
        waits[rows[i]] = true;
    size_t placed = 0;
    for (size_t i = 0; i < first.count && placed < count; i++) {
        rows[placed] = first.rows[i];
        placed += waits[first.rows[i]];
        waits[first.rows[i]] = false;
    }
    for (size_t i = 0, next = placed; next < count; i++) {
        rows[next] = former[i];
        next += waits[former[i]];
    }
    return placed;
}

/* True where the table has all these rows in the wanted order already, as they are then left. */
static bool take_ready_order(const RowOrder *order, Row *rows, size_t count)
{
    const SortLevel *level = (const void *)order->levels->data;
    const RowSpan ready = order->levels->len == 1 && level->descending
                              ? table_descending(order->table, level->field)
                              : (RowSpan){};
    if (!count || ready.count < count)
        return false;
    g_autofree Row *tried = g_memdup2(rows, count * sizeof *rows);
    const bool has_all = order_put_first(order->table, tried, count, ready) == count;
    if (has_all)
        memcpy(rows, tried, count * sizeof *rows);
    return has_all;
}

void order_rows(RowOrder *order, Row *rows, size_t count)
{
    if (take_ready_order(order, rows, count))
        return;
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < order->levels->len; i++) {
        SortLevel *level = &g_array_index(order->levels, SortLevel, i);
        if (field_info(level->field)->type == TYPE_LABEL)
            g_ptr_array_add(keys, level->label_keys = label_keys_new(order->table, level));
    }
    sort_far_items(rows, count, order->levels->len, row_key, prefetch_rows, order);
}
