#include "private.h"
#include "refdesk/base/hash.h"
#include "refdesk/index/sort.h"

#include <math.h>

/* A paper with several reviews. Most have one, and need no group. */
typedef struct {
    uint32_t start; /* in both `history` and `current` */
    uint32_t total;
    uint32_t standing;
} PaperGroup;

struct PaperGroups {
    Index *index;
    unsigned generation;
    uint64_t only;      /* the one paper that they cover; 0 for all */
    HashMap first_of;   /* by paper: its first row in the input */
    uint32_t *group_of; /* by row, from 1; 0 for a row that stands alone */
    bool *superseded;   /* by row */
    Row *itself;        /* by row, so that a row alone is a span too */
    GArray *groups;     /* PaperGroup */
    GArray *history;    /* Row */
    Row *current;
    GArray *leads; /* Row */
};

void paper_groups_free(PaperGroups *groups)
{
    hash_map_clear(&groups->first_of);
    g_free(groups->group_of);
    g_free(groups->superseded);
    g_free(groups->itself);
    g_array_unref(groups->groups);
    g_array_unref(groups->history);
    g_free(groups->current);
    g_array_unref(groups->leads);
    g_free(groups);
}

static PaperGroup *group_of(const PaperGroups *groups, Row row)
{
    const uint32_t number = row < index_row_limit(groups->index) ? groups->group_of[row] : 0;
    return number ? &g_array_index(groups->groups, PaperGroup, number - 1) : nullptr;
}

/* Leaves the rows that share a paper in `history`, each paper's in the input's order. */
static void find_shared_papers(PaperGroups *groups, RowSpan input)
{
    constexpr size_t AHEAD = 12;
    hash_map_reserve(&groups->first_of, input.count);
    for (size_t i = 0; i < input.count; i++) {
        if (i + AHEAD < input.count)
            hash_map_prefetch(&groups->first_of, index_paper(groups->index, input.rows[i + AHEAD]));
        const Row row = input.rows[i];
        const uint64_t paper = index_paper(groups->index, row);
        Row *first = paper ? hash_map_put(&groups->first_of, paper) : &(Row){HASH_ABSENT};
        if (*first == HASH_ABSENT) {
            *first = row;
            continue;
        }
        if (!groups->group_of[*first]) {
            g_array_append_vals(groups->groups, &(PaperGroup){.total = 1}, 1);
            groups->group_of[*first] = groups->groups->len;
            g_array_append_val(groups->history, *first);
        }
        groups->group_of[row] = groups->group_of[*first];
        group_of(groups, row)->total++;
        g_array_append_val(groups->history, row);
    }
}

/* By group, then by time, then by the paper's version. */
static bool age_key(void *data, uint32_t row, size_t level, size_t, uint64_t *key)
{
    const PaperGroups *groups = data;
    const int64_t value = level == 0 ? groups->group_of[row]
                          : level == 1
                              ? index_created(groups->index, row)
                              : (int64_t)fmax(index_number(groups->index, row, FIELD_VERSION), -1);
    *key = (uint64_t)value ^ UINT64_C(1) << 63;
    return false;
}

static void settle_group(PaperGroups *groups, PaperGroup *group)
{
    const Row *history = &g_array_index(groups->history, Row, group->start);
    Row *current = groups->current + group->start;
    bool has_newer = false;
    for (uint32_t i = group->total; i-- > 0;) {
        const bool is_machines = index_supersedes(groups->index, history[i]);
        groups->superseded[history[i]] = is_machines && has_newer;
        has_newer |= is_machines;
    }
    for (uint32_t i = 0; i < group->total; i++) {
        if (!groups->superseded[current[i]])
            current[group->standing++] = current[i];
    }
}

