#include "refdesk/desk/facets.h"

#include "private.h"
#include "refdesk/base/hash.h"
#include "refdesk/index/sort.h"

#include <math.h>
#include <string.h>

constexpr size_t BUCKETS = 1 << 16;
constexpr size_t ROWS_WORTH_BUCKETS = 100;
constexpr size_t ROWS_PER_STEP = 512;
constexpr size_t FEW_CODES = 128;

/* One value, known by a review that has it. */
typedef struct {
    uint32_t count;
    Row counted; /* the selection's row that was counted last */
    Row review;
    uint32_t item; /* a label's code, or its position in that review's list */
} Tally;

struct Census {
    Table *table;
    Index *index;
    Field field;
    FieldType type;
    size_t limit;
    GArray *rows;
    size_t next; /* in this pass over the rows */
    HashMap position_of;
    uint32_t position_of_code[FEW_CODES]; /* instead, for a label's first codes */
    GArray *tallies;
    uint32_t *commonest; /* the tallies' positions, once it is done */
    /* Most keywords are rare, and a table of them all would not stay in the processor's cache. So
     * a first pass counts them by the low bits of their keys, which can only overstate a count. */
    uint32_t *buckets;
    bool is_first_pass;
    uint32_t least; /* keywords in emptier buckets are passed over */
};

Census *census_new(Desk *desk, const Selection *selection, Field field, size_t limit)
{
    const guint count = (guint)selection_count(selection);
    const bool has_buckets = field == FIELD_KEYWORD && count >= ROWS_WORTH_BUCKETS;
    Census *census = g_new(Census, 1);
    *census = (Census){.table = desk->table,
                       .index = desk->index,
                       .field = field,
                       .type = field_info(field)->type,
                       .limit = limit,
                       .rows = g_array_new(FALSE, FALSE, sizeof(Row)),
                       .tallies = g_array_new(FALSE, FALSE, sizeof(Tally)),
                       .buckets = has_buckets ? g_new0(uint32_t, BUCKETS) : nullptr,
                       .is_first_pass = has_buckets};
    for (size_t code = 0; code < FEW_CODES; code++)
        census->position_of_code[code] = HASH_ABSENT;
    g_array_append_vals(census->rows, selection_rows(selection), count);
    return census;
}

void census_free(Census *census)
{
    g_array_unref(census->rows);
    hash_map_clear(&census->position_of);
    g_array_unref(census->tallies);
    g_free(census->commonest);
    g_free(census->buckets);
    g_free(census);
}

static Tally *tally_at(const Census *census, uint32_t position)
{
    return &g_array_index(census->tallies, Tally, position);
}

static inline void count_key(Census *census, uint64_t key, Tally found)
{
    const bool is_code = census->type == TYPE_LABEL && key <= FEW_CODES;
    uint32_t *position =
        is_code ? &census->position_of_code[key - 1] : hash_map_put(&census->position_of, key);
    if (*position == HASH_ABSENT) {
        *position = census->tallies->len;
        g_array_append_vals(census->tallies, &(Tally){.counted = ROW_NONE}, 1);
    }
    Tally *tally = tally_at(census, *position);
    found.count = tally->count + (tally->counted != found.counted);
    *tally = found;
}

static uint32_t own_label(Table *table, Row review, Field field)
{
    return table_is_indexed(table, field) ? index_label(table_index(table), review, field)
                                          : table_label(table, review, field);
}

