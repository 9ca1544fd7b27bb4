#include "support/marking.h"
#include "support/records.h"

static MergeCounts restore_line(Marks *marks, const char *description)
{
    g_autofree char *line = record_of("paper=" PAPER " | %s", description);
    return restore_text(marks, line, nullptr);
}

TEST(a_dump_restores_to_the_same_store)
{
    static const char *const odd[] = {"caf\xe9", "\x1b[2J\r\x7f\xc2\x9b\\\"",
                                      "e\xcc\x81 \xe2\x80\xae", "\xf0\x9d\xa0\x80 \xef\xbf\xbf",
                                      "\xed\xa0\x80"};
    g_autoptr(Marks) first = open_as("first.db", nullptr);
    make_every_edit(first);
    for (size_t i = 0; i < G_N_ELEMENTS(odd); i++) {
        write_text(first, EDIT_NOTE, odd[i], "replaced");
        write_text(first, EDIT_NOTE, odd[i], odd[i]);
        make_edit(first, "", (MarkEdit){.kind = EDIT_QUERY, .name = odd[i], .text = odd[i]});
    }
    g_autofree char *dump = dump_of(first);
    ck_assert(g_utf8_validate(dump, -1, nullptr));
    assert_lacks(dump, "\x1b");

    g_autoptr(Marks) second = open_as("second.db", nullptr);
    restore_text(second, dump, nullptr);
    g_autofree char *again = dump_of(second);
    ck_assert_str_eq(dump, again);
    assert_every_edit(second);
    ck_assert_str_eq(marks_paper(second, PAPER)->answers->about.text, "Why?");
    for (size_t i = 0; i < G_N_ELEMENTS(odd); i++)
        ck_assert_str_eq(marks_paper(second, odd[i])->note, odd[i]);
    ck_assert_uint_eq(restore_text(second, dump, nullptr).taken, 0);
}

TEST(a_dump_of_format_1_is_mine_and_opens_whole)
{
    g_autoptr(Marks) marks = open_as(nullptr, "ana");
    g_autofree char *dump = read_file(SOURCE_DIR "/tests/marks/version1.jsonl");
    ck_assert_uint_eq(restore_text(marks, dump, nullptr).taken, 9);
    assert_every_edit(marks);
}

TEST(a_colleagues_dump_stays_theirs_and_can_be_taken_back)
{
    g_autoptr(Marks) ana = open_as("ana.db", "ana");
    g_autoptr(Marks) ben = open_as("ben.db", "ben");
    make_every_edit(ana);
    decide(ben, PAPER, DECISION_DROP);
    write_text(ben, EDIT_NOTE, PAPER, "no");
    for (int round = 0; round < 2; round++) {
        const MergeCounts counts = restore_from(ana, ben);
        ck_assert_uint_eq(counts.theirs, 2);
        ck_assert_ptr_null(merge_describe_losses(&counts));
        assert_every_edit(ana);
        ck_assert_str_eq(marks_paper(ana, PAPER)->team[0].note, "no");
        run_request(ana, REQUEST_UNDO, nullptr);
        assert_every_edit(ana);
        ck_assert_ptr_null(marks_team(ana)[0]);
    }
    g_autofree char *dump = dump_of(ana);
    assert_lacks(dump, "ben");
    run_request(ana, REQUEST_REDO, nullptr);
    ck_assert(marks_paper(ana, PAPER)->conflict);
}

