#include "refdesk/query/order.h"

#include "refdesk/base/error.h"
#include "refdesk/base/text.h"
#include "refdesk/index/sort.h"

#include <math.h>
#include <string.h>

#define MISSING UINT64_MAX

typedef struct {
    Field field;
    bool descending;
    uint64_t *label_keys; /* by code, for a label */
} Level;

typedef struct {
    Table *table;
    GArray *levels;
} Order;

/* Eight bytes of the text at a time, in lower case. */
static bool text_key(const char *text, size_t depth, bool descending, uint64_t *key)
{
    const size_t start = depth * sizeof *key;
    const size_t length = strnlen(text + start, sizeof *key + 1);
    uint64_t bytes = 0;
    for (size_t i = 0; i < sizeof bytes; i++) {
        const guchar byte = i < length ? (guchar)text[start + i] : 0;
        bytes = bytes << 8 | (byte >= 'A' && byte <= 'Z' ? byte | 0x20U : byte);
    }
    *key = !*text ? MISSING : descending ? ~bytes : bytes;
    return length >= sizeof *key;
}

static uint64_t number_key(double number, bool descending)
{
    const uint64_t sign = UINT64_C(1) << 63;
    uint64_t bits = 0;
    memcpy(&bits, &(double){(descending ? -number : number) + 0.0}, sizeof bits);
    return isnan(number) ? MISSING : bits & sign ? ~bits : bits | sign;
}

static bool row_key(void *data, uint32_t row, size_t position, size_t depth, uint64_t *key)
{
    const Order *order = data;
    const Level *level = &g_array_index(order->levels, Level, position);
    const FieldType type = field_info(level->field)->type;
    if (type == TYPE_LABEL)
        *key = level->label_keys[table_label(order->table, row, level->field)];
    else if (type == TYPE_NUMBER || type == TYPE_TIME || type == TYPE_FLAG)
        *key = number_key(table_number(order->table, row, level->field), level->descending);
    else
        return text_key(table_text(order->table, row, level->field), depth, level->descending, key);
    return false;
}

typedef struct {
    const Table *table;
    const Level *level;
} Labels;

/* The scale comes first, then other labels by alphabet. */
static bool label_key(void *data, uint32_t code, size_t position, size_t depth, uint64_t *key)
{
    const Labels *labels = data;
    const Level *level = labels->level;
    const char *label = table_label_text(labels->table, level->field, code);
    if (position > 0)
        return text_key(label, depth, level->descending && !field_info(level->field)->scale, key);
    const int rank = field_rank(level->field, label);
    *key = number_key(rank < 0 ? (double)NAN : rank, level->descending);
    return false;
}

static uint64_t *label_keys_new(const Table *table, const Level *level)
{
    const size_t count = table_label_count(table, level->field);
    g_autofree uint32_t *codes = g_new(uint32_t, count);
    for (uint32_t code = 0; code < count; code++)
        codes[code] = code;
    sort_items(codes, count, 2, label_key, &(Labels){table, level});
    uint64_t *keys = g_new(uint64_t, count);
    for (size_t i = 0; i < count; i++)
        keys[codes[i]] = i;
    return keys;
}

static void clear_level(void *level)
{
    g_free(((Level *)level)->label_keys);
}

static bool read_levels(Order *order, const char *sort, GError **error)
{
    g_auto(GStrv) names = g_strsplit_set(sort ? sort : "", ", ", -1);
    g_autoptr(GHashTable) seen = g_hash_table_new(nullptr, nullptr);
    for (char **name = names; *name; name++) {
        Level level = {.descending = **name == '-'};
        if (!**name)
            continue;
        if (!field_parse(*name + (**name == '-' || **name == '+'), &level.field, error) ||
            !table_check(order->table, level.field, error)) {
            g_prefix_error(error, "cannot sort: ");
            return false;
        }
        if (!g_hash_table_add(seen, GUINT_TO_POINTER(level.field)))
            continue;
        if (field_info(level.field)->type == TYPE_LABEL)
            level.label_keys = label_keys_new(order->table, &level);
        g_array_append_val(order->levels, level);
    }
    return true;
}

bool order_rows(Table *table, const char *sort, Row *rows, size_t count, GError **error)
{
    g_autoptr(GArray) levels = g_array_new(FALSE, FALSE, sizeof(Level));
    g_array_set_clear_func(levels, clear_level);

    Order order = {table, levels};
    if (!read_levels(&order, sort, error))
        return false;
    if (levels->len > 0)
        sort_items(rows, count, levels->len, row_key, &order);
    return true;
}
