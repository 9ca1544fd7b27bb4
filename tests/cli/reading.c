#include "support/support.h"

TEST(show_prints_a_review_without_its_confidential_remarks)
{
    g_autofree char *plain =
        output_of("refdesk show https://arxiv.org/abs/0000.00001v1 \"$SAMPLES\"");
    g_autofree char *whole = output_of("refdesk show 0000.00001 --confidential \"$SAMPLES\"");
    assert_contains(plain, "Major 1 of 3  §2.2, Eq. (3)\nThe threshold is tuned on the test set.");
    assert_lacks(plain, "I suspect");
    assert_lacks(plain, "\033");
    assert_contains(whole, "I suspect");
}

TEST(show_never_gives_another_version_than_the_one_asked_for)
{
    g_auto(Run) result = run("refdesk show 0000.00004v3 \"$SAMPLES\"");
    ck_assert_int_eq(result.status, 1);
    ck_assert_str_eq(result.out, "");
    assert_contains(result.err, "no review of v3 of 0000.00004 in the input, only of v1, v2\n");
}

TEST(cites_prints_place_path_and_sentence)
{
    g_autofree char *rows = output_of("refdesk cites 0000.00001 --at 'Section II-B' \"$SAMPLES\"");
    assert_contains(rows, "sec:2.2\treferee_report.major_comments[0].section\t§2.2, Eq. (3)\n");
    assert_lacks(rows, "eq:3\t");
}

TEST(cites_parses_a_locator_a_line)
{
    g_autofree char *rows =
        output_of("printf 'Tables I-II and Table 1\\r\\n\\nThroughout' | refdesk cites --parse");
    ck_assert_str_eq(rows, "tab:1 tab:2\n-\n-\n");
}

static const struct {
    const char *arguments;
    int status;
    const char *message;
} mistakes[] = {
    {"lsit", 2, "did you mean list?"},
    {"list --cuont x", 2, "did you mean --count?"},
    {"list -q", 2, "-q needs a value"},
    {"list --count=3 x", 2, "--count takes no value"},
    {"show", 2, "usage: refdesk show"},
    {"show x --at y", 2, "--at does not go with show"},
    {"list", 2, "To start"},
    {"show 0000.00099 \"$SAMPLES\"", 1, "0000.00099"},
    {"cites 0000.00001 --at nowhere! \"$SAMPLES\"", 2, "names no place"},
    {"completion bsah", 2, "did you mean bash?"},
    {"show 0000.00001 \"$SAMPLES\" >&-", 1, "cannot write"},
};

TEST_EACH(a_mistake_gets_its_status_and_a_message, mistakes)
{
    g_auto(Run) result = run("refdesk %s", mistakes[_i].arguments);
    ck_assert_int_eq(result.status, mistakes[_i].status);
    assert_contains(result.err, mistakes[_i].message);
    ck_assert_str_eq(result.out, "");
}

TEST(in_a_pipe_the_browser_is_list)
{
    g_autofree char *bare = output_of("refdesk -q verdict:reject \"$SAMPLES\"");
    g_autofree char *listed = output_of("refdesk list -q verdict:reject \"$SAMPLES\"");
    assert_contains(bare, "0000.00003");
    ck_assert_str_eq(bare, listed);
}

TEST(bash_completes_commands_options_and_formats)
{
    write_file("try", "eval \"$(refdesk completion bash)\"\n"
                      "try() { COMP_WORDS=(refdesk \"$@\"); COMP_CWORD=$#\n"
                      "  _refdesk refdesk \"${COMP_WORDS[$#]}\" \"${COMP_WORDS[$#-1]}\"; echo "
                      "\"${COMPREPLY[@]}\"; }\n"
                      "try ex; try list --cou; try export --format bi; try marks d\n");
    g_autofree char *offered = output_of("bash try");
    ck_assert_str_eq(offered, "export\n--count\nbibtex\ndump\n");
}