TEST(a_restore_counts_what_it_replaces_and_is_one_step)
{
    g_autoptr(Marks) here = open_as("here.db", nullptr);
    g_autoptr(Marks) there = open_as("there.db", nullptr);
    write_text(here, EDIT_NOTE, "seen", "first");
    restore_from(there, here);
    write_text(there, EDIT_TAG, PAPER, "removed here");
    write_text(here, EDIT_UNTAG, PAPER, "removed here");
    decide(here, PAPER, DECISION_KEEP);
    decide(there, PAPER, DECISION_DROP);
    write_text(here, EDIT_NOTE, PAPER, "here");
    write_text(there, EDIT_NOTE, PAPER, "there");
    write_text(there, EDIT_NOTE, "seen", "second");

    for (int round = 0; round < 2; round++) {
        const MergeCounts counts = restore_from(here, there);
        g_autofree char *losses = merge_describe_losses(&counts);
        ck_assert_str_eq(losses, "replaced 1 decision, 1 note or reply of yours, and kept both "
                                 "versions of 1 note or reply");
        ck_assert_uint_eq(counts.outdated, 1);
        ck_assert_str_eq(marks_paper(here, PAPER)->note, "here\n\nthere");
        ck_assert_str_eq(marks_paper(here, "seen")->note, "second");
        ck_assert_ptr_null(marks_paper(here, PAPER)->tags[0]);

        run_request(here, REQUEST_UNDO, nullptr);
        ck_assert_int_eq(marks_paper(here, PAPER)->decision, DECISION_KEEP);
        ck_assert_str_eq(marks_paper(here, PAPER)->note, "here");
        ck_assert_str_eq(marks_paper(here, "seen")->note, "first");
    }
}

TEST(a_restore_is_undone_after_later_steps_were)
{
    g_autoptr(Marks) marks = open_as(nullptr, nullptr);
    restore_line(marks, "kind=note | value=restored | changed:=5");
    write_text(marks, EDIT_NOTE, PAPER, "edited");
    run_request(marks, REQUEST_UNDO, nullptr);
    run_request(marks, REQUEST_UNDO, nullptr);
    ck_assert_str_eq(marks_paper(marks, PAPER)->note, "");
    run_request(marks, REQUEST_REDO, nullptr);
    ck_assert_str_eq(marks_paper(marks, PAPER)->note, "restored");
}

static const struct {
    const char *line;
    const char *note;
} old_lines[] = {
    {"kind=note | value=other | changed:=5", "mine"},
    {"kind=note | value=other", "mine"},
    {"kind=note | value=other | changed:=4000000000000000", "mine\n\nother"},
};

TEST_EACH(a_note_of_format_1_never_takes_the_place_of_mine, old_lines)
{
    g_autoptr(Marks) marks = open_as(nullptr, nullptr);
    write_text(marks, EDIT_NOTE, PAPER, "mine");
    restore_line(marks, old_lines[_i].line);
    ck_assert_str_eq(marks_paper(marks, PAPER)->note, old_lines[_i].note);
    g_autofree char *history = history_text(marks, PAPER);
    assert_contains(history, "note: other");
}

TEST(an_edit_outranks_an_item_from_a_fast_clock)
{
    g_autoptr(Marks) marks = open_as(nullptr, nullptr);
    restore_line(marks, "kind=mark | value=drop | changed:=9000000000000000");
    decide(marks, PAPER, DECISION_KEEP);
    ck_assert_int_eq(marks_paper(marks, PAPER)->decision, DECISION_KEEP);
}

static const char *const bad_lines[] = {
    "{\"paper\":\"p\",\"kind\":\"note\",\"value\":\"cut",
    "{\"paper\":\"p\",\"kind\":\"mark\",\"value\":\"perhaps\"}",
    "{\"paper\":\"p\",\"kind\":\"note\",\"value\":\"a\\u0000b\"}",
    "{\"paper\":\"p\",\"kind\":\"note\",\"value\":\"x\",\"changed\":\"today\"}",
    "{\"kind\":\"note\",\"value\":\"x\"}",
    "{\"arxiv_id\":\"2412.05717\",\"verdict\":\"REJECT\"}",
    "{\"paper\":\"p\",\"kind\":\"note\",\"value\":\"x\",\"screener\":\"a\\nb\"}",
    "{\"paper\":\"p\",\"kind\":\"note\",\"value\":\"x\",\"replaces\":[\"all\"]}",
    "[1]",
};

TEST_EACH(a_bad_line_is_named_and_costs_only_itself, bad_lines)
{
    g_autofree char *dump = g_strdup_printf(
        "\xEF\xBB\xBF\r\n%s\r\n{\"paper\":\"p\",\"kind\":\"mark\",\"value\":\"keep\"}\r\n",
        bad_lines[_i]);
    g_autoptr(Marks) marks = open_as(nullptr, nullptr);
    g_autoptr(GError) error = nullptr;
    ck_assert_uint_eq(restore_text(marks, dump, &error).taken, 1);
    assert_contains(error->message, "dump:2: ");
    assert_contains(error->message, "1 line left out");
}
