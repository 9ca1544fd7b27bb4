#include "support/browser.h"

TEST(the_digest_of_this_week_takes_four_keys_or_three_to_copy)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    browser_keys(browser, "+ - +");
    const char *menu = browser_keys(browser, "e");
    assert_contains(menu, "kept this week");
    assert_contains(menu, "this one");
    assert_contains(browser_keys(browser, "w d Enter"), "to digest.md");
    g_autofree char *digest = read_file("digest.md");
    assert_contains(digest, "2 papers: 2 kept.");
    assert_contains(browser_keys(browser, "e w y"), "to the clipboard");
    ck_assert_str_eq(browser->copied->str, digest);
}

TEST(a_letter_answers_the_open_paper_and_tells_what_is_unanswered)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    assert_contains(browser_keys(browser, "e L Enter"),
                    "Wrote response.tex; arXiv:0000.00001v1: unanswered: Major 1");
    g_autofree char *letter = read_file("response.tex");
    assert_lacks(letter, "0000.00002");
}
