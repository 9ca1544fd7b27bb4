#include "pdf_writer.h"

#include "refdesk/base/error.h"
#include "refdesk/paper/locate.h"

#include "support/support.h"

#include <unistd.h>

static const char article[] = "R 9 250 40 Journal of Gauges\n"
                              "B 18 200 90 Reading a Gauge\n"
                              "B 10 72 120 Abstract\n"
                              "R 10 72 134 We read a gauge with some care.\n"
                              "B 12 72 160 Contents\n"
                              "B 10 72 176 1 Introduction\nB 10 490 176 1\n"
                              "B 10 72 188 2 Method\nB 10 490 188 2\n"
                              "B 12 72 220 1 Introduction\n"
                              "R 10 72 240 " FULL_LINE " keeper, see\n"
                              "R 10 72 252 Fig. 1. Then " FULL_LINE " in-\n"
                              "R 10 72 264 spector. A closed-loop " FULL_LINE "\n"
                              "R 10 72 276 " FULL_LINE " closed-\n"
                              "R 10 72 288 loop " FULL_LINE " night\n"
                              "R 10 300 750 1\n\f"
                              "R 9 250 40 Journal of Gauges\n"
                              "R 9 200 200 Fig. 1. The gauge, from above.\n"
                              "R 10 72 240 keeper, who then rests.\n"
                              "B 12 72 270 2 Method and Results\n"
                              "R 10 72 290 " FULL_LINE " keeper, as\n"
                              "R 10 72 302 follows:\n"
                              "R 10 90 316 (3) wind the clock.\n"
                              "R 10 260 340 h = a + b\nR 10 490 340 (1)\n"
                              "B 10 72 370 Theorem 1.\nI 10 128 370 The level is never negative.\n"
                              "R 10 240 400 Table 1: Levels.\n"
                              "R 10 200 416 Day\nR 10 280 416 Low\nR 10 360 416 High\n"
                              "R 10 200 428 Monday\nR 10 280 428 1\nR 10 360 428 4\n"
                              "R 6 72 696 1\nR 8 76 700 The keeper is never late.\n"
                              "R 10 300 750 2\n\f"
                              "R 9 250 40 Journal of Gauges\n"
                              "B 12 72 90 References\n"
                              "R 10 72 110 [1] A book of tides.\n"
                              "R 10 72 122 [2] A book of clocks.\n"
                              "B 12 72 160 A Proofs\n"
                              "R 10 72 180 All is plain from the figure.\n"
                              "R 10 300 750 3\n";

TEST(finds_places_and_not_their_mentions)
{
    g_autoptr(Paper) paper = load_script(article);
    g_autofree char *anchors = anchors_of(paper);
    ck_assert_str_eq(anchors, "abstract@1 name:contents@1 sec:1@1 fig:1@2 sec:2@2 eq:1@2 thm:1@2 "
                              "tab:1@2 fn:1@2 name:references@3 ref:1@3 ref:2@3 app:A@3");
    ck_assert_int_eq(paper->pages, 3);
    ck_assert_str_eq(text_at(paper, "sec:1"), "1 Introduction");
    ck_assert_str_eq(text_at(paper, "eq:1"), "h = a + b    (1)");
    ck_assert_str_eq(text_at(paper, "fig:1b"), "Fig. 1. The gauge, from above.");
    ck_assert_str_eq(text_at(paper, "name:results"), "2 Method and Results");
    ck_assert_str_eq(text_at(paper, "page:3"), "References");
    ck_assert_str_eq(text_at(paper, "page:4"), "");
}

TEST(reflows_paragraphs_and_keeps_tables)
{
    g_autoptr(Paper) paper = load_script(article);
    g_autofree char *text = text_of(paper);
    assert_contains(text, "H Reading a Gauge\n");
    assert_contains(text, "by the inspector. A");
    assert_contains(text, "by the closed-loop the");
    assert_contains(text, "by the night keeper, who then rests.\n");
    assert_lacks(text, "Journal of Gauges");
    assert_contains(text, "C Table 1: Levels.\nL Day     Low  High\nMonday  1    4\n");
}

