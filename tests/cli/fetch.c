#include "support/arxiv_server.h"
#include "support/records.h"
#include "support/support.h"

TEST(fetches_the_selection_and_its_titles_reach_lists_and_queries)
{
    g_autoptr(ArxivServer) server = arxiv_server_start();
    arxiv_server_answer(server, "/html/", 200, "", ARXIV_HTML_PAPER);
    g_autofree char *fetched =
        output_of("refdesk fetch -q arxiv_id:0000.00001,0000.00004 --papers got \"$SAMPLES\"");
    assert_contains(fetched, "sample-data/papers/0000.00001v1.pdf\n");
    assert_contains(fetched, "0000.00004v1\tgot/0000.00004v1.html\n");
    assert_contains(fetched, "0000.00004v2\tgot/0000.00004v2.html\n");
    g_autofree char *rows = output_of("refdesk list -q 'author:second' --limit 1 --format jsonl "
                                      "--fields title,author \"$SAMPLES\"");
    ck_assert_str_eq(rows, "{\"title\":\"Title of 0000.00001\","
                           "\"author\":[\"First Author\",\"Second Author\"]}\n");
}

TEST(html_is_fetched_beside_a_pdf_on_request)
{
    g_autoptr(ArxivServer) server = arxiv_server_start();
    arxiv_server_answer(server, "/html/", 200, "", ARXIV_HTML_PAPER);
    g_autofree char *fetched =
        output_of("refdesk fetch --html -q arxiv_id:0000.00001 --papers got \"$SAMPLES\"");
    ck_assert_str_eq(fetched, "0000.00001v1\tgot/0000.00001v1.html\n");
}

TEST(an_id_that_is_not_valid_never_becomes_a_request)
{
    g_autoptr(ArxivServer) server = arxiv_server_start();
    write_records("bad.jsonl", "id=a | arxiv_id=../x | verdict=REJECT",
                  "id=b | arxiv_id=-o x | verdict=REJECT");
    g_auto(Run) result = run("refdesk fetch bad.jsonl");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.err, "review \"b\" has no valid arXiv id");
    g_autofree char *paths = arxiv_server_paths(server);
    ck_assert_str_eq(paths, "");
}

TEST(being_offline_is_said_once)
{
    arxiv_server_stop(arxiv_server_start());
    g_auto(Run) result = run("refdesk fetch \"$SAMPLES\"");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.err, "offline");
    assert_lacks(strstr(result.err, "offline") + 1, "offline");
    assert_contains(result.err, "7 papers not tried");
}

TEST(a_missing_curl_is_named)
{
    G_GNUC_UNUSED g_autoptr(ArxivServer) server = arxiv_server_start();
    g_auto(Run) result = run("PATH=/nonexistent '%s' fetch \"$SAMPLES\"", PROGRAM);
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.err, "curl is not installed");
}
