#include "support/arxiv_server.h"
#include "support/browser.h"

static Browser *open_without_papers(int width, int height)
{
    g_free(output_of("mkdir bare && cp \"$SAMPLES\"/*.json bare"));
    return browser_open("bare", width, height);
}

TEST(a_place_leads_to_its_passages_and_backspace_retraces)
{
    g_autoptr(Browser) browser = open_without_papers(120, 40);
    g_autofree char *at_comment = g_strdup(browser_keys(browser, "U 2 l"));
    g_autofree char *at_passages = g_strdup(browser_keys(browser, "Enter"));
    assert_contains(at_passages, "Eq. (3): ");
    assert_contains(at_passages, "No paper file. F fetches it");
    assert_contains(at_passages, "Major 1: ");
    assert_contains(browser_click(browser, "Skeptic, attack"), "[1 Overview]");
    browser_keys(browser, "Backspace");
    assert_contains(browser->screen->str, "[2 Comments");
    ck_assert_str_eq(browser_keys(browser, "Backspace"), at_comment);
}

TEST(the_places_tab_nests_subsections_and_keeps_labels_without_a_place)
{
    g_autoptr(Browser) browser = open_without_papers(100, 200);
    assert_contains(browser_keys(browser, "3"), "Minor 4: General");
    const Rect section = browser_find(browser, "Section 2 ");
    const Rect subsection = browser_find(browser, "§2.1 ");
    ck_assert_int_gt(subsection.y, section.y);
    ck_assert_int_gt(subsection.x, section.x);
    assert_contains(browser_click(browser, "Minor 4"), "▌Minor 4 of 4");
}

TEST(the_paper_opens_at_the_place_and_follows_the_comments)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 120, 36);
    const char *screen = browser_keys(browser, "2 Enter");
    assert_contains(screen, "▌2.2");
    assert_contains(screen, "p. 1 of");
    ck_assert_int_gt(browser_find(browser, "▌2.2").x, browser_find(browser, "Major 1 of 3").x + 30);
    assert_contains(browser_keys(browser, "]"), "▌Table 1");
    assert_contains(browser_keys(browser, "Enter"), "Major 2: ");
    assert_contains(browser_keys(browser, "Backspace ["), "▌2.2");
}

TEST(a_narrow_screen_has_the_paper_below)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 60, 30);
    browser_keys(browser, "2 Enter");
    ck_assert_int_gt(browser_find(browser, "▌2.2").y, browser_find(browser, "Major 1 of 3").y + 5);
}

TEST(an_absent_subsection_offers_its_section)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 150, 36);
    const char *screen = browser_keys(browser, "2 ] ] ] ] ] Enter");
    assert_contains(screen, "Section 3.3 is not in this paper. This is the enclosing section.");
    assert_contains(screen, "▌3");
}

TEST(another_version_of_the_paper_is_pointed_out)
{
    write_file("bare/papers/0000.00003v2.md", "# Title\n\n## 3 Results\n\nWords.\n");
    g_free(output_of("cp \"$SAMPLES\"/0000.00003v1.json bare"));
    g_autoptr(Browser) browser = browser_open("bare", 150, 36);
    assert_contains(browser_keys(browser, "p"), "This file is v2 and the review is of v1");
}

TEST(a_corrupt_pdf_leaves_the_review_readable)
{
    write_file("bare/papers/0000.00001v1.pdf", "%PDF-1.4\nbroken");
    g_free(output_of("cp \"$SAMPLES\"/0000.00001v1.json bare"));
    g_autoptr(Browser) browser = browser_open("bare", 150, 36);
    const char *screen = browser_keys(browser, "2 Enter");
    assert_contains(screen, "0000.00001v1.pdf");
    assert_contains(screen, "Major 1: ");
}

TEST(a_wide_table_gets_room_or_else_pans)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    assert_contains(browser_keys(browser, "2 ] Enter"), "Half-Life  Threshold");
    assert_contains(browser_resize(browser, 40, 24), "> more of the table");
    assert_lacks(browser->screen->str, "Threshold");
    browser_keys(browser, ">");
    ck_assert_int_eq(browser_find(browser, "Threshold").y, browser_find(browser, "LFU  Half").y);
    assert_contains(browser_keys(browser, "<"), "Photos");
    assert_contains(browser_type(browser, "/0.80\n"), "0.80");
}