TEST(offers_the_enclosing_section_as_such)
{
    g_autoptr(Paper) paper = load_script(article);
    const PaperSpot target = paper_locate(paper, &(Place){"sec:2.7"});
    ck_assert(!target.found && target.enclosing);
    ck_assert_str_eq(target.anchor->place.key, "sec:2");
    const PaperSpot none = paper_locate(paper, &(Place){"tab:2"});
    ck_assert(!none.found && !none.enclosing);
}

TEST(numbers_lettered_subsections_under_roman_sections)
{
    g_autoptr(Paper) paper =
        load_script("R 10 250 100 I. INTRODUCTION\n"
                    "R 10 72 120 " FULL_LINE " keeper.\n"
                    "R 10 250 150 II. THE MODEL\n"
                    "I 10 72 170 A. Tides\n"
                    "R 10 72 190 " FULL_LINE " keeper.\n"
                    "I 10 72 220 B. Clocks\n"
                    "I 10 82 240 1) Winding:\nR 10 134 240 Once a week is enough.\n"
                    "R 10 72 270 " FULL_LINE " keeper.\n");
    g_autofree char *anchors = anchors_of(paper);
    ck_assert_str_eq(anchors, "sec:1@1 sec:2@1 sec:2.1@1 sec:2.2@1 sec:2.2.1@1");
    ck_assert_str_eq(g_array_index(paper->anchors, PaperAnchor, 3).label, "II-B");
    ck_assert_str_eq(text_at(paper, "sec:2.2.1"), "1) Winding:");
}

TEST(knows_a_heading_by_its_number_where_the_title_changes_font)
{
    g_autoptr(Paper) paper = load_script("B 12 72 100 1 Tides\n"
                                         "R 10 72 120 " FULL_LINE " keeper.\n"
                                         "B 12 72 150 2\nI 12 94 150 tidec\n"
                                         "R 10 72 170 " FULL_LINE " keeper.\n"
                                         "B 16 72 220 3 Metres\n");
    g_autofree char *anchors = anchors_of(paper);
    ck_assert_str_eq(anchors, "sec:1@1 sec:2@1");
}

TEST(prefers_few_sections_to_a_long_bold_list)
{
    g_autoptr(GString) script =
        g_string_new("B 12 72 60 1 Tides\nR 10 72 80 " FULL_LINE " keeper.\n"
                     "B 12 72 110 2 Clocks\nR 10 72 130 " FULL_LINE " keeper.\n");
    for (int item = 1; item <= 7; item++)
        g_string_append_printf(script, "B 10 72 %d %d Wind it\n", 140 + 20 * item, item);
    g_autoptr(Paper) paper = load_script(script->str);
    g_autofree char *anchors = anchors_of(paper);
    ck_assert_str_eq(anchors, "sec:1@1 sec:2@1");
}

TEST(reads_equation_numbers_on_the_left)
{
    g_autoptr(Paper) paper = load_script("R 10 72 100 " FULL_LINE " keeper:\n"
                                         "R 10 72 124 (1.1)\nR 10 260 124 x = y\n"
                                         "R 10 72 148 " FULL_LINE " keeper:\n"
                                         "R 10 72 172 (1.2)\nR 10 260 172 y = z\n");
    ck_assert_str_eq(text_at(paper, "eq:1.2"), "(1.2)    y = z");
}

