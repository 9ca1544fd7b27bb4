#include "refdesk/export/rows.h"

#include "support/support.h"

static const RowColumn columns[] = {{"id", "Paper", TYPE_ID, false},
                                    {"n", "Nov", TYPE_NUMBER, false},
                                    {"text", "Text", TYPE_TEXT, false}};

static void append_cell(void *data, size_t column, GString *out)
{
    const char *const **row = data;
    g_string_append(out, (*row)[column]);
}

/* `cells` has three to a row, and ends with nullptr. */
static char *write_rows(RowLayout layout, const char *const *cells)
{
    layout.columns = columns;
    layout.column_count = G_N_ELEMENTS(columns);
    layout.append_line = append_cell;
    layout.data = &cells;
    GString *out = g_string_new(nullptr);
    RowWriter *writer = row_writer_new(&layout, out);
    for (; *cells; cells += layout.column_count)
        row_writer_add(writer, out);
    row_writer_end(writer, out);
    row_writer_free(writer);
    return g_string_free(out, FALSE);
}

static const char *const two_rows[] = {"2412.05710", "6.5",  "\"Deep\" 深層 nets, again", "x", "",
                                       "=1+1",       nullptr};

static const struct {
    RowLayout layout;
    const char *text;
    const char *empty;
} layouts[] = {
    {{ROWS_TSV}, "2412.05710\t6.5\t\"Deep\" 深層 nets, again\nx\t\t=1+1\n", ""},
    {{ROWS_CSV},
     "id,n,text\n2412.05710,6.5,\"\"\"Deep\"\" 深層 nets, again\"\nx,,'=1+1\n",
     "id,n,text\n"},
    {{ROWS_TSV, .for_spreadsheet = true},
     "\uFEFFid\tn\ttext\r\narXiv:2412.05710\t6.5\t\"\"\"Deep\"\" 深層 nets, "
     "again\"\r\nx\t\t'=1+1\r\n",
     "\uFEFFid\tn\ttext\r\n"},
    {{ROWS_JSON},
     "[\n{\"id\":\"2412.05710\",\"n\":6.5,\"text\":\"\\\"Deep\\\" 深層 nets, again\"},\n"
     "{\"id\":\"x\",\"n\":null,\"text\":\"=1+1\"}\n]\n",
     "[]\n"},
    {{ROWS_TABLE},
     "Paper       Nov  Text\n2412.05710  6.5  \"Deep\" 深層 nets, again\nx                =1+1\n",
     ""},
    {{ROWS_TABLE, .width = 30},
     "Paper       Nov  Text\n2412.05710  6.5  \"Deep\" 深層 …\nx                =1+1\n",
     ""},
};

TEST_EACH(each_syntax_writes_some_rows_or_none, layouts)
{
    g_autofree char *text = write_rows(layouts[_i].layout, two_rows);
    ck_assert_str_eq(text, layouts[_i].text);
    g_autofree char *empty = write_rows(layouts[_i].layout, (const char *[]){nullptr});
    ck_assert_str_eq(empty, layouts[_i].empty);
}

static const char *const csv_cells[][2] = {
    {"+1", "'+1"},    {"-2+3", "'-2+3"},    {"@SUM(A1)", "'@SUM(A1)"},     {"＝1", "'＝1"},
    {"-0.5", "-0.5"}, {"a;=1", "\"a;=1\""}, {"=\"a\"", "\"'=\"\"a\"\"\""}, {"a=b", "a=b"},
};

TEST_EACH(text_that_starts_like_a_formula_stays_text, csv_cells)
{
    g_autofree char *text =
        write_rows((RowLayout){ROWS_CSV}, (const char *[]){"", "", csv_cells[_i][0], nullptr});
    g_autofree char *expected = g_strdup_printf("id,n,text\n,,%s\n", csv_cells[_i][1]);
    ck_assert_str_eq(text, expected);
}

static const char *const sheet_ids[][2] = {
    {"0704.0010", "arXiv:0704.0010"},
    {"hep-th/9901001", "arXiv:hep-th/9901001"},
    {"007", "'007"},
    {"12e3", "'12e3"},
    {"3-4", "'3-4"},
    {"42", "42"},
    {"https://arxiv.org/abs/0704.0010", "https://arxiv.org/abs/0704.0010"}};

TEST_EACH(a_spreadsheet_gets_ids_that_it_keeps_as_text, sheet_ids)
{
    g_autofree char *text = write_rows((RowLayout){ROWS_CSV, .for_spreadsheet = true},
                                       (const char *[]){sheet_ids[_i][0], "", "", nullptr});
    g_autofree char *expected = g_strdup_printf("\n%s,,\r\n", sheet_ids[_i][1]);
    assert_contains(text, expected);
}

TEST(a_cell_is_cut_to_what_a_spreadsheet_holds)
{
    g_autoptr(GString) note = g_string_new("=");
    for (int i = 0; i < 20000; i++)
        g_string_append(note, "𝟙");
    g_autofree char *text = write_rows((RowLayout){ROWS_TSV, .for_spreadsheet = true},
                                       (const char *[]){"", "", note->str, nullptr});
    glong units = 0;
    g_free(g_utf8_to_utf16(strrchr(text, '\t') + 1, -1, nullptr, &units, nullptr));
    ck_assert_int_eq(units, 32767 + strlen("\r\n"));
    ck_assert(g_str_has_suffix(text, "𝟙…\r\n"));
}

TEST(a_table_never_cuts_an_id_that_comes_after_the_measured_rows)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    for (int i = 0; i < 3 * 1500; i++)
        g_ptr_array_add(cells, i == 3 * 1499 ? "cond-mat/0702661" : "1");
    g_ptr_array_add(cells, nullptr);
    g_autofree char *text =
        write_rows((RowLayout){ROWS_TABLE, .width = 40}, (const char *const *)cells->pdata);
    ck_assert(g_str_has_suffix(text, "\n1        1  1\ncond-mat/0702661    1  1\n"));
}
