#include "support/support.h"

#define RECORD_ID "00000000-0000-4000-8000-000000000101"

static void assert_marks(const char *expected)
{
    g_autofree char *row =
        output_of("refdesk list --fields mark,note,tag --format jsonl --limit 1 \"$SAMPLES\"");
    ck_assert_str_eq(g_strchomp(row), expected);
}

TEST(changes_only_what_is_named)
{
    g_free(output_of("refdesk mark arXiv:0000.00001v1 Keep --note 'a\nb' --tag x --tag 'y; z'"));
    assert_marks("{\"mark\":\"keep\",\"note\":\"a\\nb\",\"tag\":[\"x\",\"y; z\"]}");
    g_free(output_of("refdesk mark https://arxiv.org/pdf/0000.00001v2.pdf none --untag x"));
    assert_marks("{\"mark\":null,\"note\":\"a\\nb\",\"tag\":[\"y; z\"]}");
}

TEST(a_record_id_joins_its_paper_later)
{
    g_free(output_of("refdesk mark " RECORD_ID " drop --tag x"));
    assert_marks("{\"mark\":\"drop\",\"note\":null,\"tag\":[\"x\"]}");
    g_free(output_of("refdesk mark " RECORD_ID " none --untag x --note later"));
    assert_marks("{\"mark\":null,\"note\":\"later\",\"tag\":[]}");
}

TEST(marks_under_a_record_id_reach_whole_exports_too)
{
    g_autofree char *text = output_of(
        "refdesk mark " RECORD_ID
        " --note early && refdesk export --format jsonl \"$SAMPLES\" | head -n 1 | tail -c 99");
    assert_contains(text, "\"note\":\"early\"");
}

static const char *const resolving[] = {
    "refdesk mark " RECORD_ID " maybe \"$SAMPLES\"",
    "mkdir -p .config/refdesk && echo \"library = $SAMPLES\" > .config/refdesk/config &&"
    " refdesk mark 0000.00001 maybe",
};

TEST_EACH(a_review_at_hand_is_recorded_as_the_judged_one, resolving)
{
    g_autofree char *dump = output_of("%s && refdesk marks dump", resolving[_i]);
    assert_contains(dump, "{\"paper\":\"0000.00001\",\"kind\":\"mark\",\"value\":\"maybe\"");
    assert_contains(dump, "\"review\":{\"id\":\"" RECORD_ID "\",\"verdict\":\"CONDITIONAL\"");
}

TEST(leaves_standard_input_to_a_loop)
{
    g_autofree char *count =
        output_of("printf '0000.00001\\n0000.00002\\n' | while read id; do refdesk mark $id keep; "
                  "done; refdesk list --count -q mark:keep \"$SAMPLES\"");
    ck_assert_str_eq(count, "2\n");
}

static const struct {
    const char *arguments;
    int status;
    const char *message;
} refusals[] = {
    {"mark 0000.00001 kepe", 2, "did you mean keep"},
    {"mark 0000.00001", 2, "nothing to change"},
    {"mark 2412.057 keep", 2, "not an arXiv id"},
    {"mark 0000.00001 keep --tag ''", 2, "needs a name"},
    {"mark 2412.05717 keep \"$SAMPLES\"", 1, "2412.05717"},
    {"mark 0000.00001 keep --marks .", 1, "not saved"},
    {"marks restore", 2, "usage"},
    {"marks restore absent", 1, "absent"},
    {"marks restore \"$SAMPLES/0000.00001v1.json\"", 1, "0000.00001v1.json:1: "},
};

TEST_EACH(a_mistake_is_named_and_stores_nothing, refusals)
{
    g_auto(Run) result = run("refdesk %s", refusals[_i].arguments);
    ck_assert_int_eq(result.status, refusals[_i].status);
    assert_contains(result.err, refusals[_i].message);
    g_autofree char *dump = output_of("refdesk marks dump");
    ck_assert_str_eq(dump, "");
}

