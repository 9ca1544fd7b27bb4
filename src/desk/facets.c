#include "refdesk/desk/facets.h"

#include "private.h"
#include "refdesk/base/hash.h"
#include "refdesk/index/sort.h"
#include "refdesk/query/order.h"

#include <string.h>

enum { BUCKETS = 1 << 16, ROWS_WORTH_BUCKETS = 100 };

/* One value, known by a row that has it. */
typedef struct {
    uint32_t count;
    Row row;       /* the last that was counted */
    uint32_t item; /* its position in that row's list */
} Tally;

typedef struct {
    Table *table;
    Field field;
    HashMap position_of;
    GArray *tallies;
    /* Most keywords are rare, and a table of them all would not stay in the processor's cache. So
     * they are first counted by the low bits of their keys, which can only overstate a count. */
    uint32_t *buckets;
    uint32_t least; /* keywords in emptier buckets are passed over */
} Census;

static void count_key(Census *census, uint64_t key, Row row, size_t item)
{
    uint32_t *position = hash_map_put(&census->position_of, key);
    if (*position == HASH_ABSENT) {
        *position = census->tallies->len;
        g_array_append_vals(census->tallies, &(Tally){.row = ROW_NONE}, 1);
    }
    Tally *tally = &g_array_index(census->tallies, Tally, *position);
    *tally = (Tally){tally->count + (tally->row != row), row, (uint32_t)item};
}

static void count_row(Census *census, Row row)
{
    const Index *index = table_index(census->table);
    const FieldType type = field_info(census->field)->type;
    if (type == TYPE_LABEL) {
        count_key(census, table_label(census->table, row, census->field) + 1, row, 0);
    } else if (type == TYPE_NUMBER || type == TYPE_TIME || type == TYPE_FLAG) {
        const double number = table_number(census->table, row, census->field);
        count_key(census, hash_bytes(&number, sizeof number, 0), row, 0);
    } else if (census->field == FIELD_KEYWORD) {
        size_t count = 0;
        const uint64_t *keys = index_keyword_keys(index, row, &count);
        for (size_t i = 0; i < count; i++) {
            if (!census->buckets || census->buckets[keys[i] % BUCKETS] >= census->least)
                count_key(census, keys[i], row, i);
        }
    } else {
        const char *text = table_text(census->table, row, census->field);
        for (size_t item = 0, length = 0; *text; item++, text += length + (text[length] == '\n')) {
            length = strcspn(text, "\n");
            g_autofree char *value = g_strndup(text, length);
            count_key(census, entry_keyword_key(value), row, item);
        }
    }
}

static void fill_buckets(Census *census, const Selection *selection, size_t limit)
{
    const Row *rows = selection_rows(selection);
    census->buckets = g_new0(uint32_t, BUCKETS);
    for (size_t i = 0, row_count = selection_count(selection); i < row_count; i++) {
        size_t count = 0;
        const uint64_t *keys = index_keyword_keys(table_index(census->table), rows[i], &count);
        while (count-- > 0)
            census->buckets[keys[count] % BUCKETS]++;
    }
    /* Half of the greatest power of two that `limit` buckets reach. */
    size_t of_width[33] = {0};
    for (size_t i = 0; i < BUCKETS; i++)
        of_width[census->buckets[i] ? g_bit_storage(census->buckets[i]) : 0]++;
    unsigned width = 32;
    for (size_t reached = 0; width > 0 && (reached += of_width[width]) < limit;)
        width--;
    census->least = width < 2 ? 0 : 1U << (width - 2);
}

static char *name_value(const Census *census, const Tally *tally)
{
    if (field_info(census->field)->type != TYPE_LIST) {
        GString *value = g_string_new(nullptr);
        table_append_field(census->table, tally->row, census->field, value);
        return g_string_free(value->len ? value : g_string_assign(value, "none"), FALSE);
    }
    const char *text = table_text(census->table, tally->row, census->field);
    for (uint32_t i = 0; i < tally->item && strchr(text, '\n'); i++)
        text = strchr(text, '\n') + 1;
    return g_strndup(text, strcspn(text, "\n"));
}

static bool rarity_key(void *tallies, uint32_t position, size_t level G_GNUC_UNUSED,
                       size_t depth G_GNUC_UNUSED, uint64_t *key)
{
    *key = ~g_array_index((GArray *)tallies, Tally, position).count;
    return false;
}

/* A field with an order has one value in a row, so its tallies can be sorted as their rows. */
static void put_in_field_order(const Census *census, uint32_t *positions, size_t count)
{
    g_auto(HashMap) position_of = {0};
    g_autofree Row *rows = g_new(Row, count);
    for (size_t i = 0; i < count; i++) {
        rows[i] = g_array_index(census->tallies, Tally, positions[i]).row;
        *hash_map_put(&position_of, rows[i] + UINT64_C(1)) = positions[i];
    }
    g_autoptr(RowOrder) order = order_new(census->table, field_info(census->field)->name, nullptr);
    if (order)
        order_rows(order, rows, count);
    for (size_t i = 0; i < count; i++)
        positions[i] = hash_map_get(&position_of, rows[i] + UINT64_C(1));
}

