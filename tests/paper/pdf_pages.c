/* What belongs to the page and not to the text, and pages that have no text. */
#include "pdf_writer.h"

#include "support/support.h"

/* Three pages, each with a numbered heading and prose, after what `open` adds to it. */
static Paper *load_pages(void (*open)(GString *script, int page))
{
    g_autoptr(GString) script = g_string_new(nullptr);
    for (int page = 1; page <= 3; page++) {
        open(script, page);
        g_string_append_printf(script, "B 12 72 100 %d Part %c\n", page, 'W' + page);
        for (int line = 0; line < 20; line++)
            g_string_append_printf(script, "R 10 72 %d %c%c " FULL_LINE "\n", 120 + 12 * line,
                                   'a' + page, 'a' + line);
        g_string_append(script, page < 3 ? "\f" : "");
    }
    return load_script(script->str);
}

static void assert_three_parts(const Paper *paper)
{
    g_autofree char *anchors = anchors_of(paper);
    ck_assert_str_eq(anchors, "sec:1@1 sec:2@2 sec:3@3");
    ck_assert_str_eq(text_at(paper, "sec:2"), "2 Part Y");
    ck_assert_ptr_null(paper_why_unread(paper));
}

static void add_watermark(GString *script, int)
{
    g_string_append(script, "@q 0.8 g\nB 40 120 400 Under Review\n@Q\n"
                            "@q 0.7 0.7 -0.7 0.7 500 -200 cm\nB 60 100 400 Draft Copy\n@Q\n");
}

TEST(drops_watermarks)
{
    g_autoptr(Paper) paper = load_pages(add_watermark);
    assert_three_parts(paper);
    g_autofree char *text = text_of(paper);
    assert_lacks(text, "Review");
    assert_lacks(text, "Draft");
}

static void add_cropped_note(GString *script, int page)
{
    g_string_append_printf(script, "/CropBox[50 300 560 740]\nR 10 72 %d Proof %c is hidden\n",
                           600 + 20 * page, 'A' + page);
}

TEST(reads_nothing_outside_the_crop_box)
{
    g_autoptr(Paper) paper = load_pages(add_cropped_note);
    assert_three_parts(paper);
    g_autofree char *text = text_of(paper);
    assert_lacks(text, "hidden");
    ck_assert_float_eq_tol(paper_sheet(paper, 2)->visible.y, 52, 1);
}

static void turn_page(GString *script, int page)
{
    g_string_append_printf(script, "/Rotate %d\n", 90 * page);
}

TEST(reads_pages_that_are_turned)
{
    g_autoptr(Paper) paper = load_pages(turn_page);
    assert_three_parts(paper);
    g_autofree char *text = text_of(paper);
    for (const char *const *line = (const char *const[]){"bt ", "ct ", "dt ", nullptr}; *line;
         line++) {
        g_autofree char *whole = g_strconcat(*line, FULL_LINE, nullptr);
        assert_contains(text, whole);
    }
}

static void add_folio(GString *script, int page)
{
    if (page > 1)
        g_string_append_printf(script, "R 9 72 50 Gauge Letters\nR 9 440 50 %d\n", 216 + page);
}

TEST(labels_pages_as_they_are_printed)
{
    g_autoptr(Paper) paper = load_pages(add_folio);
    assert_three_parts(paper);
    ck_assert_str_eq(paper_sheet(paper, 1)->label, "217");
    ck_assert_str_eq(paper_sheet(paper, 3)->label, "219");
}

static void assert_line_starts(const Paper *paper, int number, int page, const char *start)
{
    const PaperLine *line = paper_numbered_line(paper, number, page);
    ck_assert_ptr_nonnull(line);
    const char *text = paper_block(paper, line->block)->text + line->offset;
    ck_assert_msg(g_str_has_prefix(text, start), "line %d is \"%.20s\"", number, text);
}

static void number_on(GString *script, int page)
{
    for (int line = 0; line <= 20; line++)
        g_string_append_printf(script, "R 6 56 %d %d\n", line ? 108 + 12 * line : 100,
                               21 * (page - 1) + line + 1);
}

TEST(maps_line_numbers_to_the_text)
{
    g_autoptr(Paper) paper = load_pages(number_on);
    assert_three_parts(paper);
    assert_line_starts(paper, 22, 0, "2 Part Y");
    assert_line_starts(paper, 25, 0, "cc the gauge");
    ck_assert_ptr_null(paper_numbered_line(paper, 64, 0));
}

static void number_in_fives(GString *script, int)
{
    for (int number = 5; number <= 20; number += 5)
        g_string_append_printf(script, "R 10 45 %d %d\n", 96 + 12 * number, number);
}

