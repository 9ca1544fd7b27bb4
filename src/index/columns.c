/* What the index knows of each row. */
#include "private.h"
#include "refdesk/base/error.h"

size_t index_row_limit(const Index *index)
{
    return index->row_limit;
}

const Row *index_rows(const Index *index, size_t *count)
{
    *count = index->listed_count;
    return index->listed;
}

ItemKind index_kind(const Index *index, Row row)
{
    const EntryRef at = row_entry(index, row);
    return at.segment ? entry_traits(at).kind : ITEM_NOTHING;
}

uint64_t index_paper(const Index *index, Row row)
{
    return entry_key(row_entry(index, row), COLUMN_PAPER_KEY);
}

uint64_t index_hash(const Index *index, Row row)
{
    return entry_hash(row_entry(index, row));
}

size_t index_size(const Index *index, Row row)
{
    return entry_extent(row_entry(index, row)).length;
}

unsigned index_disputes(const Index *index, Row row)
{
    return entry_traits(row_entry(index, row)).disputes;
}

int64_t index_created(const Index *index, Row row)
{
    const double time = entry_number(row_entry(index, row), FIELD_CREATED);
    return isnan(time) ? FACTS_NO_TIME : (int64_t)time;
}

bool index_supersedes(const Index *index, Row row)
{
    return entry_traits(row_entry(index, row)).supersedes;
}

double index_number(const Index *index, Row row, Field field)
{
    return record_field_slot(field) > SLOT_LIST ? entry_number(row_entry(index, row), field)
                                                : (double)NAN;
}

const char *index_text(const Index *index, Row row, Field field)
{
    const char *own = entry_text(row_entry(index, row), field);
    return *own ? own : entry_text(row_entry(index, joins_find_donor(index, row, field)), field);
}

static uint32_t own_label(const Index *index, Row row, Field field)
{
    const RowSlot slot = row_slot(index, row);
    const uint32_t code = entry_label(slot_entry(index, slot), field);
    return code ? index_placed(index, slot.placed)->codes[code] : 0;
}

uint32_t index_label(const Index *index, Row row, Field field)
{
    if (record_field_info(field)->type != TYPE_LABEL)
        return 0;
    const uint32_t own = own_label(index, row, field);
    return own ? own : own_label(index, joins_find_donor(index, row, field), field);
}

size_t index_label_count(const Index *index)
{
    return index->labels->len;
}

const char *index_label_text(const Index *index, uint32_t code)
{
    return index->labels->pdata[code];
}

void index_prefetch(const Index *index, const Row *rows, size_t count, Field field)
{
    if (field >= RECORD_FIELD_COUNT)
        return;
    const bool is_number = record_field_slot(field) > SLOT_LIST;
    for (size_t i = 0; i < count; i++) {
        const EntryRef at = row_entry(index, rows[i]);
        const char *cells = at.segment ? cells_of(at.segment, field) : nullptr;
        const size_t size = cells_are_narrow(at.segment, field) ? 1
                            : is_number                         ? sizeof(double)
                                                                : sizeof(uint32_t);
        if (cells)
            __builtin_prefetch(cells + at.entry * size);
    }
    if (is_number || record_field_info(field)->type == TYPE_LABEL)
        return;
    for (size_t i = 0; i < count; i++) {
        const char *text = entry_run(row_entry(index, rows[i]), field, &(size_t){});
        __builtin_prefetch(text);
        /* The C library's string functions read this far at once. */
        __builtin_prefetch((const void *)((uintptr_t)text + 32));
    }
}

/* Gives a byte for each entry of a segment. */
typedef void EntryMap(const PlacedSegment *placed, Field field, const void *data, uint8_t *out);

static void map_rows(const Index *index, Field field, EntryMap *map, const void *data,
                     uint8_t *by_row)
{
    for (guint i = 0; i < index->placed->len; i++) {
        const PlacedSegment *placed = index_placed(index, i);
        const uint32_t count = placed->segment->head->entries;
        g_autofree uint8_t *by_entry = index->slots ? g_malloc(count) : nullptr;
        if (count)
            map(placed, field, data, by_entry ? by_entry : by_row + placed->first);
        for (uint32_t entry = 0; by_entry && entry < count; entry++) {
            if (placed->rows[entry] != ROW_NONE)
                by_row[placed->rows[entry]] = by_entry[entry];
        }
    }
}

typedef uint8_t Cells __attribute__((vector_size(16), aligned(1), may_alias));