static void count_review(Census *census, Row row, Row review)
{
    Tally found = {.counted = row, .review = review};
    if (census->type == TYPE_LABEL) {
        found.item = own_label(census->table, review, census->field);
        count_key(census, found.item + 1, found);
    } else if (census->type == TYPE_NUMBER || census->type == TYPE_TIME ||
               census->type == TYPE_FLAG) {
        const double number = table_number(census->table, review, census->field);
        count_key(census, hash_bytes(&number, sizeof number, 0), found);
    } else if (census->field == FIELD_KEYWORD) {
        size_t count = 0;
        for (const uint64_t *key = index_keyword_keys(census->index, review, &count);
             found.item < count; found.item++, key++) {
            if (census->is_first_pass)
                census->buckets[*key % BUCKETS]++;
            else if (!census->buckets || census->buckets[*key % BUCKETS] >= census->least)
                count_key(census, *key, found);
        }
    } else {
        const char *text = table_text(census->table, review, census->field);
        for (size_t length = 0; *text; found.item++, text += length + (text[length] == '\n')) {
            length = strcspn(text, "\n");
            g_autofree char *value = g_strndup(text, length);
            count_key(census, facts_keyword_key(value), found);
        }
    }
}

/* Half of the greatest power of two that `limit` buckets reach. */
static uint32_t guess_least(const Census *census)
{
    size_t of_width[33] = {};
    for (size_t i = 0; i < BUCKETS; i++)
        of_width[census->buckets[i] ? g_bit_storage(census->buckets[i]) : 0]++;
    unsigned width = 32;
    for (size_t reached = 0; width > 0 && (reached += of_width[width]) < census->limit;)
        width--;
    return width < 2 ? 0 : 1U << (width - 2);
}

static bool rarity_key(void *census, uint32_t position, size_t, size_t, uint64_t *key)
{
    *key = ~tally_at(census, position)->count;
    return false;
}

static void end_pass(Census *census)
{
    const uint32_t count = census->tallies->len;
    census->next = 0;
    if (census->is_first_pass) {
        census->is_first_pass = false;
        census->least = guess_least(census);
        return;
    }
    g_autofree uint32_t *positions = g_new(uint32_t, count + 1);
    for (uint32_t i = 0; i < count; i++)
        positions[i] = i;
    sort_items(positions, count, 1, rarity_key, census);
    const uint32_t last =
        count < census->limit ? 0 : tally_at(census, positions[census->limit - 1])->count;
    if (last >= census->least) {
        census->commonest = g_steal_pointer(&positions);
        return;
    }
    /* The guess may have passed over one of the commonest. */
    census->least = last;
    hash_map_clear(&census->position_of);
    g_array_set_size(census->tallies, 0);
}

bool census_advance(Census *census, int64_t microseconds)
{
    const int64_t start = g_get_monotonic_time();
    while (!census->commonest) {
        const size_t end = MIN(census->next + ROWS_PER_STEP, census->rows->len);
        if (census->next == end)
            end_pass(census);
        else
            for (; census->next < end; census->next++) {
                const Row row = g_array_index(census->rows, Row, census->next);
                const RowSpan reviews = table_reviews(census->table, &row);
                for (size_t i = 0; i < reviews.count; i++)
                    count_review(census, row, reviews.rows[i]);
            }
        if (g_get_monotonic_time() - start > microseconds)
            break;
    }
    return census->commonest;
}

static char *name_value(const Census *census, const Tally *tally)
{
    GString *value = g_string_new(nullptr);
    if (census->type == TYPE_LABEL) {
        g_string_assign(value, table_label_text(census->table, census->field, tally->item));
    } else if (census->type == TYPE_LIST || census->type == TYPE_ANY) {
        const char *text = table_text(census->table, tally->review, census->field);
        for (uint32_t i = 0; i < tally->item && strchr(text, '\n'); i++)
            text = strchr(text, '\n') + 1;
        g_string_append_len(value, text, (gssize)strcspn(text, "\n"));
    } else {
        table_append_field(census->table, tally->review, census->field, value);
    }
    return g_string_free(value->len ? value : g_string_assign(value, "none"), FALSE);
}