TEST(the_outline_leads_into_the_paper)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 120, 36);
    assert_contains(browser_keys(browser, "O"), "Outline");
    assert_contains(browser_click(browser, "5  Conclusion"), "▌5");
}

TEST(the_outline_tells_headings_of_the_same_words_apart)
{
    write_file("r.json", "{\"arxiv_id\":\"0000.00009\",\"referee_report\":{\"major_comments\":[{"
                         "\"section\":\"§2.7\",\"comment\":\"Absent.\"}]}}");
    write_file("papers/0000.00009.md", "# Title\n\n## 1 One\n\n### Setup\n\nEarly words.\n\n## 2 "
                                       "Two\n\n### Setup\n\nLate words.\n");
    g_autoptr(Browser) browser = browser_open("r.json", 120, 40);
    browser_keys(browser, "O G Enter");
    ck_assert_int_eq(browser_find(browser, "▌Setup").y + 2, browser_find(browser, "Late words").y);
    assert_contains(browser_keys(browser, "q 2 Enter Enter"), "§2.7: 1 mention");
}

TEST(the_viewer_gets_the_file_and_the_page)
{
    g_autoptr(Browser) browser = browser_open_with(SAMPLES, 120, 36, "viewer = !view --at=%p %f");
    g_autofree char *page =
        output_of("refdesk locate \"$SAMPLES\"/papers/*.pdf 'Table 1' | cut -f2");
    g_autofree char *path = g_canonicalize_filename(SAMPLES "/papers/0000.00001v1.pdf", nullptr);
    g_autofree char *expected = g_strdup_printf("view|--at=%s|%s", g_strchomp(page), path);
    browser_keys(browser, "2 ] o");
    ck_assert_str_eq(browser->ran->str, expected);
    assert_contains(browser->screen->str, "▌Major 2 of 3");
}

TEST(the_desktops_own_viewer_is_told_the_page)
{
    write_file("bin/xdg-mime", "#!/bin/sh\necho org.pwmt.zathura.desktop\n");
    write_file("bin/zathura", "");
    g_autofree char *path = output_of("chmod +x bin/* && printf %%s \"$PWD/bin:$PATH\"");
    g_setenv("PATH", path, TRUE);
    g_autoptr(Browser) browser = browser_open(SAMPLES, 120, 36);
    browser_keys(browser, "2 ] o");
    assert_contains(browser->ran->str, "zathura|--page=2|/");
}

TEST(without_a_pdf_the_arxiv_page_opens)
{
    g_setenv("BROWSER", "web", TRUE);
    g_autoptr(Browser) browser = open_without_papers(80, 24);
    browser_keys(browser, "o");
    ck_assert(g_str_has_prefix(browser->ran->str, "web|"));
    ck_assert(g_str_has_suffix(browser->ran->str, "/abs/0000.00001v1"));
}

TEST(fetching_brings_the_paper_and_its_title)
{
    g_autoptr(ArxivServer) server = arxiv_server_start();
    arxiv_server_answer(server, "/html/0000.00001v1", 200, "", ARXIV_HTML_PAPER);
    g_autoptr(Browser) browser = open_without_papers(120, 36);
    browser_keys(browser, "p");
    g_autofree char *unasked = arxiv_server_paths(server);
    ck_assert_str_eq(unasked, "");
    const char *screen = browser_keys(browser, "F");
    assert_contains(screen, "Fetched words.");
    assert_contains(screen, "Title of 0000.00001");
    assert_contains(browser_keys(browser, "J F"), "404");
}

TEST(escape_stops_a_download)
{
    g_autoptr(ArxivServer) server = arxiv_server_start();
    arxiv_server_answer_raw(server, "/", nullptr);
    g_autoptr(Browser) browser = open_without_papers(120, 36);
    app_key(browser->app, 'F');
    assert_contains(browser_keys(browser, "Esc"), "Stopped fetching 0000.00001");
}
