#include "support/arxiv_server.h"
#include "support/browser.h"
#include "support/records.h"

static Browser *open_review(void)
{
    write_records("in/one.json", "id=a | arxiv_id=0000.00001 | paper_version:=1 | verdict=ACCEPT");
    return browser_open("in", 120, 36);
}

/* The usual helpers wait until no work is left, and here a request never ends. */
static bool shows(const Grid *grid, const char *text)
{
    g_autoptr(GString) screen = g_string_new(nullptr);
    for (int i = 0; i < grid->width * grid->height; i++)
        g_string_append(screen, grid_cell(grid, i % grid->width, i / grid->width)->glyph.bytes);
    return strstr(screen->str, text);
}

TEST(the_paper_is_shown_while_its_title_is_still_awaited)
{
    g_autoptr(ArxivServer) server = arxiv_server_start();
    arxiv_server_answer(server, "/html/", 200, "", ARXIV_HTML_PAPER);
    arxiv_server_answer_raw(server, "/api/", nullptr);
    g_autoptr(Browser) browser = open_review();
    browser_keys(browser, "p");
    app_key(browser->app, 'F');
    for (;;) {
        while (app_work(browser->app) || app_paint(browser->app, &browser->grid))
            continue;
        if (shows(&browser->grid, "Fetched words."))
            break;
        g_async_queue_pop(browser->wakes);
    }
    assert_contains(browser_keys(browser, "Esc"), "Stopped fetching");
}

TEST(after_a_switch_to_html_that_is_what_is_fetched)
{
    need_program("pdftohtml");
    g_autoptr(ArxivServer) server = arxiv_server_start();
    arxiv_server_answer(server, "/html/", 200, "", ARXIV_HTML_PAPER);
    g_free(output_of("mkdir in && cp \"$SAMPLES\"/papers/0000.00001v1.pdf in"));
    g_autoptr(Browser) browser = open_review();
    assert_contains(browser_keys(browser, "p H"), "There is no HTML here yet");
    assert_contains(browser_keys(browser, "F"), "Fetched words.");
    g_autofree char *paths = arxiv_server_paths(server);
    assert_lacks(paths, "/pdf/");
}
