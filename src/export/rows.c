#include "refdesk/export/rows.h"

#include "aligned.h"
#include "refdesk/base/text.h"

#include <string.h>

struct RowWriter {
    const RowLayout *layout;
    Aligned *table;
    GString *cell;
    GPtrArray *keys; /* for JSON: what stands before each column's value */
    size_t count;
};

static bool is_negative_number(const char *text)
{
    return text[0] == '-' && g_ascii_isdigit(text[1]) &&
           text[1 + strspn(text + 1, "0123456789.")] == '\0';
}

/* Some spreadsheets read the full-width signs as the usual ones. */
static bool starts_like_formula(const char *text)
{
    static const gunichar signs[] = {'=', '+', '-', '@', 0xFF1D, 0xFF0B, 0xFF0D, 0xFF20};
    text += strspn(text, " \n");
    const gunichar first = g_utf8_get_char(text);
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
        if (first == signs[i])
            return !is_negative_number(text);
    }
    return false;
}

/* Makes the clean text from `start` to the end of `out` a cell. Semicolons are quoted because
 * spreadsheets in many languages split on them. */
static void finish_cell(const RowLayout *layout, GString *out, size_t start, GString *scratch)
{
    const bool is_csv = layout->syntax == ROWS_CSV;
    if (!is_csv && !layout->for_spreadsheet)
        return;
    if (starts_like_formula(out->str + start))
        g_string_insert_c(out, (gssize)start, '\'');
    if (is_csv ? !strpbrk(out->str + start, ",;\"\n") : out->str[start] != '"')
        return;
    const char *text = g_string_assign(scratch, out->str + start)->str;
    g_string_append_c(g_string_truncate(out, start), '"');
    for (const char *quote; (quote = strchr(text, '"')); text = quote + 1)
        g_string_append_c(g_string_append_len(out, text, quote - text + 1), '"');
    g_string_append_c(g_string_append(out, text), '"');
}

/* CSV can hold the line breaks of a note or a letter. */
static bool append_paragraphs(const RowLayout *layout, size_t column, GString *out)
{
    const RowColumn *info = &layout->columns[column];
    if (layout->syntax != ROWS_CSV || !info->has_value || info->type != TYPE_TEXT)
        return false;
    g_autoptr(json_object) value = layout->value(layout->data, column);
    size_t length = 0;
    const char *text = json_scalar(value, &length);
    if (text)
        text_append_clean(out, text, (gssize)length);
    return text != nullptr;
}

static void append_delimited(RowWriter *writer, bool is_header, GString *out)
{
    const RowLayout *layout = writer->layout;
    for (size_t i = 0; i < layout->column_count; i++) {
        if (i > 0)
            g_string_append_c(out, layout->syntax == ROWS_CSV ? ',' : '\t');
        const size_t start = out->len;
        if (is_header)
            text_append_line(out, layout->columns[i].name, -1);
        else if (!append_paragraphs(layout, i, out))
            layout->append_line(layout->data, i, out);
        finish_cell(layout, out, start, writer->cell);
        /* CSV readers drop a blank line. */
        if (layout->syntax == ROWS_CSV && layout->column_count == 1 && out->len == start)
            g_string_append(out, "\"\"");
    }
    if (layout->for_spreadsheet)
        g_string_append_c(out, '\r');
    g_string_append_c(out, '\n');
}

static void append_json_cell(RowWriter *writer, size_t column, GString *out)
{
    const RowLayout *layout = writer->layout;
    if (layout->columns[column].has_value) {
        g_autoptr(json_object) value = layout->value(layout->data, column);
        json_append(out, value);
        return;
    }
    GString *cell = g_string_truncate(writer->cell, 0);
    layout->append_line(layout->data, column, cell);
    if (cell->len == 0)
        g_string_append(out, "null");
    else if (layout->columns[column].type == TYPE_NUMBER)
        g_string_append_len(out, cell->str, (gssize)cell->len);
    else
        json_append_string(out, cell->str, cell->len);
}

static void append_object(RowWriter *writer, GString *out)
{
    const bool is_in_array = writer->layout->syntax == ROWS_JSON;
    if (is_in_array)
        g_string_append(out, writer->count ? ",\n" : "\n");
    for (size_t i = 0; i < writer->layout->column_count; i++)
        append_json_cell(writer, i, g_string_append(out, writer->keys->pdata[i]));
    g_string_append(out, is_in_array ? "}" : "}\n");
}

RowWriter *row_writer_new(const RowLayout *layout, GString *out)
{
    RowWriter *writer = g_new(RowWriter, 1);
    *writer = (RowWriter){.layout = layout,
                          .table = layout->syntax == ROWS_TABLE ? aligned_new(layout) : nullptr,
                          .cell = g_string_new(nullptr),
                          .keys = g_ptr_array_new_with_free_func(g_free)};
    for (size_t i = 0; i < layout->column_count; i++) {
        GString *key = g_string_new(i ? "," : "{");
        json_append_string(key, layout->columns[i].name, strlen(layout->columns[i].name));
        g_ptr_array_add(writer->keys, g_string_free(g_string_append_c(key, ':'), FALSE));
    }
    /* Without the mark, Excel reads the file in a legacy encoding. */
    if (layout->for_spreadsheet)
        g_string_append(out, "\xEF\xBB\xBF");
    if (layout->for_spreadsheet || layout->syntax == ROWS_CSV)
        append_delimited(writer, true, out);
    if (layout->syntax == ROWS_JSON)
        g_string_append_c(out, '[');
    return writer;
}

void row_writer_add(RowWriter *writer, GString *out)
{
    if (writer->table)
        aligned_add(writer->table, out);
    else if (writer->layout->syntax == ROWS_TSV || writer->layout->syntax == ROWS_CSV)
        append_delimited(writer, false, out);
    else
        append_object(writer, out);
    writer->count++;
}

void row_writer_end(RowWriter *writer, GString *out)
{
    if (writer->table)
        aligned_end(writer->table, out);
    if (writer->layout->syntax == ROWS_JSON)
        g_string_append(out, writer->count ? "\n]\n" : "]\n");
}

void row_writer_free(RowWriter *writer)
{
    g_clear_pointer(&writer->table, aligned_free);
    g_string_free(writer->cell, TRUE);
    g_ptr_array_unref(writer->keys);
    g_free(writer);
}