/* Cells from `low` to `low + width` have `value`. */
typedef struct {
    uint8_t low;
    uint8_t width;
    uint8_t value;
} CellRun;

/* Up to this many runs, comparing whole vectors is quicker than looking up each cell. */
constexpr size_t FEW_RUNS = 6;

/* Leaves out the runs of 0, and stops at one more than FEW_RUNS. */
static size_t find_runs(const uint8_t *by_cell, size_t limit, CellRun runs[FEW_RUNS + 1])
{
    size_t count = 0;
    for (size_t cell = 0; cell < limit && count <= FEW_RUNS; cell++) {
        if (by_cell[cell] && cell && by_cell[cell] == by_cell[cell - 1])
            runs[count - 1].width++;
        else if (by_cell[cell])
            runs[count++] = (CellRun){(uint8_t)cell, 0, by_cell[cell]};
    }
    return count;
}

/* `by_cell` has a byte for each cell below `limit`. */
static void map_narrow(Segment *segment, Field field, const uint8_t *by_cell, size_t limit,
                       uint8_t *out)
{
    const uint8_t *cells = cells_of(segment, field);
    const size_t count = segment->head->entries;
    CellRun runs[FEW_RUNS + 1] = {};
    const size_t run_count = find_runs(by_cell, MIN(limit, NARROW_LIMIT), runs);
    const size_t vectors = run_count > FEW_RUNS ? 0 : count / sizeof(Cells);
    memset(out, 0, vectors * sizeof(Cells));
    for (size_t i = 0; i < run_count; i++) {
        const CellRun run = runs[i];
        for (size_t at = 0; at < vectors; at++)
            ((Cells *)out)[at] |=
                (Cells)((Cells)(((const Cells *)cells)[at] - run.low) <= run.width) & run.value;
    }
    for (size_t entry = vectors * sizeof(Cells); entry < count; entry++)
        out[entry] = by_cell[cells[entry]];
}

static void map_labels(const PlacedSegment *placed, Field field, const void *by_code, uint8_t *out)
{
    Segment *segment = placed->segment;
    g_autofree uint8_t *by_label = g_malloc(segment->head->labels);
    for (uint32_t label = 0; label < segment->head->labels; label++)
        by_label[label] = ((const uint8_t *)by_code)[placed->codes[label]];
    if (cells_are_narrow(segment, field)) {
        map_narrow(segment, field, by_label, segment->head->labels, out);
        return;
    }
    for (EntryRef at = {segment, 0}; at.entry < segment->head->entries; at.entry++)
        out[at.entry] = by_label[entry_label(at, field)];
}

void index_map_labels(const Index *index, Field field, const uint8_t *by_code, uint8_t *by_row)
{
    if (index->gone)
        memset(by_row, by_code[0], index->row_limit);
    if (!record_field_is_of_paper(field))
        map_rows(index, field, map_labels, by_code, by_row);
    for (Row row = 0; record_field_is_of_paper(field) && row < index->row_limit; row++)
        by_row[row] = by_code[index_label(index, row, field)];
}

typedef struct {
    double low;
    double high;
    uint8_t inside;
    uint8_t by_cell[NARROW_LIMIT];
} Interval;

static uint8_t test_interval(const Interval *interval, double number)
{
    return (uint8_t)(((number >= interval->low) & (number <= interval->high)) * interval->inside);
}

static void map_range(const PlacedSegment *placed, Field field, const void *data, uint8_t *out)
{
    const Interval *interval = data;
    if (cells_are_narrow(placed->segment, field)) {
        map_narrow(placed->segment, field, interval->by_cell, NARROW_LIMIT, out);
        return;
    }
    const double *numbers = cells_of(placed->segment, field);
    for (uint32_t entry = 0, count = placed->segment->head->entries; entry < count; entry++)
        out[entry] = numbers ? test_interval(interval, numbers[entry]) : 0;
}

void index_map_range(const Index *index, Field field, double low, double high, uint8_t inside,
                     uint8_t *by_row)
{
    Interval interval = {low, high, .inside = inside};
    for (size_t cell = 0; cell < NARROW_LIMIT; cell++)
        interval.by_cell[cell] = test_interval(&interval, narrow_number((uint8_t)cell));
    if (index->gone)
        memset(by_row, 0, index->row_limit);
    map_rows(index, field, map_range, &interval, by_row);
}

bool index_has_field(const Index *index, Field field)
{
    for (guint i = 0; i < index->placed->len; i++) {
        if (index_placed(index, i)->segment->head->columns[field].size)
            return true;
    }
    return false;
}

