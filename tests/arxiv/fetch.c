#include "refdesk/arxiv/fetch.h"

#include "refdesk/arxiv/catalog.h"
#include "support/arxiv_server.h"
#include "support/support.h"

#define PDF ARXIV_PDF_PAPER
#define TITLE_REQUEST "/api/query?id_list=2412.05710&max_results=1\n"
#define ERROR_FEED(words)                                                                          \
    "<feed xmlns='http://www.w3.org/2005/Atom'><entry><id>http://arxiv.org/api/errors#x</id>"      \
    "<title>Error</title><summary>" words "</summary></entry></feed>"

static const ArxivId papers[] = {{"2412.05710", 2}, {"hep-th/9901001", 1}, {"1234.12345", 0}};

static void log_outcome(const ArxivId *id, const char *path, const GError *failure, void *log)
{
    g_string_append_printf(log, "%s: %s\n", id ? id->text : "-", path ? path : failure->message);
}

/* A line for each outcome, then "complete" where nothing is missing. */
static char *fetch_unless(const ArxivId *ids, size_t count, const Stop *stop)
{
    GString *log = g_string_new(nullptr);
    const FetchRequest request = {.folder = "new",
                                  .shelves = (const char *const[]){"shelf", nullptr},
                                  .stop = stop,
                                  .outcome = log_outcome,
                                  .data = log};
    if (fetch_papers(&request, ids, count))
        g_string_append(log, "complete");
    return g_string_free(log, FALSE);
}

static char *fetch(size_t count)
{
    return fetch_unless(papers, count, nullptr);
}

static void assert_paths(ArxivServer *server, const char *expected)
{
    g_autofree char *paths = arxiv_server_paths(server);
    ck_assert_str_eq(paths, expected);
}

TEST(takes_the_pdf_else_html_and_asks_again_only_for_a_missing_pdf)
{
    g_autoptr(ArxivServer) server = arxiv_server_start();
    arxiv_server_answer(server, "/html/2412.05710v2", 200, "", ARXIV_HTML_PAPER);
    arxiv_server_answer(server, "/pdf/hep-th/9901001v1", 200, "", PDF);
    for (int run = 0; run < 2; run++) {
        g_autofree char *log = fetch(2);
        ck_assert_str_eq(log, "2412.05710: new/2412.05710v2.html\n"
                              "hep-th/9901001: new/hep-th_9901001v1.pdf\ncomplete");
    }
    assert_paths(server, "/pdf/2412.05710v2\n/html/2412.05710v2\n/pdf/hep-th/9901001v1\n"
                         "/api/query?id_list=2412.05710,hep-th/9901001&max_results=2\n"
                         "/pdf/2412.05710v2\n");
    g_autofree char *saved = read_file("new/hep-th_9901001v1.pdf");
    ck_assert_str_eq(saved, PDF);
    g_autofree char *request = arxiv_server_last_request(server);
    assert_contains(request, "User-Agent: refdesk/");
    g_autoptr(Catalog) catalog = catalog_open();
    const CatalogEntry *entry = catalog_find(catalog, "hep-th/9901001");
    ck_assert_str_eq(entry->title, "Title of hep-th/9901001");
    ck_assert_str_eq(entry->authors, "First Author; Second Author");
    ck_assert_str_eq(entry->categories, "cs.LG; cs.AI");
}

TEST(only_the_reviewed_version_on_a_shelf_is_enough)
{
    g_autoptr(ArxivServer) server = arxiv_server_start();
    arxiv_server_answer(server, "/html/", 200, "", ARXIV_HTML_PAPER);
    write_file("shelf/2412.05710v1.pdf", PDF);
    write_file("shelf/hep-th_9901001v1.pdf", PDF);
    g_autofree char *log = fetch(2);
    ck_assert_str_eq(log, "2412.05710: new/2412.05710v2.html\n"
                          "hep-th/9901001: shelf/hep-th_9901001v1.pdf\ncomplete");
}