/* As a sort has them: labels off the scale follow it by alphabet, and what is missing is last. */
static int compare_values(const void *left, const void *right, void *data)
{
    const Census *census = data;
    const char *labels[] = {"", ""};
    double places[2];
    for (size_t i = 0; i < 2; i++) {
        const Tally *tally = tally_at(census, *(const uint32_t *)(i ? right : left));
        if (census->type == TYPE_LABEL)
            labels[i] = table_label_text(census->table, census->field, tally->item);
        const int rank = field_rank(census->field, labels[i]);
        places[i] = rank >= 0    ? rank
                    : *labels[i] ? G_MAXDOUBLE
                    : census->type == TYPE_LABEL
                        ? (double)INFINITY
                        : fmin(table_number(census->table, tally->review, census->field), INFINITY);
    }
    return places[0] < places[1] ? -1 : places[0] > places[1] ? 1 : strcmp(labels[0], labels[1]);
}

static void clear_count(void *count)
{
    g_free(((FacetCount *)count)->value);
}

GArray *census_counts(Census *census)
{
    const guint kept = (guint)MIN(census->tallies->len, census->limit);
    if (field_info(census->field)->scale || census->type == TYPE_NUMBER)
        g_qsort_with_data(census->commonest, (int)kept, sizeof(uint32_t), compare_values, census);
    GArray *counts = g_array_sized_new(FALSE, FALSE, sizeof(FacetCount), kept + 1);
    g_array_set_clear_func(counts, clear_count);
    for (guint i = 0; i < kept; i++) {
        const Tally *tally = tally_at(census, census->commonest[i]);
        g_array_append_vals(counts, &(FacetCount){name_value(census, tally), tally->count}, 1);
    }
    return counts;
}

GArray *facets_count(Desk *desk, const Selection *selection, Field field, size_t limit)
{
    g_autoptr(Census) census = census_new(desk, selection, field, limit);
    census_advance(census, INT64_MAX);
    return census_counts(census);
}

/* For each label's code, its place on one axis of the grid, from 1; 0 where it has none. */
static guint *count_axis(Desk *desk, const Selection *selection, Field field, GArray **counts)
{
    g_autoptr(Census) census = census_new(desk, selection, field, FACET_GRID_LIMIT);
    census_advance(census, INT64_MAX);
    *counts = census_counts(census);
    guint *places = g_new0(guint, table_label_count(desk->table, field));
    for (guint i = 0; i < (*counts)->len; i++)
        places[tally_at(census, census->commonest[i])->item] = i + 1;
    return places;
}

FacetGrid facets_grid(Desk *desk, const Selection *selection)
{
    FacetGrid grid = {};
    g_autofree guint *lines = count_axis(desk, selection, FIELD_VERDICT, &grid.verdicts);
    g_autofree guint *columns = count_axis(desk, selection, FIELD_CONFIDENCE, &grid.confidences);
    grid.cells = g_new0(size_t, (size_t)grid.verdicts->len *grid.confidences->len);
    size_t counted[FACET_GRID_LIMIT * FACET_GRID_LIMIT] = {}; /* by cell: the last row, from 1 */
    const Row *rows = selection_rows(selection);
    for (size_t i = 0, count = selection_count(selection); i < count; i++) {
        const RowSpan reviews = table_reviews(desk->table, &rows[i]);
        for (size_t j = 0; j < reviews.count; j++) {
            const guint line = lines[index_label(desk->index, reviews.rows[j], FIELD_VERDICT)];
            const guint column =
                columns[index_label(desk->index, reviews.rows[j], FIELD_CONFIDENCE)];
            if (!line || !column)
                continue;
            const size_t cell = (line - 1) * grid.confidences->len + column - 1;
            grid.cells[cell] += counted[cell] != i + 1;
            counted[cell] = i + 1;
        }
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
    const RowSpan leads = papers_leads(desk->table);
    if (table_is_blank(desk->table, FIELD_MARK))
        return (Triage){.of[DECISION_NONE] = leads.count};
    const Standing *standings = desk_standings(desk);
    Triage triage = {};
    for (size_t i = 0; i < leads.count; i++)
        triage.of[standings[leads.rows[i]].decision]++;
    return triage;
}