TEST(counts_between_numbers_that_restart_on_each_page)
{
    g_autoptr(Paper) paper = load_pages(number_in_fives);
    assert_line_starts(paper, 7, 2, "cf the gauge");
    assert_line_starts(paper, 3, 3, "db the gauge");
    ck_assert_ptr_null(paper_numbered_line(paper, 7, 0));
}

/* Two columns, with the second one's numbers in the gutter, hard by the first. */
static Paper *load_columns(bool is_drawn_by_rows)
{
    constexpr int rows = 14;
    g_autoptr(GString) script = g_string_new(nullptr);
    for (int i = 0; i < 2 * rows; i++) {
        const int column = is_drawn_by_rows ? i % 2 : i / rows;
        const int row = is_drawn_by_rows ? i / 2 : i % rows;
        g_string_append_printf(script, "R 10 %d %d w%d " HALF_LINE "\nR 5 %d %d %d\n",
                               84 + 232 * column, 100 + 12 * row, 10 + rows * column + row,
                               66 + 232 * column, 100 + 12 * row, 10 + rows * column + row);
    }
    return load_script(script->str);
}

static const bool drawn_by_rows[] = {false, true};

TEST_EACH(reads_and_numbers_two_columns_in_order, drawn_by_rows)
{
    g_autoptr(Paper) paper = load_columns(drawn_by_rows[_i]);
    ck_assert_uint_eq(paper->blocks->len, 1);
    assert_contains(paper_block(paper, 0)->text, "w23 " HALF_LINE " w24 ");
    assert_line_starts(paper, 12, 0, "w12");
    assert_line_starts(paper, 30, 0, "w30");
}

TEST(a_table_that_counts_gives_no_line_numbers)
{
    g_autoptr(GString) script = g_string_new(nullptr);
    for (int page = 0; page < 3; page++) {
        for (int line = 0; line < 50; line++)
            g_string_append_printf(script, "R 10 72 %d %c%d " FULL_LINE "\n", 90 + 12 * line,
                                   'a' + page, line);
        g_string_append(script, "\f");
    }
    for (int row = 1; row <= 9; row++)
        g_string_append_printf(script, "R 9 40 %d %d\nR 9 200 %d pier\n", 90 + 12 * row, row,
                               90 + 12 * row);
    g_autoptr(Paper) paper = load_script(script->str);
    ck_assert(!paper_has_line_numbers(paper));
}

TEST(a_scan_opens_as_pages_that_are_not_read)
{
    g_autoptr(Paper) paper = load_script("@72 72 400 600 re f\n\f@72 72 400 600 re f\n");
    ck_assert_int_eq(paper->pages, 2);
    ck_assert(paper_sheet(paper, 2)->is_unread && paper_block(paper, 1)->is_unread);
    ck_assert_int_eq(paper_block(paper, 1)->box.page, 2);
    assert_contains(paper_why_unread(paper), "OCR");
}

TEST(a_page_in_a_font_without_letters_is_not_read)
{
    g_autoptr(GString) script = g_string_new(nullptr);
    script_add_prose(script, 90, 6);
    g_string_append(script, "\fD 10 72 90 " FULL_LINE "\n");
    g_autoptr(Paper) paper = load_script(script->str);
    ck_assert(!paper_sheet(paper, 1)->is_unread && paper_sheet(paper, 2)->is_unread);
}

TEST(drops_what_a_figure_hides_across_the_prose)
{
    g_autoptr(GString) script = g_string_new("B 8 200 150 Figure 7. Cut from another paper.\n");
    script_add_prose(script, 90, 12);
    g_autoptr(Paper) paper = load_script(script->str);
    ck_assert_uint_eq(paper->blocks->len, 1);
    ck_assert_uint_eq(paper->floats->len, 0);
}

TEST(a_paragraph_goes_on_over_the_page_after_a_full_line)
{
    g_autoptr(GString) script = g_string_new(nullptr);
    script_add_prose(script, 600, 6);
    g_string_append(script, "R 10 72 672 the gauge is read twice a day and each of the readings is "
                            "then written down in the book by th..\n"
                            "\fR 10 72 90 Then " FULL_LINE "\nR 10 72 102 keeper.\n");
    g_autoptr(Paper) paper = load_script(script->str);
    ck_assert_uint_eq(paper->blocks->len, 1);
    ck_assert_int_eq(paper_page_at(paper, 0, strlen(paper_block(paper, 0)->text) - 1), 2);
}

TEST(keeps_the_hyphen_of_a_compound)
{
    g_autoptr(Paper) paper =
        load_script("R 10 72 90 " FULL_LINE " token-\nR 10 72 102 level " FULL_LINE " obser-\n"
                    "R 10 72 114 ver.\n");
    assert_contains(paper_block(paper, 0)->text, " token-level ");
    assert_contains(paper_block(paper, 0)->text, " observer.");
}