TEST(titles_come_a_hundred_to_a_request)
{
    g_autoptr(ArxivServer) server = arxiv_server_start();
    ArxivId ids[150] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++) {
        g_snprintf(ids[i].text, sizeof ids[i].text, "2501.%05zu", i);
        g_autofree char *path = g_strdup_printf("shelf/%s.pdf", ids[i].text);
        write_file(path, "text");
    }
    g_autofree char *log = fetch_unless(ids, G_N_ELEMENTS(ids), nullptr);
    assert_contains(log, "complete");
    g_autofree char *paths = arxiv_server_paths(server);
    assert_contains(paths, ",2501.00099&max_results=100\n/api/query?id_list=2501.00100,");
    ck_assert(g_str_has_suffix(paths, ",2501.00149&max_results=50\n"));
}

static const struct {
    const char *reply;
    const char *cause;
} bad_replies[] = {
    {"HTTP/1.1 404 No\r\n\r\n", "not found on arXiv"},
    {"HTTP/1.1 404 No\r\n\r\n<p>This paper has been Withdrawn.</p>", "withdrawn"},
    {"HTTP/1.1 406 No\r\n\r\n", "limiting requests"},
    {"HTTP/1.1 407 No\r\n\r\n", "the proxy"},
    {"HTTP/1.1 500 No\r\n\r\n", "status 500"},
    {"HTTP/1.1 403 No\r\n\r\n", "denies access"},
    {"HTTP/1.1 200 OK\r\n\r\n<html>Something went wrong</html>", "not the paper"},
    {"HTTP/1.1 200 OK\r\nContent-Length: 5000\r\n\r\n%PDF-1.5 ltx_", "was cut"},
    {"HTTP/1.1 200 OK\r\n\r\n%PDF-1.5 ltx_", "was cut"},
    {"", "was cut"},
    {"HTTP/1.1 200 OK\r\nContent-Length: 9000000000\r\n\r\n%PDF-", "limit of 100 MB"},
    {"HTTP/1.1 302 Moved\r\nLocation: /pdf/again\r\n\r\n", "redirects lead nowhere"},
    {"HTTP/1.1 302 Moved\r\nLocation: file:///nonexistent\r\n\r\n", "Protocol \"file\""},
    {"HTTP/1.1 200 OK\r\n\r\nRate exceeded.", "limiting requests"},
    {"HTTP/1.1 429 Slow\r\nRetry-After: 3600\r\n\r\n", "try again in 60 minutes"},
    {"HTTP/1.1 503 Busy\r\nRetry-After: Fri, 01 Jan 2100 00:00:00 GMT\r\n\r\n", "try again in"},
};

TEST_EACH(a_bad_reply_names_its_cause_and_leaves_no_file, bad_replies)
{
    g_autoptr(ArxivServer) server = arxiv_server_start();
    arxiv_server_answer_raw(server, "/html/", bad_replies[_i].reply);
    arxiv_server_answer_raw(server, "/pdf/", bad_replies[_i].reply);
    g_autofree char *log = fetch(1);
    assert_contains(log, bad_replies[_i].cause);
    assert_lacks(log, "complete");
    ck_assert(!g_file_test("new", G_FILE_TEST_EXISTS));
}

static const char *const stubs[] = {
    ARXIV_HTML("<p class=\"ltx_p\">See pages 1-last of paper.pdf</p>"),
    ARXIV_HTML("<div class=\"ltx_abstract\"><p class=\"ltx_p\">We study kettles.</p></div>"),
    ARXIV_HTML("<div class=\"ltx_ERROR\">Conversion to HTML had a Fatal error</div>"),
};

TEST_EACH(a_stub_is_never_kept_and_hides_no_later_pdf, stubs)
{
    g_autoptr(ArxivServer) server = arxiv_server_start();
    arxiv_server_answer(server, "/pdf/", 500, "", "");
    arxiv_server_answer(server, "/pdf/", 200, "", PDF);
    arxiv_server_answer(server, "/html/", 200, "", stubs[_i]);
    g_autofree char *first = fetch(1);
    ck_assert_str_eq(first, "2412.05710: arXiv answered with HTTP status 500\n");
    ck_assert(!g_file_test("new", G_FILE_TEST_EXISTS));
    g_autofree char *second = fetch(1);
    ck_assert_str_eq(second, "2412.05710: new/2412.05710v2.pdf\ncomplete");
}