const uint64_t *index_keyword_keys(const Index *index, Row row, size_t *count)
{
    const void *keys = entry_run(row_entry(index, row), COLUMN_KEYWORD_KEYS, count);
    *count /= sizeof(uint64_t);
    return *count ? keys : nullptr;
}

/* The reviews with any of the keys in `several`, or without that, with `key`. */
static GArray *find_by_key(const Index *index, Column column, uint64_t key, const HashMap *several)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));
    for (guint i = 0; i < index->placed->len; i++) {
        const PlacedSegment *placed = index_placed(index, i);
        const uint64_t *keys = cells_of(placed->segment, column);
        const uint32_t count = keys ? placed->segment->head->entries : 0;
        for (uint32_t entry = 0; entry < count; entry++) {
            const bool is_sought =
                several ? hash_map_get(several, keys[entry]) != HASH_ABSENT : keys[entry] == key;
            if (is_sought && index_kind(index, placed->rows[entry]) == ITEM_REVIEW)
                g_array_append_val(rows, placed->rows[entry]);
        }
    }
    return rows;
}

GArray *index_find_records(const Index *index, const HashMap *ids)
{
    return find_by_key(index, COLUMN_ID_KEY, 0, ids);
}

GArray *index_find_paper(const Index *index, uint64_t paper)
{
    return find_by_key(index, COLUMN_PAPER_KEY, paper, nullptr);
}

Row index_find_record(const Index *index, uint64_t id)
{
    g_autoptr(GArray) rows = find_by_key(index, COLUMN_ID_KEY, id, nullptr);
    Row newest = ROW_NONE;
    for (guint i = 0; i < rows->len; i++) {
        const Row row = g_array_index(rows, Row, i);
        if (entry_compare_age(row_entry(index, row), row_entry(index, newest)) >= 0)
            newest = row;
    }
    return newest;
}

const Source *index_source(const Index *index, Row row)
{
    const EntryRef at = row_entry(index, row);
    return at.segment ? at.segment->sources->pdata[entry_extent(at).source] : nullptr;
}

static bool is_same_file(const Source *source, const struct stat *status)
{
    struct stat now;
    if (source->is_pipe)
        return source->device == status->st_dev && source->inode == status->st_ino;
    return stat(source->path, &now) == 0 && now.st_dev == status->st_dev &&
           now.st_ino == status->st_ino;
}

bool index_has_file(const Index *index, const struct stat *status)
{
    for (guint i = 0; i < index->placed->len; i++) {
        Segment *segment = index_placed(index, i)->segment;
        g_autofree bool *is_input = g_new0(bool, segment->sources->len);
        for (uint32_t j = 0; j < segment->head->entries; j++)
            is_input[entry_extent((EntryRef){segment, j}).source] = true;
        for (uint32_t j = 0; j < segment->head->problems; j++)
            is_input[segment->problems[j].source] |= segment->problems[j].failure;
        for (guint j = 0; j < segment->sources->len; j++) {
            const Source *source = segment->sources->pdata[j];
            if ((is_input[j] || source->named) && is_same_file(source, status))
                return true;
        }
    }
    return false;
}

bool index_load(const Index *index, Row row, ReviewReader *reader, size_t *item, GError **error)
{
    const EntryRef at = row_entry(index, row);
    if (!at.segment)
        return fail(error, ERROR_NOT_FOUND, "this review is no longer in the input");
    if (entry_load(at, reader, nullptr, item, error))
        return true;
    g_autofree char *name = problems_name_entry(index, row_slot(index, row));
    g_prefix_error(error, "%s: ", name);
    return false;
}

static void add_paper_field(Facts *facts, Field field, const char *text)
{
    if (record_field_slot(field) == SLOT_LIST ? facts_list(facts, field)->len
                                              : *facts_text(facts, field) != '\0')
        return;
    for (size_t length = 0; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        facts_set(facts, field, text, (gssize)length);
    }
}

Review *index_review(const Index *index, Row row, ReviewReader *reader, GError **error)
{
    size_t item = 0;
    if (!index_load(index, row, reader, &item, error))
        return nullptr;
    Review *review = record_read_review(&reader->record, item);
    for (Field field = 0; field < RECORD_FIELD_COUNT; field++) {
        if (record_field_is_of_paper(field))
            add_paper_field(&review->facts, field, index_text(index, row, field));
    }
    return review;
}
