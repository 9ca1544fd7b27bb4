#include "private.h"

#include <math.h>
#include <string.h>

constexpr unsigned MEMOS_KEPT = 8;

Table *table_new(Index *index)
{
    Table *table = g_new(Table, 1);
    *table = (Table){.index = index,
                     .in_use = g_array_new(FALSE, TRUE, 1),
                     .scratch = g_string_new(nullptr),
                     .memos = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                    (GDestroyNotify)g_array_unref)};
    papers_supply_fields(table);
    paths_supply_fields(table);
    return table;
}

void table_free(Table *table)
{
    g_clear_pointer(&table->groups, paper_groups_free);
    g_clear_pointer(&table->first_paper, paper_groups_free);
    g_array_unref(table->in_use);
    g_array_unref(table->paths);
    g_hash_table_unref(table->memos);
    g_string_free(table->scratch, TRUE);
    g_free(table);
}

Index *table_index(const Table *table)
{
    return table->index;
}

void table_supply(Table *table, Field field, const FieldReader *reader)
{
    table->readers[field] = *reader;
}

static void advance(Table *table, const FieldReader *reader, Field field, int milliseconds)
{
    const FieldProgress one =
        reader->advance ? reader->advance(reader->data, field, milliseconds) : (FieldProgress){};
    table->progress.changed |= one.changed;
    table->progress.pending |= one.pending;
}

bool table_uses(const Table *table, Field field)
{
    return field < table->in_use->len && table->in_use->data[field];
}

static const FieldReader *reader_of(Table *table, Field field)
{
    const FieldReader *reader = &table->readers[field_family(field)];
    if (table_uses(table, field))
        return reader;
    g_array_set_size(table->in_use, MAX(table->in_use->len, field + 1U))->data[field] = true;
    advance(table, reader, field, 0);
    return reader;
}

void table_use(Table *table, Field field)
{
    reader_of(table, field);
}

FieldProgress table_advance(Table *table, int milliseconds)
{
    table->progress.pending = false;
    for (guint field = 0; field < table->in_use->len; field++) {
        if (table->in_use->data[field])
            advance(table, reader_of(table, (Field)field), (Field)field,
                    table->progress.pending ? 0 : milliseconds);
    }
    const FieldProgress progress = table->progress;
    table->progress.changed = false;
    return progress;
}

bool table_is_pending(const Table *table)
{
    return table->progress.pending || table->progress.changed;
}

bool table_check(Table *table, Field field, GError **error)
{
    const FieldReader *reader = reader_of(table, field);
    return !reader->check || index_progress(table->index).loading ||
           reader->check(reader->data, field, error);
}

bool table_is_blank(Table *table, Field field)
{
    const FieldReader *reader = reader_of(table, field);
    return reader->is_blank             ? reader->is_blank(reader->data, field)
           : field < RECORD_FIELD_COUNT ? !index_has_field(table->index, field)
                                        : !reader->number && !reader->text;
}

void table_set_by_paper(Table *table, bool by_paper)
{
    table->by_paper = by_paper;
    papers_supply_fields(table);
}

bool table_is_by_paper(const Table *table)
{
    return table->by_paper;
}

RowSpan table_rows(Table *table)
{
    RowSpan rows = {};
    rows.rows = index_rows(table->index, &rows.count);
    return table->by_paper ? papers_leads(table) : rows;
}

RowSpan table_reviews(Table *table, const Row *row)
{
    return table->by_paper ? papers_current(table, *row) : (RowSpan){row, 1};
}

bool table_is_indexed(const Table *table, Field field)
{
    return field < RECORD_FIELD_COUNT && !table->readers[field].number &&
           !table->readers[field].text;
}

const char *table_paper_key(const Table *table, Row row)
{
    return index_text(table->index, row, FIELD_PAPER);
}

double table_number(Table *table, Row row, Field field)
{
    if (table_is_indexed(table, field))
        return index_number(table->index, row, field);
    const FieldReader *reader = reader_of(table, field);
    return reader->number ? reader->number(reader->data, row, field) : (double)NAN;
}

