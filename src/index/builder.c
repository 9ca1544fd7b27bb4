#include "builder.h"

#include "refdesk/base/hash.h"
#include "runs.h"

#include <math.h>

/* A repeated key is dropped if it is among this many before it, which keeps the cost linear. */
constexpr size_t REPEAT_REACH = 64;

/* An entry is gathered whole, which is cheaper than growing every column at each step. */
typedef struct {
    union {
        double number;
        uint64_t key;
        uint32_t code; /* of a label, or where a run ends */
        Traits traits;
    } cells[COLUMN_COUNT];
    Extent extent;
} Entry;

struct SegmentBuilder {
    GArray *entries;
    GString *runs[COLUMN_COUNT]; /* for the columns that have them */
    GArray *problems;
    GArray *labels;
    GString *text;
    HashMap codes;
    uint64_t filled; /* a bit for each column that has a value */
    uint64_t wide;   /* and for each with a value that no byte holds */
    uint64_t content;
    uint32_t notes;
    uint32_t last_cause;
    bool lacks_prose;
};

static_assert(COLUMN_COUNT <= 64);

static bool has_runs(Column column)
{
    if (column >= RECORD_FIELD_COUNT)
        return column == COLUMN_KEYWORD_KEYS;
    return record_field_slot(column) <= SLOT_LIST && record_field_info(column)->type != TYPE_LABEL;
}

static bool is_number(Column column)
{
    return column < RECORD_FIELD_COUNT && record_field_slot(column) > SLOT_LIST;
}

static size_t cell_size(const SegmentBuilder *builder, Column column)
{
    if (has_runs(column))
        return sizeof(uint32_t);
    if (column > COLUMN_TRAITS)
        return column == COLUMN_EXTENT ? sizeof(Extent) : sizeof(uint64_t);
    return !(builder->wide >> column & 1) ? 1
           : is_number(column)            ? sizeof(double)
                                          : sizeof(uint32_t);
}

static uint8_t narrow_cell(double number)
{
    return number >= 0 && number * 10 < NARROW_LIMIT - 1 ? (uint8_t)lrint(number * 10)
                                                         : NARROW_LIMIT - 1;
}

SegmentBuilder *builder_new(void)
{
    SegmentBuilder *builder = g_new0(SegmentBuilder, 1);
    builder->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    for (Column column = 0; column < COLUMN_COUNT; column++)
        builder->runs[column] = has_runs(column) ? g_string_new(nullptr) : nullptr;
    builder->problems = g_array_new(FALSE, FALSE, sizeof(SegmentProblem));
    builder->labels = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    builder->text = g_string_new(nullptr);
    builder_reset(builder);
    return builder;
}

void builder_free(SegmentBuilder *builder)
{
    g_array_unref(builder->entries);
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        if (builder->runs[column])
            g_string_free(builder->runs[column], TRUE);
    }
    g_array_unref(builder->problems);
    g_array_unref(builder->labels);
    g_string_free(builder->text, TRUE);
    hash_map_clear(&builder->codes);
    g_free(builder);
}

static uint32_t add_text(GString *out, const char *text)
{
    const uint32_t offset = (uint32_t)out->len;
    g_string_append_len(out, text, (gssize)strlen(text) + 1);
    return offset;
}

static uint32_t add_label(SegmentBuilder *builder, const char *label)
{
    uint32_t *code = hash_map_put(&builder->codes, hash_text(label));
    if (*code == HASH_ABSENT) {
        *code = builder->labels->len;
        g_array_append_vals(builder->labels, &(uint32_t){add_text(builder->text, label)}, 1);
    }
    return *code;
}

void builder_reset(SegmentBuilder *builder)
{
    g_array_set_size(builder->entries, 0);
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        if (builder->runs[column])
            g_string_truncate(builder->runs[column], 0);
    }
    g_array_set_size(builder->problems, 0);
    g_array_set_size(builder->labels, 0);
    g_string_truncate(builder->text, 0);
    hash_map_clear(&builder->codes);
    builder->filled = builder->wide = builder->content = builder->notes = builder->last_cause = 0;
    builder->lacks_prose = false;
    add_label(builder, "");
}

size_t builder_count(const SegmentBuilder *builder)
{
    return builder->entries->len;
}

/* Adds a key to the run that begins at `start`, unless it has it. */
static bool add_key(GString *keys, size_t start, uint64_t key)
{
    const uint64_t *end = (const void *)(keys->str + keys->len);
    const size_t reach = MIN((keys->len - start) / sizeof key, REPEAT_REACH);
    for (const uint64_t *earlier = end - reach; earlier < end; earlier++) {
        if (*earlier == key)
            return false;
    }
    g_string_append_len(keys, (const char *)&key, sizeof key);
    return true;
}

static void add_list(SegmentBuilder *builder, Field field, const GPtrArray *items)
{
    GString *out = builder->runs[field];
    GString *keys = builder->runs[COLUMN_KEYWORD_KEYS];
    const size_t start = keys->len;
    for (guint i = 0; i < items->len; i++) {
        if (field == FIELD_KEYWORD && !add_key(keys, start, facts_keyword_key(items->pdata[i])))
            continue;
        if (i)
            out->str[out->len - 1] = '\n';
        add_text(out, items->pdata[i]);
    }
}