TEST(status_406_is_retried_like_any_throttling)
{
    g_autoptr(ArxivServer) server = arxiv_server_start();
    arxiv_server_answer(server, "/pdf/", 406, "", "");
    arxiv_server_answer(server, "/pdf/", 200, "", PDF);
    g_autofree char *log = fetch(1);
    ck_assert_str_eq(log, "2412.05710: new/2412.05710v2.pdf\ncomplete");
    assert_paths(server, "/pdf/2412.05710v2\n/pdf/2412.05710v2\n" TITLE_REQUEST);
}

TEST(a_withdrawn_paper_is_not_sought_as_html)
{
    g_autoptr(ArxivServer) server = arxiv_server_start();
    arxiv_server_answer(server, "/pdf/", 404, "", "This version has been withdrawn.");
    g_autofree char *log = fetch(1);
    assert_contains(log, "2412.05710: withdrawn");
    assert_paths(server, "/pdf/2412.05710v2\n" TITLE_REQUEST);
}

TEST(a_throttled_title_holds_up_no_paper_now_or_later)
{
    g_autoptr(ArxivServer) server = arxiv_server_start();
    arxiv_server_answer(server, "/api/", 429, "Retry-After: 3600\r\n", "");
    arxiv_server_answer(server, "/pdf/", 200, "", PDF);
    g_autofree char *first = fetch(2);
    assert_contains(first, "new/hep-th_9901001v1.pdf\n-: titles: arXiv asks for a pause");
    g_autofree char *second = fetch(3);
    assert_contains(second, "new/1234.12345.pdf\n-: titles: arXiv asks for a pause");
}

TEST(html_that_is_already_there_does_not_keep_the_pdf_away)
{
    g_autoptr(ArxivServer) server = arxiv_server_start();
    arxiv_server_answer(server, "/pdf/", 200, "", PDF);
    write_file("new/2412.05710v2.html", ARXIV_HTML_PAPER);
    g_autofree char *log = fetch(1);
    ck_assert_str_eq(log, "2412.05710: new/2412.05710v2.pdf\ncomplete");
}

TEST(a_proxy_that_refuses_is_named_and_stops_the_run)
{
    g_autoptr(ArxivServer) proxy = arxiv_server_start();
    arxiv_server_answer(proxy, "", 403, "", "");
    g_autofree char *address = g_strdup(g_getenv("REFDESK_ARXIV_URL"));
    g_autofree char *secure = g_strconcat("https", strchr(address, ':'), nullptr);
    g_setenv("https_proxy", address, TRUE);
    g_unsetenv("no_proxy");
    g_unsetenv("NO_PROXY");
    g_setenv("REFDESK_ARXIV_URL", secure, TRUE);
    g_autofree char *log = fetch(2);
    assert_contains(log, "the proxy refuses");
    assert_contains(log, "hep-th/9901001: not tried\n");
}

TEST(being_offline_stops_the_run)
{
    arxiv_server_stop(arxiv_server_start());
    g_autofree char *log = fetch(2);
    assert_contains(log, "are you offline?");
    assert_contains(log, "hep-th/9901001: not tried\n");
}

TEST(follows_redirects_and_waits_as_long_as_it_is_told)
{
    g_autoptr(ArxivServer) server = arxiv_server_start();
    arxiv_server_answer(server, "/pdf/", 301, "location: ../moved\r\n", "");
    arxiv_server_answer(server, "/moved", 503, "Retry-After: 1\r\n", "");
    arxiv_server_answer_raw(server, "/moved",
                            "HTTP/1.1 103 Hints\r\n\r\nHTTP/1.1 200 OK\r\n\r\n" PDF);
    const gint64 start = g_get_monotonic_time();
    g_autofree char *log = fetch(1);
    ck_assert_int_ge(g_get_monotonic_time() - start, G_TIME_SPAN_SECOND);
    assert_contains(log, "complete");
    assert_paths(server, "/pdf/2412.05710v2\n/moved\n/moved\n" TITLE_REQUEST);
}

