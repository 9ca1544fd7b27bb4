#include "refdesk/desk/papers.h"
#include "support/browser.h"
#include "support/desks.h"
#include "support/records.h"

static void assert_paper(Desk *desk, const char *id, const char *expected)
{
    int version = 0;
    g_autofree char *path = desk_paper_path(desk, desk_find(desk, id), &version);
    g_autofree char *name = path ? g_path_get_basename(path) : nullptr;
    ck_assert_pstr_eq(name, expected);
}

TEST(a_paper_without_an_arxiv_id_is_found_by_its_key)
{
    write_records("in/all.jsonl", "id=one | verdict=ACCEPT", "id=two | verdict=ACCEPT",
                  "id=three | verdict=ACCEPT");
    write_file("in/papers/one.md", "# One");
    write_file("in/two.pdf", "%PDF");
    write_file("in/three.txt", "Notes on the third.");
    g_autoptr(Desk) desk = desk_open_whole("in/all.jsonl");
    assert_paper(desk, "one", "one.md");
    assert_paper(desk, "two", "two.pdf");
    assert_paper(desk, "three", nullptr);
}

TEST(the_only_pdf_beside_the_reviews_of_one_paper_is_that_paper)
{
    write_records("in/review.json", "id=one | verdict=ACCEPT");
    write_file("in/submission.pdf", "%PDF");
    g_autoptr(Desk) desk = desk_open_whole("in/review.json");
    assert_paper(desk, "one", "submission.pdf");
    write_file("in/supplement.pdf", "%PDF");
    assert_paper(desk, "one", nullptr);
}

TEST(a_pdf_of_another_name_is_not_taken_for_an_arxiv_paper)
{
    write_records("in/review.json", "id=one | arxiv_id=2401.00001 | verdict=ACCEPT");
    write_file("in/invoice.pdf", "%PDF");
    g_autoptr(Desk) desk = desk_open_whole("in/review.json");
    assert_paper(desk, "one", nullptr);
}

TEST(a_given_paper_is_refused_for_the_reviews_of_several)
{
    g_auto(Run) result = run("refdesk list --paper \"$SAMPLES/README\" \"$SAMPLES\"");
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, "these are of several");
}

TEST(a_file_chosen_in_the_browser_is_remembered_and_can_be_forgotten)
{
    write_records("in/review.json", "id=one | verdict=ACCEPT | lead=See Section 1.");
    write_file("else where/draft.md", "# Title\n\n## 1 Start\n\nThe chosen words.\n");
    g_autoptr(Browser) browser = browser_open("in/review.json", 100, 30);
    browser_keys(browser, "L");
    browser_type(browser, "absent.pdf");
    assert_contains(browser_keys(browser, "Enter"), "absent.pdf is not a file");
    browser_keys(browser, "^U e l Tab Tab");
    assert_contains(browser_keys(browser, "Enter"), "The chosen words.");
    g_free(output_of("mv in moved"));
    g_autoptr(Desk) desk = desk_open_whole("moved/review.json");
    assert_paper(desk, "one", "draft.md");
    ck_assert(desk_choose_paper(desk, desk_find(desk, "one"), nullptr, nullptr));
    assert_paper(desk, "one", nullptr);
}

TEST(a_key_switches_between_pdf_and_html_at_the_same_place)
{
    g_free(output_of("mkdir -p in/papers && cp \"$SAMPLES\"/0000.00001v1.json in && "
                     "cp \"$SAMPLES\"/papers/0000.00001v1.pdf in/papers"));
    g_autoptr(Browser) browser = browser_open("in", 120, 36);
    assert_contains(browser_keys(browser, "2 Enter H"), "There is no HTML here yet. F fetches it.");
    GString *html = g_string_new("<html><body><h1>Title</h1>");
    for (int section = 1; section <= 3; section++) {
        g_string_append_printf(html, "<h2>%d Part</h2>", section);
        for (int i = 0; i < 120; i++)
            g_string_append_printf(
                html, i % 40 ? "<p>Words of part %d.%d in the markup.</p>" : "<h3>%d.%d Piece</h3>",
                section, i / 40 + 1);
    }
    g_autofree char *text = g_string_free(html, FALSE);
    write_file("in/papers/0000.00001v1.html", text);
    assert_contains(browser_keys(browser, "H"), "Words of part 2.2 in the markup.");
    assert_contains(browser_keys(browser, "H"), "This is the PDF.");
}

TEST(a_paper_that_changes_is_read_again)
{
    write_records("in/review.json", "id=one | verdict=ACCEPT");
    write_file("in/papers/one.md", "# Title\n\nThe first draft.\n");
    g_autoptr(Browser) browser = browser_open("in/review.json", 100, 30);
    assert_contains(browser_keys(browser, "p"), "The first draft.");
    write_file("in/papers/one.md", "# Title\n\nThe second draft.\n");
    assert_contains(browser_keys(browser, "j"), "The second draft.");
}
