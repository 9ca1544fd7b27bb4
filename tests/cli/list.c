#include "support/support.h"

static void write_reviews(void)
{
    write_file("r.jsonl",
               "{\"id\":\"a\",\"arxiv_id\":2412.05710,\"verdict\":\"reject\",\"novelty_score\":6.5,"
               "\"one_line_summary\":\"=one\\ttwo\\nthree\\u001b\",\"lead\":\"x\\ny\","
               "\"pith_extraction\":{\"keywords\":[\"a, b\",\"c; d\"]},\"odd\":{\"n\":NaN},"
               "\"referee_report\":{\"major_comments\":[{\"section\":\"§2\",\"comment\":\"c\"}],"
               "\"confidential_remarks\":\"SECRET\"}}\n"
               "{\"id\":\"b\",\"verdict\":\"ACCEPT\",\"one_line_summary\":\"Plain\"}\n");
}

static const char *const listings[][2] = {
    {"", "2412.05710\tREJECT\t\t6.5\t\t1\t\t=one two three␛\n\tACCEPT\t\t\t\t\t\tPlain\n"},
    {"--count", "2\n"},
    {"--count --limit 1", "1\n"},
    {"--limit 0 --format json", "[]\n"},
    {"-s -verdict --fields id --fields ' url'", "b\t\na\thttps://arxiv.org/abs/2412.05710\n"},
    {"--limit 1 --fields lead,odd,odd.n,referee_report.major_comments[0].section,.absent",
     "x y\t{\"n\":null}\t\t§2\t\n"},
    {"--format csv --fields arxiv_id,summary,lead",
     "arxiv_id,summary,lead\n2412.05710,'=one two three␛,\"x\ny\"\n,Plain,\n"},
    {"--format csv --fields novelty", "novelty\n6.5\n\"\"\n"},
    {"--format jsonl --fields arxiv_id,novelty,majors,keyword,lead",
     "{\"arxiv_id\":\"2412.05710\",\"novelty\":6.5,\"majors\":1,\"keyword\":[\"a, b\",\"c; d\"],"
     "\"lead\":\"x\\ny\"}\n"
     "{\"arxiv_id\":null,\"novelty\":null,\"majors\":null,\"keyword\":[],\"lead\":null}\n"},
    {"--format table --fields arxiv_id,title",
     "Paper       Title\n2412.05710  =one two three␛\nb           Plain\n"},
};

TEST_EACH(prints_the_rows_asked_for, listings)
{
    write_reviews();
    g_autofree char *rows = output_of("refdesk list %s r.jsonl", listings[_i][0]);
    ck_assert_str_eq(rows, listings[_i][1]);
}

static const char *const confidential_paths[] = {"referee_report.confidential_remarks",
                                                 "referee_report", "."};

TEST_EACH(a_path_gives_confidential_remarks_only_on_request, confidential_paths)
{
    write_reviews();
    const char *path = confidential_paths[_i];
    g_autofree char *usual = output_of(
        "for f in table tsv csv json; do refdesk list --format $f --fields %s r.jsonl; done", path);
    assert_lacks(usual, "SECRET");
    g_autofree char *asked = output_of("refdesk list --confidential --fields %s r.jsonl", path);
    assert_contains(asked, "SECRET");
}

static const char *const mistakes[][2] = {
    {"--fields id,verdcit", "did you mean verdict"},
    {"-q mark:keep --fields verdcit", "did you mean verdict"},
    {"--fields id,", "name is missing"},
    {"--format html", "choose from table, tsv"},
    {"--limit -1", "whole number"},
};

TEST_EACH(a_mistake_is_named_before_any_row, mistakes)
{
    write_reviews();
    g_auto(Run) result = run("refdesk list %s r.jsonl", mistakes[_i][0]);
    ck_assert_int_eq(result.status, 2);
    ck_assert_str_eq(result.out, "");
    assert_contains(result.err, mistakes[_i][1]);
}

TEST(a_dataframes_words_for_a_missing_value_need_no_notice)
{
    write_file("r.json",
               "{\"verdict\":\"ACCEPT\",\"novelty_score\":\"NaN\",\"created_at\":\"NaT\"}");
    g_autofree char *rows = output_of("refdesk list --fields novelty,created,verdict r.json 2>&1");
    ck_assert_str_eq(rows, "\t\tACCEPT\n");
}

TEST(a_label_is_the_same_with_a_full_stop_or_in_other_letters)
{
    write_file("r.jsonl", "{\"verdict\":\"Reject.\"}\n{\"verdict\":\"ｒｅｊｅｃｔ\u00a0\"}\n{"
                          "\"verdict\":\"rejeté\"}\n");
    g_autofree char *rows = output_of("refdesk list --fields verdict r.jsonl");
    ck_assert_str_eq(rows, "REJECT\nREJECT\nREJETÉ\n");
}

TEST(a_failed_write_is_an_error_but_a_closed_pipe_is_not)
{
    g_auto(Run) failed = run("refdesk list \"$SAMPLES\" 1< /dev/null");
    ck_assert_int_eq(failed.status, 1);
    assert_contains(failed.err, "cannot write");
    g_auto(Run) closed =
        run("trap '' PIPE; refdesk list --fields .,.,.,.,.,.,.,. \"$SAMPLES\" | :");
    ck_assert_str_eq(closed.err, "");
}

static const char *const uses_of_prose[] = {
    "--fields majors,minors", "--fields summary",       "--format table --fields title",
    "--count -q 'majors:>1'", "--fields id -s -minors", "",
};

TEST_EACH(a_filter_that_split_no_prose_leaves_later_answers_whole, uses_of_prose)
{
    g_autofree char *cached =
        output_of("refdesk list --count -q 'rating:>3' '%s/human' >/dev/null && "
                  "refdesk list %s '%s/human'",
                  SAMPLES, uses_of_prose[_i], SAMPLES);
    g_autofree char *whole = output_of("export XDG_CACHE_HOME=\"$PWD/other\"; "
                                       "refdesk index '%s/human' >/dev/null && "
                                       "refdesk list %s '%s/human'",
                                       SAMPLES, uses_of_prose[_i], SAMPLES);
    ck_assert_str_eq(cached, whole);
    ck_assert_uint_lt(strspn(cached, "\t\n0"), strlen(cached));
}
