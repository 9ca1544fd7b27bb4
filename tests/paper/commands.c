#include "support/support.h"

static const char paper[] = "## 1 Tides\n\nText.\n\n## 2 Old clocks\n\nFigure 1: A clock.\n";

TEST(outline_prints_three_columns)
{
    write_file("paper.md", paper);
    g_autofree char *out = output_of("refdesk outline paper.md");
    ck_assert_str_eq(out,
                     "sec:1\t1\t1 Tides\nsec:2\t1\t2 Old clocks\nfig:1\t1\tFigure 1 A clock.\n");
}

TEST(locate_gives_page_0_for_an_absent_place)
{
    write_file("paper.md", paper);
    g_autofree char *out =
        output_of("refdesk locate paper.md '§II, Table 1' 'Section 2.3' fig:1 'old clocks'");
    ck_assert_str_eq(out, "sec:2\t1\t2 Old clocks\n"
                          "tab:1\t0\tnot in this paper\n"
                          "sec:2.3\t0\tnot in this paper; the enclosing section is on page 1: "
                          "2 Old clocks\n"
                          "fig:1\t1\tFigure 1 A clock.\n"
                          "name:old-clocks\t1\t2 Old clocks\n");
}

TEST(an_unreadable_paper_is_status_1)
{
    g_auto(Run) result = run("refdesk locate absent.pdf Abstract");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.err, "absent.pdf");
}

TEST(locate_prints_the_whole_of_a_place_as_json)
{
    write_file("paper.md", paper);
    g_autofree char *out =
        output_of("refdesk locate --format jsonl paper.md 'Section 1' 'Table 9'");
    ck_assert_str_eq(out, "{\"place\":\"sec:1\",\"page\":1,\"title\":\"Tides\","
                          "\"text\":\"1 Tides\\nText.\",\"box\":null}\n"
                          "{\"place\":\"tab:9\",\"page\":0,\"title\":\"not in this paper\","
                          "\"text\":\"\",\"box\":null}\n");
}