TEST(a_dump_can_be_piped_into_another_store)
{
    g_free(output_of("REFDESK_MARKS=other.db refdesk mark 0000.00001 keep --note n &&"
                     " refdesk marks dump --marks other.db | refdesk marks restore -"));
    assert_marks("{\"mark\":\"keep\",\"note\":\"n\",\"tag\":[]}");
}

TEST(reviews_stay_readable_beside_a_damaged_store)
{
    write_file("bad.db", "not a database");
    g_auto(Run) result = run("refdesk list --marks bad.db --fields arxiv_id,mark \"$SAMPLES\"");
    assert_contains(result.out, "0000.00008\t\n");
    assert_contains(result.err, "left untouched");
}

#define GROUP                                                                                      \
    "ana() { refdesk \"$@\" --as ana --marks ana.db; }; ben() { refdesk \"$@\" --as ben --marks "  \
    "ben.db; }; "

TEST(a_restore_says_what_it_replaced_and_is_undone_by_another_process)
{
    g_auto(Run) result = run("refdesk mark 0000.00001 keep --note mine &&"
                             " refdesk mark 0000.00001 drop --note theirs --marks other.db &&"
                             " refdesk marks dump --marks other.db | refdesk marks restore -");
    assert_contains(result.err, "replaced 1 decision of yours, and kept both versions of 1 note");
    assert_marks("{\"mark\":\"drop\",\"note\":\"mine\\n\\ntheirs\",\"tag\":[]}");
    g_autofree char *history = output_of("refdesk marks undo && refdesk marks history 0000.00001");
    assert_marks("{\"mark\":\"keep\",\"note\":\"mine\",\"tag\":[]}");
    assert_contains(history, "note: theirs");
}

TEST(the_blind_holds_for_scripts_unless_they_name_the_screener)
{
    g_autofree char *rows =
        output_of(GROUP "ben mark 0000.00001 drop && ben marks sync s && ana marks sync s;"
                        "row() { ana list --limit 1 --fields mark,team,mark.ben,final,is:conflict "
                        "\"$SAMPLES\"; }; row; ana mark 0000.00001 keep; row;"
                        "ana mark 0000.00001 maybe --final; row");
    ck_assert_str_eq(rows, "\t\tdrop\t\tfalse\n"
                           "keep\tben: drop\tdrop\t\ttrue\n"
                           "keep\tben: drop\tdrop\tmaybe\tfalse\n");
    g_auto(Run) slip = run(GROUP "ana list -q mark.benn:drop \"$SAMPLES\"");
    assert_contains(slip.err, "did you mean ben");
}

TEST(stats_has_progress_and_kappa_only_for_a_group)
{
    g_autofree char *alone = output_of(GROUP "for n in 1 2; do ana mark 0000.0000$n keep; done;"
                                             "for n in 3 4; do ana mark 0000.0000$n drop; done;"
                                             "ana stats \"$SAMPLES\"");
    assert_lacks(alone, "Screeners");
    g_autofree char *stats =
        output_of(GROUP "ben mark 0000.00001 keep; for n in 2 3 4 5; do ben mark 0000.0000$n drop;"
                        "done; ben marks dump | ana marks restore -; ana stats \"$SAMPLES\"");
    assert_contains(stats, "ana (you)   4 of 10 decided");
    assert_contains(stats, "ben         5 of 10 decided");
    assert_contains(stats, "1 conflict · 3 final");
    assert_contains(stats, "kappa  0.50  agree on 3 of 4");
}

TEST(commands_that_read_leave_the_store_as_it_is)
{
    g_free(output_of("export REFDESK_MARKS=m.db; refdesk mark " RECORD_ID
                     " keep && cp m.db before &&"
                     " refdesk list -q mark:keep \"$SAMPLES\" && refdesk stats \"$SAMPLES\" &&"
                     " refdesk export --format markdown \"$SAMPLES\" && refdesk marks dump &&"
                     " refdesk marks history 0000.00001 \"$SAMPLES\" && cmp m.db before"));
}
