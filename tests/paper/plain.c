#include "pdf_writer.h"

#include "support/support.h"

TEST(reads_markdown)
{
    write_file("paper.md",
               "\xEF\xBB\xBF# Tides\r\n\r\n## Abstract\r\n\r\nWe read\r\na gauge.\r\n\r\n"
               "## 1 Method\n\nAs in\nTable 1, we wait.\n\n"
               "$$\nh = a + b \\tag{1}\n$$\n\n"
               "### 1.1 Clocks\n\n**Theorem 1.** It is **late**.\n\n"
               "```\n2 Not a heading\nFigure 9: not a caption\n```\n\n"
               "*Table 1: Levels.*\n\n| Day | Low |\n|---|---|\n\n"
               "![Figure 1: A gauge.](gauge.png)\n\n"
               "## References\n\n1. A book.\n2. Another.\n");
    g_autoptr(Paper) paper = load_paper("paper.md");
    g_autofree char *anchors = anchors_of(paper);
    ck_assert_str_eq(anchors, "abstract@1 sec:1@1 eq:1@1 sec:1.1@1 thm:1@1 tab:1@1 fig:1@1 "
                              "name:references@1 ref:1@1 ref:2@1");
    ck_assert_str_eq(text_at(paper, "eq:1"), "$h = a + b$    (1)");
    ck_assert_str_eq(text_at(paper, "thm:1"), "Theorem 1. It is late.");
    g_autofree char *text = text_of(paper);
    assert_contains(text, "P We read a gauge.\n");
    assert_contains(text, "L Day  Low\n");
}

TEST(reads_what_pdf_converters_write)
{
    write_file("paper.md",
               "# Tides\n\n## <span id=\"page-0-1\"></span>1 Clocks {#clocks}\n\n"
               "<span id=\"page-1-3\"></span>**Lemma 1.** By [\\[2\\]](#page-3-1), "
               "$a_i<b_i$ &amp; x<sup>2</sup> _hold_.\n\n"
               "**Old gauges** They drift.\n\n"
               "$$\\begin{align} a &= 1 \\tag {1} \\\\ b &= 2 \\tag{2} \\end{align}$$\n\n"
               "Table 1: Levels.\n\n<table><tr><td>Day</td><td>Low</td></tr>\n"
               "<tr><td>Monday</td><td>1</td></tr></table>\n\n"
               "## References\n\n- <a id=\"r\"></a>[1] A book.\n- [2] Another.\n");
    g_autoptr(Paper) paper = load_paper("paper.md");
    g_autofree char *anchors = anchors_of(paper);
    ck_assert_str_eq(anchors, "sec:1@1 lem:1@1 name:old-gauges@1 eq:1@1 eq:2@1 tab:1@1 "
                              "name:references@1 ref:1@1 ref:2@1");
    ck_assert_str_eq(text_at(paper, "sec:1"), "1 Clocks");
    ck_assert_str_eq(text_at(paper, "lem:1"), "Lemma 1. By [2], $a_i<b_i$ & x^2 hold.");
    ck_assert_str_eq(text_at(paper, "eq:2"), "$b  = 2$    (2)");
    g_autofree char *text = text_of(paper);
    assert_contains(text, "L Day     Low\nMonday  1\n");
}

TEST(reads_text_with_form_feeds_as_pages)
{
    write_file("paper.txt",
               "Tides\n\nAbstract\nWe read a gauge.\n\nI. INTRODUCTION\n\n"
               "The gauge is read twice a day, and every reading is written down as in\n"
               "Fig. 1. Then the keeper rests.\n\n"
               "    h = a + b      (1)\n\f"
               "II. METHOD\n\nA. Clocks\n\nFig. 1. A gauge.\n\nLemma 2. It is late.\n");
    g_autoptr(Paper) paper = load_paper("paper.txt");
    g_autofree char *anchors = anchors_of(paper);
    ck_assert_str_eq(anchors, "abstract@1 sec:1@1 eq:1@1 sec:2@2 sec:2.1@2 fig:1@2 lem:2@2");
    ck_assert_int_eq(paper->pages, 2);
}

TEST(refuses_other_encodings_and_too_many_lines)
{
    write_file("latin.txt", "caf\xE9\n");
    g_autofree char *encoding = refusal_of("latin.txt");
    assert_contains(encoding, "UTF-8");
    g_autoptr(GString) lines = g_string_new(nullptr);
    for (int i = 0; i <= PAPER_LINE_LIMIT; i++)
        g_string_append(lines, "a\n");
    write_file("long.txt", lines->str);
    g_autofree char *length = refusal_of("long.txt");
    assert_contains(length, "limit of 200000 lines");
}