TEST(keeps_headings_at_the_top_of_pages_and_drops_line_numbers)
{
    g_autoptr(GString) script = g_string_new(nullptr);
    for (int page = 1; page <= 3; page++) {
        for (int line = 1; line <= 25; line++)
            g_string_append_printf(script, "R 6 40 %d %d\n", 100 + 12 * line, 25 * page + line);
        g_string_append_printf(script, "B 12 72 80 %d\nB 12 94 80 Part %c\n", page, 'W' + page);
        for (int line = 1; line <= 25; line++)
            g_string_append_printf(script, "R 10 72 %d %c " FULL_LINE "\n", 100 + 12 * line,
                                   'a' + page);
        g_string_append(script, page < 3 ? "\f" : "");
    }
    g_autoptr(Paper) paper = load_script(script->str);
    g_autofree char *anchors = anchors_of(paper);
    ck_assert_str_eq(anchors, "sec:1@1 sec:2@2 sec:3@3");
    g_autofree char *text = text_of(paper);
    assert_lacks(text, "30");
}

#define KEY "<00112233445566778899aabbccddeeff00112233445566778899aabbccddeeff>"

TEST(says_why_a_pdf_cannot_be_read)
{
    write_file("source.tex", "\\section{Tides}\n");
    write_file("source.txt", "\\documentclass{article}\n");
    write_pdf("locked.pdf", article,
              "/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O" KEY "/U" KEY ">>");
    g_autofree char *pages = g_strnfill(PAPER_PAGE_LIMIT, '\f');
    write_pdf("long.pdf", pages, "");
    write_file("cut.pdf", "%PDF-1.4\n1 0 obj\n<<");
    write_file("page.pdf", "<html><body>Not found</body></html>");
    write_file("empty.pdf", "");
    write_file("huge.pdf", "%PDF-1.4\n");
    ck_assert_int_eq(truncate("huge.pdf", (PAPER_PDF_MEGABYTES << 20) + 1), 0);
    static const char *const causes[][2] = {
        {"source.tex", "not read"},          {"source.txt", "not read"},
        {"locked.pdf", "encrypted"},         {"cut.pdf", "damaged"},
        {"page.pdf", "not a PDF"},           {"empty.pdf", "empty"},
        {"huge.pdf", "limit of 200 MB"},     {"absent.pdf", "No such file"},
        {"long.pdf", "limit of 2000 pages"}, {".", "not a regular file"}};
    for (size_t i = 0; i < G_N_ELEMENTS(causes); i++) {
        g_autofree char *message = refusal_of(causes[i][0]);
        assert_contains(message, causes[i][1]);
    }
}

TEST(names_the_package_when_poppler_is_missing)
{
    write_pdf("paper.pdf", article, "");
    g_setenv("PATH", "/nonexistent", TRUE);
    g_autofree char *message = refusal_of("paper.pdf");
    assert_contains(message, "poppler-utils");
}

TEST(can_be_cancelled)
{
    write_pdf("paper.pdf", article, "");
    const Stop cancel = {.raised = true, .fd = -1};
    g_autoptr(GError) error = nullptr;
    ck_assert_ptr_null(paper_load("paper.pdf", &cancel, &error));
    ck_assert_int_eq(error->code, ERROR_CANCELLED);
}

TEST(takes_a_name_like_an_option_as_a_file)
{
    write_pdf("-v.pdf", article, "");
    g_autoptr(Paper) paper = load_paper("-v.pdf");
    ck_assert_int_eq(paper->pages, 3);
}

TEST(a_section_of_formulae_alone_is_a_section)
{
    g_autoptr(GString) script = g_string_new("B 14 72 90 1 Gauges\n");
    script_add_prose(script, 110, 6);
    for (int part = 1; part <= 5; part++) {
        const int top = 110 + 100 * part;
        g_string_append_printf(
            script,
            "B 12 72 %d 1.%d Tidal case\nR 10 72 %d Mean level of the tide\n"
            "I 10 238 %d x = a + b\nR 10 72 %d Range over each month\nI 10 238 %d y = a - b\n",
            top, part, top + 16, top + 36, top + 56, top + 76);
    }
    g_autoptr(Paper) paper = load_script(script->str);
    g_autofree char *anchors = anchors_of(paper);
    ck_assert_str_eq(anchors, "sec:1@1 sec:1.1@1 sec:1.2@1 sec:1.3@1 sec:1.4@1 sec:1.5@1");
}
