/* The right record, or a word on why there is none. */
#include "support/records.h"
#include "support/support.h"

TEST(a_version_that_is_not_held_is_not_shown_as_another)
{
    write_records("in", "id=r | arxiv_id=0000.00001 | paper_version:=1 | lead=The first.");
    g_auto(Run) result = run("refdesk show 0000.00001v3 in");
    ck_assert_int_eq(result.status, 1);
    ck_assert_str_eq(result.out, "");
    assert_contains(result.err, "only of v1");
}

static const char *const other_data[] = {
    "arxiv_id:=null | name=Ada | city=Paris",
    "id=7 | arxiv_id:=null",
    "id=7 | arxiv_id=0000.00001 | title=A paper | abstract=Its abstract.",
};

TEST_EACH(other_data_with_an_arxiv_id_is_no_review, other_data)
{
    write_records("in", other_data[_i], other_data[_i]);
    g_auto(Run) result = run("refdesk list in; refdesk check in");
    ck_assert_int_eq(result.status, 1);
    ck_assert(g_str_has_prefix(result.out, "in:1:1: this object is not a review"));
}

TEST(digits_that_spell_a_date_are_that_date)
{
    write_records("in", "verdict=ACCEPT | created_at:=20260811",
                  "verdict=ACCEPT | created_at=20260811202550");
    g_autofree char *times = output_of("refdesk list --fields created in");
    ck_assert_str_eq(times, "2026-08-11T00:00:00Z\n2026-08-11T20:25:50Z\n");
}

TEST(the_marks_store_is_never_input)
{
    write_records("in/a", "id=r | arxiv_id=0000.00001 | verdict=ACCEPT");
    g_free(output_of(
        "refdesk mark --marks in/marks.json 0000.00001 keep && ln in/marks.json in/b.json"));
    g_auto(Run) found = run("refdesk list --marks in/marks.json --fields id,mark in");
    ck_assert_str_eq(found.out, "r\tkeep\n");
    ck_assert_str_eq(found.err, "");
    g_auto(Run) named = run("refdesk list --marks in/marks.json in/marks.json");
    ck_assert_int_eq(named.status, 1);
    assert_contains(named.err, "the store of your marks");
}