RowSpan table_descending(Table *table, Field field)
{
    const FieldReader *reader = reader_of(table, field);
    return reader->descending ? reader->descending(reader->data) : (RowSpan){};
}

bool table_flag(Table *table, Row row, Field field)
{
    RowSpan rest = table_reviews(table, &row);
    while (rest.count && !(table_number(table, rest.rows[rest.count - 1], field) > 0))
        rest.count--;
    return rest.count > 0;
}

uint32_t table_label(Table *table, Row row, Field field)
{
    if (field < RECORD_FIELD_COUNT)
        return table->by_paper ? papers_label(table, row, field)
                               : index_label(table->index, row, field);
    const double rank = table_number(table, row, field);
    return isnan(rank) ? 0 : (uint32_t)rank + 1;
}

size_t table_label_count(const Table *table, Field field)
{
    if (field < RECORD_FIELD_COUNT)
        return index_label_count(table->index);
    size_t ranks = 0;
    while (field_info(field)->scale[ranks])
        ranks++;
    return ranks + 1;
}

const char *table_label_text(const Table *table, Field field, uint32_t code)
{
    if (field < RECORD_FIELD_COUNT)
        return index_label_text(table->index, code);
    return code ? field_info(field)->scale[code - 1] : "";
}

const char *table_text(Table *table, Row row, Field field)
{
    const FieldInfo *info = field_info(field);
    if (info->type == TYPE_LABEL && table->by_paper && !info->scale)
        return papers_list_labels(table, row, field, g_string_truncate(table->scratch, 0));
    if (info->type == TYPE_LABEL)
        return table_label_text(table, field, table_label(table, row, field));
    if (table_is_indexed(table, field))
        return index_text(table->index, row, field);
    const FieldReader *reader = reader_of(table, field);
    return reader->text
               ? reader->text(reader->data, row, field, g_string_truncate(table->scratch, 0))
               : "";
}

void table_append_number(GString *out, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    /* Scores and counts, which nearly all numbers are. */
    const int tenths = number >= 0 && number < 100 ? (int)lrint(number * 10) : -1;
    if (tenths >= 0 && tenths / 10.0 == number) {
        const char digits[] = {(char)('0' + tenths / 100), (char)('0' + tenths / 10 % 10), '.',
                               (char)('0' + tenths % 10)};
        const int start = tenths < 100;
        g_string_append_len(out, digits + start, (tenths % 10 ? 4 : 2) - start);
    } else if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.15g", number), nullptr) ==
               number) {
        g_string_append(out, text);
    } else {
        g_string_append(out, g_ascii_dtostr(text, sizeof text, number));
    }
}

void table_append_field(Table *table, Row row, Field field, GString *out)
{
    const FieldType type = field_info(field)->type;
    if (type != TYPE_NUMBER && type != TYPE_TIME && type != TYPE_FLAG) {
        const char *text = table_text(table, row, field);
        const char *end = strchrnul(text, '\n');
        for (; *end; end = strchrnul(text = end + 1, '\n'))
            g_string_append(g_string_append_len(out, text, end - text), "; ");
        g_string_append_len(out, text, end - text);
        return;
    }
    const double number = table_number(table, row, field);
    if (type == TYPE_FLAG)
        g_string_append(out, table_flag(table, row, field) ? "true" : "false");
    else if (type == TYPE_TIME && !isnan(number))
        facts_append_time(out, (int64_t)number);
    else if (!isnan(number))
        table_append_number(out, number);
}

GArray *table_memo(Table *table, const char *name)
{
    GArray *memo = g_hash_table_lookup(table->memos, name);
    if (!memo) {
        if (g_hash_table_size(table->memos) == MEMOS_KEPT)
            g_hash_table_remove_all(table->memos);
        memo = g_array_new(FALSE, TRUE, sizeof(uint32_t));
        g_hash_table_insert(table->memos, g_strdup(name), memo);
    }
    return g_array_ref(g_array_set_size(memo, (guint)index_row_limit(table->index)));
}