static void *fetch_one(void *id)
{
    return fetch_unless(id, 1, nullptr);
}

TEST(the_pause_holds_between_fetches_that_overlap_or_follow)
{
    g_autoptr(ArxivServer) server = arxiv_server_start();
    g_setenv("REFDESK_ARXIV_PAUSE_MS", "100", TRUE);
    GThread *other = g_thread_new("other", fetch_one, (void *)&papers[1]);
    g_free(fetch(1));
    g_free(g_thread_join(other));
    g_free(fetch(1));
    ck_assert_int_ge(arxiv_server_least_gap(server), 100);
    g_autoptr(Catalog) catalog = catalog_open();
    ck_assert_uint_eq(catalog_count(catalog), 2);
}

static void *fetch_until(void *cancel)
{
    return fetch_unless(papers, 1, cancel);
}

static void await_request(ArxivServer *server)
{
    for (char *request = nullptr; !request; g_free(request)) {
        g_usleep(1000);
        request = arxiv_server_last_request(server);
    }
}

TEST_TIMES(cancelling_ends_a_download_or_a_wait, 2)
{
    g_autoptr(ArxivServer) server = arxiv_server_start();
    arxiv_server_answer_raw(server, "/",
                            _i ? nullptr : "HTTP/1.1 429 No\r\nRetry-After: 99\r\n\r\n");
    g_auto(Stop) cancel = {};
    stop_init(&cancel);
    GThread *thread = g_thread_new("fetch", fetch_until, &cancel);
    await_request(server);
    stop_raise(&cancel);
    g_autofree char *log = g_thread_join(thread);
    ck_assert_str_eq(log, "2412.05710: cancelled\n");
    assert_paths(server, "/pdf/2412.05710v2\n");
}

static const struct {
    int status;
    const char *body;
    const char *cause;
} bad_feeds[] = {
    {200, ERROR_FEED("it broke"), "arXiv says: it broke"},
    {400, ERROR_FEED("it broke"), "arXiv says: it broke"},
    {200, "<feed><entry><id/><title/></entry></feed>", "does not list 2412.05710"},
    {200, "<html>Maintenance</html>", "not an Atom feed"},
    {200, "<feed><entry>", "the reply cannot be read as XML"},
    {200, "<!DOCTYPE feed [<!ENTITY a 'b'>]><feed>&a;</feed>", "not an Atom feed"},
    {502, "", "status 502"},
};

TEST_EACH(a_bad_feed_gives_no_title_but_keeps_the_paper, bad_feeds)
{
    g_autoptr(ArxivServer) server = arxiv_server_start();
    arxiv_server_answer(server, "/html/", 200, "", ARXIV_HTML_PAPER);
    arxiv_server_answer(server, "/api/", bad_feeds[_i].status, "", bad_feeds[_i].body);
    g_autofree char *log = fetch(1);
    assert_contains(log, "new/2412.05710v2.html\n-: titles: ");
    assert_contains(log, bad_feeds[_i].cause);
    assert_lacks(log, "complete");
    g_autoptr(Catalog) catalog = catalog_open();
    ck_assert_uint_eq(catalog_count(catalog), 0);
}

TEST(an_id_that_arxiv_refuses_costs_only_its_own_title)
{
    g_autoptr(ArxivServer) server = arxiv_server_start();
    arxiv_server_answer(server, "/api/query?id_list=2412.05710,hep-th/9901001,1234", 400, "",
                        ERROR_FEED("incorrect id format for 1234.12345"));
    g_autofree char *log = fetch(3);
    assert_contains(log, "incorrect id format");
    g_autoptr(Catalog) catalog = catalog_open();
    ck_assert_uint_eq(catalog_count(catalog), 2);
}
