#include "support/browser.h"
#include "support/records.h"

#define NOTE(forum, who, rating)                                                                   \
    "id=" forum who " | forum=" forum                                                              \
    " | invitation=V/-/Official_Review | signatures.0=V/Reviewer_" who " | content.rating=" rating \
    " | content.review=On " forum "."

static void write_forums(void)
{
    write_records("notes.jsonl", NOTE("calm", "a", "6: weak accept"),
                  NOTE("calm", "b", "5: borderline"), NOTE("torn", "a", "8: accept"),
                  NOTE("torn", "b", "3: reject"), NOTE("torn", "c", "3: reject"));
}

static const int widths[] = {60, 80, 100, 120, 160, 200};

TEST_EACH(the_title_has_half_of_the_list, widths)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, widths[_i], 30);
    const int list = widths[_i] >= 160 ? browser_find(browser, "│").x : widths[_i];
    ck_assert_int_le(browser_find(browser, "Title").x, list / 2);
    assert_contains(browser->screen->str, "Verdict");
}

TEST(a_paper_shows_its_ratings_and_a_key_lists_its_reviews)
{
    write_forums();
    g_autoptr(Browser) browser = browser_open("notes.jsonl", 80, 24);
    assert_contains(browser->screen->str, "Ratings Mean Spread");
    assert_contains(browser->screen->str, "▸   calm  6 5      5.5      1");
    assert_contains(browser->screen->str, "  ≠ torn  8 3 3    4.7      5");
    assert_lacks(browser->screen->str, "Novelty");
    assert_contains(browser_keys(browser, "j b"), "5 of 5 reviews");
    assert_contains(browser->screen->str, "▸ ≠ torn  a             8 ● accept");
}

TEST(facets_are_those_that_the_reviews_have)
{
    write_forums();
    g_autoptr(Browser) browser = browser_open("notes.jsonl", 100, 40);
    assert_contains(browser_keys(browser, "f"), " spread ");
    assert_lacks(browser->screen->str, "novelty");
    assert_contains(browser_keys(browser, "q b f"), " rating ");
}

TEST(by_paper_a_rating_is_the_mean)
{
    write_forums();
    g_autofree char *rows =
        output_of("refdesk list --by paper -q 'rating:>5' --fields paper,rating,spread,reviews "
                  "notes.jsonl && "
                  "refdesk list -q 'rating:>5 is:disputed' --fields id notes.jsonl");
    ck_assert_str_eq(rows, "calm\t5.5\t1\t2\ntorna\n");
}

TEST(a_json_path_is_a_column_and_one_that_no_record_has_is_told)
{
    write_records("in.jsonl", "id=a | verdict=ACCEPT | extra.shelf=upper");
    g_autoptr(Browser) browser =
        browser_open_with("in.jsonl", 100, 24, "columns = paper,extra.shelf,extra.shlf,title\n");
    browser_wait_for(browser, "no record has the path \"extra.shlf\"");
    ck_assert_int_eq(browser_find(browser, "upper").x, browser_find(browser, "shelf").x);
}

TEST(what_has_come_since_the_last_visit_is_told_and_listed)
{
    write_records("in/old.jsonl",
                  "id=a | arxiv_id=2401.00001 | verdict=REJECT | created_at=2024-01-01",
                  "id=b | arxiv_id=2401.00002 | verdict=ACCEPT");
    browser_close(browser_open("in", 80, 24));
    write_records("in/new.jsonl",
                  "id=c | arxiv_id=2401.00001 | verdict=ACCEPT | created_at=2024-02-01",
                  "id=d | arxiv_id=2401.00003 | verdict=ACCEPT");
    g_autoptr(Browser) browser = browser_open("in", 80, 24);
    assert_contains(browser->screen->str, "1 new, 1 reviewed again since ");
    assert_contains(browser_keys(browser, "w"), "2 of 3 · 2 new");
    assert_lacks(browser->screen->str, "2401.00002");
    assert_contains(browser_keys(browser, "w"), "3 of 3");
}

TEST(the_query_comes_before_the_counts_and_a_zoomed_pane_names_its_paper)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    browser_type(browser, "+/verdict:conditional,accept confidence:>=low\nsn");
    assert_contains(browser->screen->str,
                    "verdict:conditional,accept confidence:>=low  sorted by -novelty");
    assert_lacks(browser->screen->str, "1 kept");
    assert_contains(browser_keys(browser, "1 z"), " refdesk  0000.00005  A small model");
}

TEST(a_paper_counts_the_comments_of_all_and_without_a_title_names_its_file)
{
    write_file("round1.txt", "Reviewer #1\n\nMajor comments\n\n1. Few runs are shown.\n\n"
                             "2. There is no code.\n\nReviewer #2\n\nMajor comments\n\n"
                             "1. The proof has a gap.\n");
    g_autofree char *counts = output_of("refdesk list --by paper --fields majors round1.txt");
    ck_assert_str_eq(counts, "3\n");
    g_autoptr(Browser) browser = browser_open("round1.txt", 100, 24);
    assert_contains(browser->screen->str, "3  round1.txt");
}
