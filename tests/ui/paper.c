/* What the paper pane shows as text. */
#include "paper/pdf_writer.h"
#include "support/browser.h"

static Browser *open_paper(const char *comment, const char *paper, int width, int height)
{
    g_autofree char *record =
        g_strdup_printf("{\"arxiv_id\":\"0000.00009\",\"paper_version\":1,\"referee_report\":{"
                        "\"major_comments\":[{\"comment\":\"%s\"}]}}",
                        comment);
    write_file("r.json", record);
    write_file("papers/0000.00009v1.md", paper);
    return browser_open("r.json", width, height);
}

static char *two_equations_far_apart(void)
{
    GString *paper =
        g_string_new("# Title\n\n## 1 Model\n\n$$\nq = \\frac{top}{low} \\tag{1}\n$$\n");
    for (int i = 0; i < 60; i++)
        g_string_append(paper, "\nSome words stand between.\n");
    g_string_append(paper, "\n$$\nq = 77 \\tag{2}\n$$\n\nThis differs from Eq. (1) above.\n");
    return g_string_free(paper, FALSE);
}

TEST(a_fraction_is_stacked)
{
    g_autofree char *paper = two_equations_far_apart();
    g_autoptr(Browser) browser = open_paper("See Eq. (1).", paper, 120, 30);
    browser_keys(browser, "2 Enter");
    ck_assert_int_eq(browser_find(browser, "top").y + 2, browser_find(browser, "low ").y);
}

TEST(a_pinned_place_stays_in_sight_above_another)
{
    g_autofree char *paper = two_equations_far_apart();
    g_autoptr(Browser) browser = open_paper("Eq. (1) contradicts Eq. (2).", paper, 80, 24);
    browser_keys(browser, "2 | BackTab l");
    ck_assert_int_lt(browser_find(browser, "top").y, browser_find(browser, "q = 77").y);
    assert_contains(browser->screen->str, "pinned");
    browser_keys(browser, "|");
    assert_lacks(browser->screen->str, "top");
}

TEST(a_paper_that_changes_is_read_again)
{
    g_autoptr(Browser) browser = open_paper("See Section 1.", "## 1 One\n\nOld words.\n", 120, 30);
    browser_keys(browser, "2 Enter");
    assert_contains(browser->screen->str, "Old words");
    write_file("papers/0000.00009v1.md", "# Title\n\n## 1 One\n\nThe new words.\n");
    browser_keys(browser, "j");
    assert_contains(browser->screen->str, "The new words");
}

TEST(the_papers_own_references_are_links_and_backspace_returns)
{
    g_autofree char *paper = two_equations_far_apart();
    g_autoptr(Browser) browser = open_paper("See Eq. (2).", paper, 120, 30);
    g_autofree char *before = g_strdup(browser_keys(browser, "2 Enter l"));
    assert_lacks(before, "top");
    browser_keys(browser, "Enter");
    assert_contains(browser->screen->str, "top");
    browser_keys(browser, "Backspace");
    ck_assert_str_eq(browser->screen->str, before);
}

static const char burrows[] =
    "# Title\n\n## 1 Method\n\nWe dug trenches along the river and counted every vole burrow twice "
    "before the flood came.\n\nOwls were tracked by radio at night, and their pellets were weighed "
    "each morning by two observers.\n\n## 2 Results\n\nNumbers rose in spring.\n";

TEST(a_quotation_is_highlighted_and_copied)
{
    g_autoptr(Browser) browser =
        open_paper("It says \\\"counted every vole burrow twice\\\". Why?", burrows, 200, 30);
    browser_keys(browser, "2 Enter z");
    ck_assert_int_eq(browser_style_of(browser, "counted every"), STYLE_HIT);
    ck_assert_int_eq(browser_style_of(browser, "along the river"), STYLE_PLAIN);
    browser_keys(browser, "y");
    ck_assert_str_eq(browser->copied->str, "counted every vole burrow twice");
}

TEST(a_guess_is_labelled_in_the_pane_and_in_its_margin)
{
    g_autoptr(Browser) browser = open_paper(
        "How were the owls tracked by radio, and who weighed the pellets?", burrows, 120, 30);
    browser_keys(browser, "2 Enter");
    assert_contains(browser->screen->str, "A guess");
    assert_contains(browser->screen->str, "○1  ▌Owls");
    assert_contains(browser->screen->str, "M1?");
    browser_keys(browser, "Enter");
    assert_contains(browser->screen->str, "This passage: 1 mention");
}

TEST(one_key_leads_from_the_margin_to_each_comment_that_cites_the_place)
{
    g_autoptr(Browser) browser = open_paper(
        "See Section 2.\"},{\"comment\":\"See Section 1.\"},{\"comment\":\"Section 2 again.",
        burrows, 120, 30);
    browser_keys(browser, "2 Enter");
    ck_assert_int_eq(browser_find(browser, "M1 ").y + 1, browser_find(browser, "M3 ").y);
    static const char *const turns[] = {"▌Major 1", "▌Major 3", "▌Major 1"};
    for (size_t i = 0; i < G_N_ELEMENTS(turns); i++) {
        browser_keys(browser, "B");
        assert_contains(browser->screen->str, turns[i]);
    }
}

TEST(printed_line_numbers_stand_in_the_margin_beside_its_marks)
{
    g_autoptr(GString) script = g_string_new(nullptr);
    for (int line = 1; line <= 40; line++)
        g_string_append_printf(
            script,
            "R 7 40 %d %d\nR 10 90 %d word%d and more words that fill this line of "
            "the page right up to its end\n",
            80 + 12 * line, line, 80 + 12 * line, line);
    write_file("papers/.keep", "");
    write_pdf("papers/0000.00009v1.pdf", script->str, "");
    g_autoptr(Browser) browser = open_paper("See line 17.", "", 200, 60);
    browser_keys(browser, "2 Enter");
    ck_assert_int_eq(browser_find(browser, "  17▌").y, browser_find(browser, "word17").y);
    ck_assert_int_eq(browser_style_of(browser, "word17"), STYLE_HIT);
    ck_assert_int_eq(browser_style_of(browser, "word18"), STYLE_PLAIN);
    assert_contains(browser->screen->str, "●1     1▌word1 ");
}

TEST(a_pdfs_equation_is_rebuilt_or_else_a_gap_and_never_flat)
{
    need_program("pdftocairo");
    g_autoptr(Browser) browser = browser_open(SAMPLES, 120, 36);
    browser_keys(browser, "2 ] ] ] l Enter y");
    assert_contains(browser->copied->str, "$");
    assert_contains(browser->screen->str, "(1)");
    g_setenv("PATH", "/nowhere", TRUE);
    browser_keys(browser, "J K");
    assert_contains(browser->screen->str, "▒▒ is not rebuilt: o opens the page");
}