static void clear_count(void *count)
{
    g_free(((FacetCount *)count)->value);
}

/* Returns the tallies' positions, the commonest first. */
static uint32_t *take_census(Census *census, const Selection *selection)
{
    GArray *tallies = g_array_set_size(census->tallies, 0);
    const Row *rows = selection_rows(selection);
    for (size_t i = 0, count = selection_count(selection); i < count; i++)
        count_row(census, rows[i]);
    hash_map_clear(&census->position_of);
    uint32_t *positions = g_new(uint32_t, tallies->len + 1);
    for (uint32_t i = 0; i < tallies->len; i++)
        positions[i] = i;
    sort_items(positions, tallies->len, 1, rarity_key, tallies);
    return positions;
}

static uint32_t *find_commonest(Census *census, const Selection *selection, size_t limit)
{
    if (census->field == FIELD_KEYWORD && selection_count(selection) >= ROWS_WORTH_BUCKETS)
        fill_buckets(census, selection, limit);
    uint32_t *positions = take_census(census, selection);
    const GArray *tallies = census->tallies;
    const uint32_t last =
        tallies->len < limit ? 0 : g_array_index(tallies, Tally, positions[limit - 1]).count;
    if (last < census->least) {
        census->least = last;
        g_free(positions);
        positions = take_census(census, selection);
    }
    g_clear_pointer(&census->buckets, g_free);
    return positions;
}

/* `examples`, if given, gets a row that has each value. */
static GArray *count_values(Desk *desk, const Selection *selection, Field field, size_t limit,
                            GArray *examples)
{
    g_autoptr(GArray) tallies = g_array_new(FALSE, FALSE, sizeof(Tally));
    Census census = {.table = desk->table, .field = field, .tallies = tallies};
    g_autofree uint32_t *positions = find_commonest(&census, selection, limit);
    const size_t kept = MIN(tallies->len, limit);
    if (field_info(field)->scale || field_info(field)->type == TYPE_NUMBER)
        put_in_field_order(&census, positions, kept);
    GArray *counts = g_array_sized_new(FALSE, FALSE, sizeof(FacetCount), (guint)kept + 1);
    g_array_set_clear_func(counts, clear_count);
    for (size_t i = 0; i < kept; i++) {
        const Tally *tally = &g_array_index(tallies, Tally, positions[i]);
        g_array_append_vals(counts, &(FacetCount){name_value(&census, tally), tally->count}, 1);
        if (examples)
            g_array_append_val(examples, tally->row);
    }
    return counts;
}

GArray *facets_count(Desk *desk, const Selection *selection, Field field, size_t limit)
{
    return count_values(desk, selection, field, limit, nullptr);
}

/* For each label's code, its place on one axis of the grid, from 1; 0 where it has none. */
static guint *count_axis(Desk *desk, const Selection *selection, Field field, GArray **counts)
{
    g_autoptr(GArray) examples = g_array_new(FALSE, FALSE, sizeof(Row));
    *counts = count_values(desk, selection, field, FACET_GRID_LIMIT, examples);
    guint *places = g_new0(guint, table_label_count(desk->table, field));
    for (guint i = 0; i < examples->len; i++)
        places[index_label(desk->index, g_array_index(examples, Row, i), field)] = i + 1;
    return places;
}

FacetGrid facets_grid(Desk *desk, const Selection *selection)
{
    FacetGrid grid = {0};
    g_autofree guint *lines = count_axis(desk, selection, FIELD_VERDICT, &grid.verdicts);
    g_autofree guint *columns = count_axis(desk, selection, FIELD_CONFIDENCE, &grid.confidences);
    grid.cells = g_new0(size_t, (size_t)grid.verdicts->len *grid.confidences->len);
    const Row *rows = selection_rows(selection);
    for (size_t i = 0, count = selection_count(selection); i < count; i++) {
        const guint line = lines[index_label(desk->index, rows[i], FIELD_VERDICT)];
        const guint column = columns[index_label(desk->index, rows[i], FIELD_CONFIDENCE)];
        if (line && column)
            grid.cells[(line - 1) * grid.confidences->len + column - 1]++;
    }
    return grid;
}

void facet_grid_clear(FacetGrid *grid)
{
    g_clear_pointer(&grid->verdicts, g_array_unref);
    g_clear_pointer(&grid->confidences, g_array_unref);
    g_clear_pointer(&grid->cells, g_free);
}

Triage facets_triage(Desk *desk)
{
    static const Decision of_code[] = {DECISION_NONE, DECISION_DROP, DECISION_MAYBE, DECISION_KEEP};
    const RowSpan leads = papers_leads(desk->table);
    if (table_is_blank(desk->table, FIELD_MARK))
        return (Triage){.of[DECISION_NONE] = leads.count};
    Triage triage = {};
    for (size_t i = 0; i < leads.count; i++)
        triage.of[of_code[table_label(desk->table, leads.rows[i], FIELD_MARK)]]++;
    return triage;
}
