#include "support/browser.h"
#include "support/records.h"

#define MAJOR "referee_report.major_comments."

static const char paper[] =
    "## 1 Gauges\n\nFloats in a stilling well follow the water, and a pen draws their height.\n\n"
    "$$a \\tag{1}$$\n\n$$b \\tag{2}$$\n\n$$c \\tag{3}$$\n\n"
    "Barnacles clog the inlet pipe, which delays the reading.\n\n"
    "## 2 Results\n\nTable 1: Surges by season.\n\n| Season | Rise |\n|---|---|\n| Winter | 22.9 "
    "|\n";

static Browser *open_review(void)
{
    write_file("papers/0000.00001v1.md", paper);
    write_records("review.jsonl",
                  "id=r | arxiv_id=0000.00001v1 | " MAJOR "0.comment=Table 7 gives 22.9% or 41.7%, "
                  "yet \"a pen draws their height\". | " MAJOR
                  "1.comment=Do barnacles delay it? | " MAJOR "2.section=Table 1 | " MAJOR
                  "2.comment=Eqs. (1)-(3) clash. Table 1 is thin. | "
                  "skeptic_critique.load_bearing_attack=Table 1 has one row.");
    return browser_open("review.jsonl", 120, 50);
}

TEST(a_card_shows_what_the_paper_has_and_lacks)
{
    g_autoptr(Browser) browser = open_review();
    const char *screen = browser_keys(browser, "2");
    assert_contains(screen,
                    "Table 7 ✗ gives 22.9% ✓ or 41.7% ○, yet \"a pen draws their height\" ✓.");
    assert_contains(screen, "✗ Table 7: not found in the paper");
    assert_contains(screen, "Major 2 of 3  likely: ¶");
    assert_contains(screen, "Other remarks on Table 1: skeptic");
}

TEST(enter_goes_to_the_best_target_and_braces_step_through_the_rest)
{
    g_autoptr(Browser) browser = open_review();
    browser_keys(browser, "2");
    assert_contains(browser_keys(browser, "Enter"), "▌Floats in a stilling well");
    assert_contains(browser_keys(browser, "}"), "Target 2 of 2");
    assert_contains(browser->screen->str, "▌Table 1: Surges");
    assert_contains(browser_keys(browser, "{"), "Target 1 of 2");
    assert_contains(browser_keys(browser, "]"), "▌Barnacles clog");
}

TEST(the_critique_is_answered_like_a_comment)
{
    g_autoptr(Browser) browser = open_review();
    assert_contains(browser_keys(browser, "2 ] ] ]"), "▌The skeptic's critique");
    assert_contains(browser_type(browser, "rIt has two now.\n"), "▌Reply: It has two now.");
}

static guint count_of(const char *text, const char *part)
{
    g_auto(GStrv) pieces = g_strsplit(text, part, -1);
    return g_strv_length(pieces) - 1;
}

TEST(places_lists_a_sentence_once_for_a_range_and_for_a_label)
{
    g_autoptr(Browser) browser = open_review();
    const char *screen = browser_keys(browser, "3");
    assert_contains(screen, "(1) to (3)  1 mention");
    ck_assert_uint_eq(count_of(screen, "clash"), 1);
    ck_assert_uint_eq(count_of(screen, "is thin"), 1);
    assert_contains(screen, "Table 7  1 mention  ✗ not found in the paper");
}

TEST(places_opens_with_the_spots_that_reviewers_share)
{
    write_file(
        "one/reviews.txt",
        "Reviewer 1\n\nWeaknesses:\n1. Table 1 has a single row.\n2. Do barnacles delay it?\n\n"
        "Reviewer 2\n\nWeaknesses:\n1. The units of Table 1 are missing.\n"
        "2. A clogged inlet pipe worries me.\n");
    g_autofree char *key = output_of("refdesk list --fields paper one/reviews.txt | tail -n 1");
    g_autofree char *path = g_strdup_printf("one/papers/%s.md", g_strstrip(key));
    write_file(path, paper);
    g_autoptr(Browser) browser = browser_open("one/reviews.txt", 120, 50);
    const char *screen = browser_keys(browser, "3");
    assert_contains(screen, "Several reviewers comment on “Barnacles clog the inlet pipe, which "
                            "delays…” (2, likely), Table 1 (2)");
}
