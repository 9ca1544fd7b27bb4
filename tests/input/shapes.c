/* Files as people have them give the same answers as clean ones. */
#include "support/indexing.h"

#include <stdio.h>
#include <unistd.h>

static char *answers_from(const char *paths)
{
    g_autoptr(Index) index = open_index(paths, false);
    return answers_of(index);
}

static void assert_reads_as_clean(const char *paths)
{
    g_autofree char *expected = answers_from("clean");
    assert_lacks(expected, "failure");
    assert_text(answers_from(paths), expected);
}

/* Each is what stands before, between and after the records. */
static const char *const layouts[][3] = {
    {"", "\n", ""},
    {"", "", ""},
    {"\xEF\xBB\xBF", "\r\n", "\r\n"},
    {"\xEF\xBB\xBF", "\n\xEF\xBB\xBF", "\n"},
    {"\n \n", "\n\n\t\n", "\n\n"},
    {"", "\r", "\r"},
    {"\x1E", "\n\x1E", "\n"},
    {"[", ",", "]"},
    {"[\n  ", ",\n  ", "\n]\n"},
    {"[", "]\n[", "]"},
    {"{'count':3,'next':null,'reviews':[", ",", "],'more':{'page':1}}"},
    {"{'id':'request','data':{'items':[", ",\n", "]}}"},
    {"{'features':[{'name':'verdict'}],'rows':[{'row':", ",'cut':[]},{'row_idx':1,'row':", "}]}"},
    {"{'0':", ",'1':", "}"},
    {"{'review':", "}\n{'review':", "}\n"},
};

static void write_layout(const char *const layout[3], int count, size_t padding)
{
    append_reviews("clean", 1, count, padding);
    g_autofree char *between = quoted(layout[1]);
    g_autofree char *before = quoted(layout[0]);
    g_autofree char *after = quoted(layout[2]);
    g_autoptr(GString) text = review_lines(1, count, padding, between);
    g_string_append(g_string_truncate(text, text->len - strlen(between)), after);
    write_file("input", g_string_prepend(text, before)->str);
}

TEST_EACH(every_layout_reads_the_same, layouts)
{
    write_layout(layouts[_i], 3, 0);
    assert_reads_as_clean("input");
}

static const int large_layouts[] = {1, 8, 11, 12};

TEST_EACH(so_does_a_file_that_is_read_in_stretches, large_layouts)
{
    write_layout(layouts[large_layouts[_i]], LARGE_COUNT, LARGE_PADDING);
    g_autofree char *expected = answers_from("clean");
    g_autofree char *found = answers_from("input");
    ck_assert(strcmp(found, expected) == 0);
}

#define CLEAN                                                                                      \
    "{'id':'a','arxiv_id':'2412.05710','paper_version':1,'verdict':'REJECT','novelty_score':4.5,"  \
    "'created_at':'2026-08-11T20:25:00+00:00','one_line_summary':'Caf\u00E9 \U0001F9EA',"          \
    "'referee_report':{'recommendation':'major_revision','major_comments':[{'comment':'Table "     \
    "2'}]}}"

/* Each changes one piece of CLEAN. */
static const char *const respellings[][2] = {
    {"'id':'a','arxiv_id':'2412.05710'", "'arxiv_id' : '2412.05710' ,\r\n'new':[{}],'id':'a'"},
    {"'verdict':'REJECT'", "'v\\u0065rdict':'\\u0052EJECT'"},
    {"'REJECT'", "' Reject '"},
    {"'REJECT'", "'ACCEPT','verdict':'reject','confidence':NaN"},
    {"major_revision", "Major Revision"},
    {"major_revision", "major-revision"},
    {"'2412.05710'", "2412.0571"},
    {"'paper_version':1", "'paper_version':1.0"},
    {"4.5", "'4.5'"},
    {"4.5", "45e-1,'parameter_count':-Infinity"},
    {"+00:00", "Z"},
    {"T20:25:00+00:00", " 22:25:00+02:00"},
    {"'2026-08-11T20:25:00+00:00'", "1786479900000"},
    {"\u00E9 \U0001F9EA", "\\u00e9 \\ud83e\\uddea"},
    {"\u00E9", "e\u0301"},
    {"{'comment':'Table 2'}", "'Table 2'"},
    {"{'recommendation':'major_revision','major_comments':[{'comment':'Table 2'}]}",
     "'{\\'recommendation\\':\\'major_revision\\',\\'major_comments\\':[\\'Table 2\\']}'"},
};

