#include "pdf_writer.h"

#include "support/support.h"

static const char page[] =
    "<!DOCTYPE html><html><head><title>Tab</title><script>var x;</script></head><body>"
    "<nav><h2>2 Menu</h2></nav><div id=\"watermark-tr\">arXiv:0000.00001v3 [cs.DS] 1 Jan</div>"
    "<article class='ltx_document'><h1 class='ltx_title ltx_title_document'>Tides</h1>"
    "<div class='ltx_abstract'><h6 class='ltx_title ltx_title_abstract'>Abstract</h6>"
    "<p>We read\n a gauge.</p></div>"
    "<section id='S9'><h3 class='ltx_title ltx_title_subsection'>"
    "<span class='ltx_tag'>II-B </span>Clocks</h3>"
    "<h4 class='ltx_title ltx_title_paragraph'>In brief</h4>"
    "<div class='ltx_theorem'><h6 class='ltx_title ltx_title_theorem'><span class='ltx_tag'>"
    "Theorem <a class='ltx_ref'>1</a></span>.</h6><p>Quoted early.</p></div>"
    "<p>Let <math alttext='\\tau%\n_1'><mi>τ</mi></math> be small"
    "<span class='ltx_note ltx_role_footnote'><sup class='ltx_note_mark'>1</sup>"
    "<span class='ltx_note_content'><sup class='ltx_note_mark'>1</sup>But not nil.</span></span>"
    " &#27;[2J.</p>"
    "<table class='ltx_equationgroup'><tr><td><math alttext='a'></math></td><td rowspan='2'>"
    "<span class='ltx_tag'>(4)</span></td></tr><tr><td><math alttext='=b'></math></td></tr>"
    "<tr><td><math alttext='c'></math></td><td><span class='ltx_tag'>(5a)</span></td></tr></table>"
    "<div class='ltx_theorem'><h6 class='ltx_title ltx_title_theorem'><span class='ltx_tag'>"
    "Theorem 1</span>.</h6><div><p>Stated here.</p></div></div>"
    "<ol><li><span class='ltx_tag'>(3)</span><div><p>An item.</p></div></li></ol>"
    "<figure><figcaption><span class='ltx_tag'>Table I: </span>Levels</figcaption>"
    "<table><tr><td>Day</td><td>Low</td></tr><tr><td>Monday</td><td>1</td></tr></table></figure>"
    "<ul><li class='ltx_bibitem'><span class='ltx_tag'>[7]</span> A book.</li></ul>"
    "</section></article><footer>Report an issue</footer></body></html>";

TEST(reads_arxiv_html)
{
    write_file("paper.html", page);
    g_autoptr(Paper) paper = load_paper("paper.html");
    g_autofree char *anchors = anchors_of(paper);
    ck_assert_str_eq(anchors, "abstract@1 sec:2.2@1 name:in-brief@1 fn:1@1 eq:4@1 eq:5a@1 thm:1@1 "
                              "tab:1@1 ref:7@1");
    ck_assert_int_eq(paper->version, 3);
    ck_assert_int_eq(paper->pages, 0);
    ck_assert_str_eq(text_at(paper, "thm:1"), "Theorem 1. Stated here.");
    ck_assert_str_eq(text_at(paper, "eq:4"), "$a$\n$=b$    (4)");
    ck_assert_str_eq(text_at(paper, "eq:5"), "$c$    (5a)");
    g_autofree char *text = text_of(paper);
    assert_contains(text, "P Let $\\tau_1$ be small^1");
    assert_contains(text, "P ^1 But not nil.\n");
    assert_contains(text, "P (3) An item.\n");
    assert_contains(text, "L Day     Low\nMonday  1\n");
    static const char *const furniture[] = {"var x", "Menu", "Report", "\033"};
    for (size_t i = 0; i < G_N_ELEMENTS(furniture); i++)
        assert_lacks(text, furniture[i]);
}

TEST(reads_other_html_by_its_elements)
{
    write_file("paper.html", "<h2>1. Tides</h2><p>Text.<h2>A new clock</h2>"
                             "<figure><figcaption>Figure 2. A clock.</figcaption></figure>");
    g_autoptr(Paper) paper = load_paper("paper.html");
    g_autofree char *anchors = anchors_of(paper);
    ck_assert_str_eq(anchors, "sec:1@1 name:a-new-clock@1 fig:2@1");
}

TEST(pairs_each_caption_with_its_own_table)
{
    write_file("paper.html",
               "<figure><div><table><tr><td>Low</td><td><b>1.5</b> m</td></tr></table>"
               "<figcaption>Table 1: Spring.</figcaption></div>"
               "<div><table><tr><td>High</td><td><math alttext='\\alpha'></math></td></tr></table>"
               "<figcaption>Table 2: Neap.</figcaption></div></figure><p>After."
               "<table><caption>Table 3. Ebb.</caption><tr><td>Mean</td></tr></table><p>End.");
    g_autoptr(Paper) paper = load_paper("paper.html");
    static const char *const wholes[] = {"Table 1: Spring.\nLow  1.5 m", "Table 2: Neap.\nHigh  α",
                                         "Table 3. Ebb.\nMean"};
    ck_assert_uint_eq(paper->floats->len, G_N_ELEMENTS(wholes));
    for (guint i = 0; i < paper->floats->len; i++) {
        g_autofree char *whole =
            paper_whole_text(paper, g_array_index(paper->floats, PaperFloat, i).caption);
        ck_assert_str_eq(whole, wholes[i]);
    }
    const TextRange bold = g_array_index(paper_block(paper, 1)->bold, TextRange, 0);
    ck_assert(bold.start == strlen("Low  ") && bold.end == strlen("Low  1.5"));
}

static const char *const stubs[] = {
    "<div class='ltx_para'><p>See pages 1-last of <a>tides.pdf</a></p></div>",
    "<h1 class='ltx_title_document'>Tides</h1><div class='ltx_abstract'>"
    "<h6 class='ltx_title_abstract'>Abstract</h6><p>We read a gauge.</p></div>",
    "<section class='ltx_section'><h2>1 Tides</h2></section><p><span class='ltx_ERROR'>Conversion "
    "to "
    "HTML had a Fatal error and exited abruptly.</span></p>",
};

TEST_EACH(refuses_a_page_that_stands_in_for_a_paper, stubs)
{
    g_autofree char *stub =
        g_strdup_printf("<article class='ltx_document'>%s</article>", stubs[_i]);
    write_file("paper.html", stub);
    g_autofree char *refusal = refusal_of("paper.html");
    assert_contains(refusal, "use the PDF");
}

TEST(survives_deep_nesting)
{
    g_autoptr(GString) deep = g_string_new("<p>Top.</p>");
    for (int i = 0; i < 20000; i++)
        g_string_append(deep, "<div>");
    write_file("paper.html", deep->str);
    g_autoptr(Paper) paper = load_paper("paper.html");
    g_autofree char *text = text_of(paper);
    ck_assert_str_eq(text, "P Top.\n");
}
