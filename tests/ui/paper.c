/* What the paper pane shows as text. */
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