TEST_EACH(every_spelling_reads_the_same, respellings)
{
    g_autoptr(GString) text = g_string_new(CLEAN);
    write_file("clean", g_strdelimit(text->str, "'", '"'));
    ck_assert_uint_eq(
        g_string_replace(g_string_assign(text, CLEAN), respellings[_i][0], respellings[_i][1], 1),
        1);
    write_file("input", g_strdelimit(text->str, "'", '"'));
    assert_reads_as_clean("input");
}

static const char *const packers[] = {"gzip", "zstd", "xz"};

static bool has_program(const char *name)
{
    g_autofree char *path = g_find_program_in_path(name);
    if (!path)
        fprintf(stderr, "SKIP shapes: %s is not installed\n", name);
    return path != nullptr;
}

TEST_EACH(packed_files_and_pipes_are_unpacked, packers)
{
    if (!has_program(packers[_i]))
        return;
    append_reviews("clean", 1, 4, 100000);
    g_free(output_of("(head -n 1 clean | %s; tail -n 3 clean | %s) >input && mkfifo pipe &&"
                     " (cat input >pipe &) >/dev/null 2>&1",
                     packers[_i], packers[_i]));
    assert_reads_as_clean("input");
    assert_reads_as_clean("pipe");
}

TEST_EACH(a_cut_archive_gives_what_it_holds_and_says_so, packers)
{
    if (!has_program(packers[_i]))
        return;
    append_reviews("clean", 1, 2, 0);
    g_free(output_of("(%s <clean; %s <clean | head -c 20) >input", packers[_i], packers[_i]));
    g_autoptr(Index) index = open_index("input", false);
    g_autofree char *problems = problems_of(index);
    assert_text(ids_of(index), "[r1 r2]");
    assert_contains(problems, "data is cut off; the rest cannot be read");
}

TEST(a_folder_is_read_by_name_past_all_that_is_no_review)
{
    g_free(output_of("mkdir -p in/b in/.git in/papers && cd in && echo '# [Notes]' >README.md &&"
                     " cp \"$SAMPLES\"/papers/* papers && ln -s .. b/up && ln -s loop loop &&"
                     " mkfifo fifo"));
    append_reviews("clean", 1, 4, 0);
    append_reviews("in/c", 4, 1, 0);
    append_reviews("in/b/x.txt", 2, 2, 0);
    append_reviews("in/a.json", 1, 1, 0);
    append_reviews("in/.hidden.json", 8, 1, 0);
    append_reviews("in/.git/x.json", 9, 1, 0);
    assert_reads_as_clean("in");
}

TEST(what_cannot_be_read_is_reported_and_the_rest_loads)
{
    g_free(output_of("mkdir in && chmod 755 . && ln -s nowhere in/a.json"));
    append_reviews("in/b.json", 1, 1, 0);
    append_reviews("in/c.json", 2, 1, 0);
    ck_assert(chmod("in", 0755) == 0 && chmod("in/b.json", 0) == 0 &&
              chmod("in/c.json", 0644) == 0);
    /* Root may read anything. */
    const uid_t user = geteuid();
    ck_assert_int_eq(seteuid(user ? user : 65534), 0);
    g_autoptr(Index) index = open_index("in absent", false);
    ck_assert_int_eq(seteuid(user), 0);
    assert_text(ids_of(index), "[r2]");
    assert_text(problems_of(index), "notice in/a.json: No such file or directory\n"
                                    "failure in/b.json: Permission denied\n"
                                    "failure absent: No such file or directory\n");
}
