#include "support/indexing.h"
#include "support/records.h"

/* A path, its text in the first record, and whether any record has it. */
static const struct {
    const char *path;
    const char *text;
    bool occurs;
} paths[] = {
    {"desk_editor.reading_group", "maybe", true},
    {"cost", "0.50", true},
    {"labels", "one two\ntrue", true},
    {"labels[1]", "true", true},
    {"referee_report.major_comments.*.section", "Table 1\nEq. 2", true},
    {"referee_report", "Table 1\nEq. 2", true},
    {"referee_report.confidential_remarks", "", true},
    {"model_set.reader", "packed", true},
    {"absent", "", true},
    {"desk_editor.nothing", "", false},
};

TEST_EACH(a_path_is_a_line_for_each_open_scalar_under_it, paths)
{
    write_records("a",
                  "id=r | desk_editor.reading_group=maybe | cost:=0.50 | labels.0= one\ntwo | "
                  "labels.1:=true | referee_report.major_comments.0.section=Table 1 | "
                  "referee_report.major_comments.1.section=Eq. 2 | "
                  "referee_report.confidential_remarks=Secret | model_set={\"reader\":\"packed\"}",
                  "id=s | verdict=ACCEPT | absent:=null");
    g_autoptr(Index) index = open_index("a", false);
    const IndexPath path = index_want_path(index, paths[_i].path);
    ck_assert(index_wait(index, false, 100000));
    ck_assert(index_path_progress(index, path).is_whole);
    ck_assert_int_eq(index_path_progress(index, path).occurs, paths[_i].occurs);
    ck_assert_str_eq(index_path_text(index, 0, path), paths[_i].text);
    ck_assert_str_eq(index_path_text(index, 1, path), "");
}

static char *last_lead(Index *index)
{
    return g_strdup(
        index_path_text(index, (Row)index_row_limit(index) - 1, index_want_path(index, "lead")));
}

TEST(a_path_follows_the_input)
{
    append_reviews("input", 1, 2, 0);
    g_autoptr(Index) index = open_live("input");
    await_text(index, last_lead, "w2,");
    append_reviews("input", 3, 1, 0);
    await_text(index, last_lead, "w3,");
}