static PaperGroups *group_rows(Index *index, uint64_t only)
{
    const size_t limit = index_row_limit(index);
    g_autoptr(GArray) own = only ? index_find_paper(index, only) : nullptr;
    RowSpan input = {own ? (const void *)own->data : nullptr, own ? own->len : 0};
    if (!own)
        input.rows = index_rows(index, &input.count);
    PaperGroups *groups = g_new(PaperGroups, 1);
    *groups = (PaperGroups){.index = index,
                            .generation = index_generation(index),
                            .only = only,
                            .group_of = g_new0(uint32_t, limit),
                            .superseded = g_new0(bool, limit),
                            .itself = g_new(Row, limit + 1),
                            .groups = g_array_new(FALSE, FALSE, sizeof(PaperGroup)),
                            .history = g_array_new(FALSE, FALSE, sizeof(Row)),
                            .leads = g_array_new(FALSE, FALSE, sizeof(Row))};
    find_shared_papers(groups, input);
    Row *shared = (void *)groups->history->data;
    groups->current = g_memdup2(shared, groups->history->len * sizeof(Row));
    sort_items(groups->current, groups->history->len, 1, age_key, groups);
    sort_items(shared, groups->history->len, 3, age_key, groups);
    for (uint32_t i = 0, start = 0; i < groups->groups->len; i++) {
        PaperGroup *group = &g_array_index(groups->groups, PaperGroup, i);
        group->start = start;
        start += group->total;
        settle_group(groups, group);
    }
    g_array_set_size(groups->leads, (guint)input.count);
    guint kept = 0;
    for (size_t i = 0; i < input.count; i++) {
        const PaperGroup *group = group_of(groups, input.rows[i]);
        g_array_index(groups->leads, Row, kept) = input.rows[i];
        kept += !group || groups->current[group->start] == input.rows[i];
    }
    g_array_set_size(groups->leads, kept);
    return groups;
}

static PaperGroups *groups_of(Table *table)
{
    if (table->groups && table->groups->generation != index_generation(table->index))
        g_clear_pointer(&table->groups, paper_groups_free);
    if (!table->groups)
        table->groups = group_rows(table->index, 0);
    return table->groups;
}

/* A command about one paper need not group all the others. */
static PaperGroups *groups_around(Table *table, uint64_t paper)
{
    PaperGroups **few = &table->first_paper;
    if (*few && (*few)->generation != index_generation(table->index))
        g_clear_pointer(few, paper_groups_free);
    if (table->groups || !paper || (*few && (*few)->only != paper))
        return groups_of(table);
    return *few ? *few : (*few = group_rows(table->index, paper));
}

static PaperGroups *groups_at(Table *table, Row row)
{
    return groups_around(table, table->groups ? 0 : index_paper(table->index, row));
}

static RowSpan alone(const PaperGroups *groups, Row row)
{
    Row *slot = &groups->itself[MIN(row, index_row_limit(groups->index))];
    *slot = row;
    return (RowSpan){slot, 1};
}

RowSpan papers_current(Table *table, Row row)
{
    const PaperGroups *groups = groups_at(table, row);
    const PaperGroup *group = group_of(groups, row);
    return group ? (RowSpan){groups->current + group->start, group->standing} : alone(groups, row);
}

RowSpan papers_history(Table *table, Row row)
{
    const PaperGroups *groups = groups_at(table, row);
    const PaperGroup *group = group_of(groups, row);
    return group ? (RowSpan){&g_array_index(groups->history, Row, group->start), group->total}
                 : alone(groups, row);
}

RowSpan papers_leads(Table *table)
{
    const GArray *leads = groups_of(table)->leads;
    return (RowSpan){(const void *)leads->data, leads->len};
}

Row papers_find(Table *table, uint64_t paper)
{
    const Row first = hash_map_get(&groups_around(table, paper)->first_of, paper);
    return first == HASH_ABSENT ? ROW_NONE : papers_current(table, first).rows[0];
}

bool papers_is_superseded(Table *table, Row row)
{
    const PaperGroups *groups = groups_at(table, row);
    return group_of(groups, row) && groups->superseded[row];
}

void papers_spread(Table *table, uint8_t *by_row)
{
    const PaperGroups *groups = groups_of(table);
    for (guint i = 0; i < groups->groups->len; i++) {
        const PaperGroup *group = &g_array_index(groups->groups, PaperGroup, i);
        const Row *rows = groups->current + group->start;
        uint8_t bits = 0;
        for (uint32_t j = 0; j < group->standing; j++)
            bits |= by_row[rows[j]];
        for (uint32_t j = 0; j < group->standing; j++)
            by_row[rows[j]] = bits;
    }
}
