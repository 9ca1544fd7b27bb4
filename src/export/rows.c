#include "refdesk/export/rows.h"

#include "aligned.h"
#include "refdesk/base/arxiv_id.h"
#include "refdesk/base/text.h"

#include <string.h>

/* Excel's, in UTF-16 units, less room for an apostrophe and an ellipsis. */
constexpr size_t SHEET_CELL_LIMIT = 32765;

struct RowWriter {
    const RowLayout *layout;
    Aligned *table;
    GString *cell;
    GPtrArray *keys; /* for JSON: what stands before each column's value */
    size_t count;
    size_t cut_count;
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
    while (*text == ' ' || *text == '\n')
        text++;
    if (g_ascii_isalnum(*text))
        return false;
    const gunichar first = g_utf8_get_char(text);
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
        if (first == signs[i])
            return !is_negative_number(text);
    }
    return false;
}

/* A spreadsheet would read 2412.05710 as 2412.0571, 007 as 7 and 12e3 as 12000. */
static void keep_id_as_text(GString *out, size_t start)
{
    const char *text = out->str + start;
    const size_t length = out->len - start;
    const bool is_small_integer =
        length < 12 && *text > '0' && strspn(text, G_CSET_DIGITS) == length;
    ArxivId id;
    const bool may_be_id =
        memchr(text, g_ascii_isdigit(*text) ? '.' : '/', length) && !memchr(text, ':', length);
    if (may_be_id && arxiv_id_parse(text, &id) && g_str_has_prefix(text, id.text))
        g_string_insert(out, (gssize)start, "arXiv:");
    else if (g_ascii_isdigit(*text) && !is_small_integer &&
             strspn(text, G_CSET_DIGITS ".,:/eE-") == length)
        g_string_insert_c(out, (gssize)start, '\'');
}

/* True where the cell that starts at `start` had to be cut. */
static bool cut_cell(GString *out, size_t start)
{
    if (out->len - start <= SHEET_CELL_LIMIT)
        return false;
    const char *at = out->str + start;
    for (size_t units = 0; *at && units + 1 < SHEET_CELL_LIMIT; at = text_next(at))
        units += g_utf8_get_char(at) > 0xFFFF ? 2 : 1;
    if (!*at)
        return false;
    g_string_append(g_string_truncate(out, (size_t)(at - out->str)), "…");
    return true;
}

/* Makes the clean text from `start` to the end of `out` a cell. Semicolons are quoted because
 * spreadsheets in many languages split on them. */
static void finish_cell(const RowLayout *layout, GString *out, size_t start, GString *scratch)
{
    const bool is_csv = layout->syntax == ROWS_CSV;
    if (out->len == start || (!is_csv && !layout->for_spreadsheet))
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
        if (layout->for_spreadsheet && layout->columns[i].type == TYPE_ID && out->len > start)
            keep_id_as_text(out, start);
        writer->cut_count += layout->for_spreadsheet && cut_cell(out, start);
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

size_t row_writer_end(RowWriter *writer, GString *out)
{
    if (writer->table)
        aligned_end(writer->table, out);
    if (writer->layout->syntax == ROWS_JSON)
        g_string_append(out, writer->count ? "\n]\n" : "]\n");
    return writer->cut_count;
}

void row_writer_free(RowWriter *writer)
{
    g_clear_pointer(&writer->table, aligned_free);
    g_string_free(writer->cell, TRUE);
    g_ptr_array_unref(writer->keys);
    g_free(writer);
}