/* True where the field has a value. */
static bool add_field(SegmentBuilder *builder, Entry *entry, Field field, const Facts *facts)
{
    const FieldSlot slot = record_field_slot(field);
    if (slot > SLOT_LIST) {
        const double number = entry->cells[field].number = facts_number(facts, field);
        if (!isnan(number) && narrow_number(narrow_cell(number)) != number)
            builder->wide |= UINT64_C(1) << field;
        return !isnan(number);
    }
    const char *text = slot == SLOT_LIST ? "" : facts_text(facts, field);
    GString *runs = builder->runs[field];
    if (!runs) {
        const uint32_t code = entry->cells[field].code = *text ? add_label(builder, text) : 0;
        builder->wide |= (uint64_t)(code >= NARROW_LIMIT) << field;
        return code;
    }
    if (slot == SLOT_LIST)
        add_list(builder, field, facts_list(facts, field));
    else if (*text)
        add_text(runs, text);
    return (entry->cells[field].code = (uint32_t)runs->len);
}

void builder_add_entry(SegmentBuilder *builder, const Extent *extent, const Facts *facts)
{
    GArray *entries = g_array_set_size(builder->entries, builder->entries->len + 1);
    Entry *entry = &g_array_index(entries, Entry, entries->len - 1);
    for (Field field = 0; field < RECORD_FIELD_COUNT; field++)
        builder->filled |= (uint64_t)add_field(builder, entry, field, facts) << field;
    entry->cells[COLUMN_TRAITS].traits = (Traits){facts->item_kind & 7U, facts_disputes(facts) & 7U,
                                                  facts->supersedes, facts->is_exported};
    entry->cells[COLUMN_ID_KEY].key = *facts->id ? hash_text(facts->id) : 0;
    entry->cells[COLUMN_PAPER_KEY].key = *facts->paper ? hash_text(facts->paper) : 0;
    entry->cells[COLUMN_KEYWORD_KEYS].code = (uint32_t)builder->runs[COLUMN_KEYWORD_KEYS]->len;
    entry->extent = *extent;
    builder->filled |= UINT64_MAX << RECORD_FIELD_COUNT;
    builder->lacks_prose |= facts->lacks_prose;
    builder->notes += facts->item_kind != ITEM_REVIEW;
    builder->content = hash_bytes(&extent->hash, sizeof extent->hash, builder->content);
}

void builder_add_problem(SegmentBuilder *builder, uint32_t source, const Piece *piece)
{
    if (strcmp(builder->text->str + builder->last_cause, piece->cause) != 0)
        builder->last_cause = add_text(builder->text, piece->cause);
    const SegmentProblem problem = {piece->spot, source, builder->last_cause, piece->failure,
                                    piece->whole_file};
    g_array_append_val(builder->problems, problem);
}

static size_t aligned(size_t size)
{
    return size + -size % sizeof(uint64_t);
}

static size_t column_size(const SegmentBuilder *builder, Column column)
{
    if (!(builder->filled >> column & 1))
        return 0;
    return builder->runs[column]
               ? runs_head_size(builder->entries->len) + builder->runs[column]->len
               : builder->entries->len * cell_size(builder, column);
}

/* `out` is all zero. */
static void write_column(const SegmentBuilder *builder, Column column, char *out)
{
    const GString *runs = builder->runs[column];
    const size_t size = cell_size(builder, column);
    const Entry *entry = (const void *)builder->entries->data;
    const Entry *end = entry + builder->entries->len;
    if (runs)
        memcpy(out + runs_head_size(builder->entries->len), runs->str, runs->len);
    const bool has_numbers = is_number(column);
    for (out += runs ? size : 0; entry < end; entry++, out += size) {
        if (size == 1 && column != COLUMN_TRAITS)
            *out = (char)(has_numbers ? narrow_cell(entry->cells[column].number)
                                      : entry->cells[column].code);
        else if (size == sizeof(uint32_t))
            memcpy(out, &entry->cells[column], sizeof(uint32_t));
        else if (column == COLUMN_EXTENT)
            memcpy(out, &entry->extent, sizeof(Extent));
        else
            memcpy(out, &entry->cells[column], size);
    }
}

static char *write_array(char *out, const GArray *array, size_t element_size)
{
    const size_t size = array->len * element_size;
    return size ? (char *)memcpy(out, array->data, size) + size : out;
}

GBytes *builder_finish(const SegmentBuilder *builder, SegmentHead head, uint64_t stamp)
{
    head.content = builder->content;
    head.entries = builder->entries->len;
    head.notes = builder->notes;
    head.lacks_prose = builder->lacks_prose;
    head.problems = builder->problems->len;
    head.labels = builder->labels->len;
    head.text = (uint32_t)builder->text->len;
    if (head.entries)
        head.last_record = g_array_index(builder->entries, Entry, head.entries - 1).extent.offset;
    head.size = sizeof head + head.problems * sizeof(SegmentProblem) +
                head.labels * sizeof(uint32_t) + head.text;
    /* The narrow columns stand by the head, so that a filter and a sort map few pages. */
    for (int wide = 0; wide < 2; wide++) {
        for (Column column = 0; column < COLUMN_COUNT; column++) {
            if (wide != (cell_size(builder, column) > 1))
                continue;
            head.columns[column].start = (uint32_t)aligned(head.size);
            head.columns[column].size = (uint32_t)column_size(builder, column);
            head.size = aligned(head.size) + head.columns[column].size;
        }
    }
    char *block = g_malloc0(head.size);
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        ColumnHead *written = &head.columns[column];
        if (written->size)
            write_column(builder, column, block + written->start);
        written->checksum = hash_bytes(block + written->start, written->size, 0);
    }
    SegmentHead *stored = memcpy(block, &head, sizeof head);
    char *next = write_array(block + sizeof head, builder->problems, sizeof(SegmentProblem));
    memcpy(write_array(next, builder->labels, sizeof(uint32_t)), builder->text->str, head.text);
    stored->checksum = segment_checksum(stored);
    stored->seal = segment_seal(stored, stamp);
    return g_bytes_new_take(block, head.size);
}
