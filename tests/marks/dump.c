#include "refdesk/marks/dump.h"

#include "support/marking.h"

static char *dump_of(const char *path)
{
    GString *out = g_string_new(nullptr);
    ck_assert(marks_dump(path, out, nullptr));
    return g_string_free(out, FALSE);
}

static RestoreCounts restore(const char *path, const char *dump, GError **error)
{
    RestoreCounts counts;
    const bool is_whole = marks_restore(path, "dump", dump, strlen(dump), &counts, error);
    ck_assert(is_whole == !error);
    return counts;
}

TEST(a_dump_restores_to_the_same_store)
{
    static const char *const odd[] = {"caf\xe9", "\x1b[2J\r\x7f\xc2\x9b\\\"",
                                      "e\xcc\x81 \xe2\x80\xae", "\xf0\x9d\xa0\x80 \xef\xbf\xbf",
                                      "\xed\xa0\x80"};
    g_autoptr(Marks) first = marks_open("first.db");
    make_every_edit(first);
    for (size_t i = 0; i < G_N_ELEMENTS(odd); i++) {
        write_text(first, EDIT_NOTE, odd[i], odd[i]);
        ck_assert(marks_save_query(first, odd[i], odd[i], nullptr));
    }
    g_autofree char *dump = dump_of("first.db");
    ck_assert(g_utf8_validate(dump, -1, nullptr));
    assert_lacks(dump, "\x1b");

    restore("second.db", dump, nullptr);
    g_autofree char *again = dump_of("second.db");
    ck_assert_str_eq(dump, again);
    g_autoptr(Marks) second = marks_open("second.db");
    assert_every_edit(second);
    for (size_t i = 0; i < G_N_ELEMENTS(odd); i++)
        ck_assert_str_eq(marks_paper(second, odd[i])->note, odd[i]);
    ck_assert_uint_eq(restore("second.db", dump, nullptr).restored, 0);
}

TEST(restoring_keeps_the_newer_of_each_item)
{
    g_autoptr(Marks) here = marks_open("here.db");
    g_autoptr(Marks) there = marks_open("there.db");
    write_text(here, EDIT_TAG, PAPER, "removed there");
    write_text(there, EDIT_TAG, PAPER, "removed here");
    decide(there, PAPER, DECISION_DROP);
    decide(here, PAPER, DECISION_KEEP);
    write_text(here, EDIT_NOTE, PAPER, "older");
    write_text(there, EDIT_NOTE, PAPER, "newer");
    write_text(here, EDIT_UNTAG, PAPER, "removed here");
    write_text(there, EDIT_UNTAG, PAPER, "removed there");

    g_autofree char *dump = dump_of("there.db");
    const RestoreCounts counts = restore("here.db", dump, nullptr);
    ck_assert_uint_eq(counts.restored, 2);
    ck_assert_uint_eq(counts.outdated, 2);
    ck_assert(marks_refresh(here));
    ck_assert_int_eq(marks_paper(here, PAPER)->decision, DECISION_KEEP);
    ck_assert_str_eq(marks_paper(here, PAPER)->note, "newer");
    ck_assert_ptr_null(marks_paper(here, PAPER)->tags[0]);
}

TEST(an_edit_outranks_an_item_from_a_fast_clock)
{
    const char *dump =
        "{\"paper\":\"p\",\"kind\":\"note\",\"value\":\"future\",\"changed\":9000000000000000}";
    restore(nullptr, dump, nullptr);
    g_autoptr(Marks) marks = marks_open(nullptr);
    write_text(marks, EDIT_NOTE, "p", "mine");
    ck_assert_uint_eq(restore(nullptr, dump, nullptr).outdated, 1);
}

static const char *const bad_lines[] = {
    "{\"paper\":\"p\",\"kind\":\"note\",\"value\":\"cut",
    "{\"paper\":\"p\",\"kind\":\"mark\",\"value\":\"perhaps\"}",
    "{\"paper\":\"p\",\"kind\":\"note\",\"value\":\"a\\u0000b\"}",
    "{\"paper\":\"p\",\"kind\":\"note\",\"value\":\"x\",\"changed\":\"today\"}",
    "{\"kind\":\"note\",\"value\":\"x\"}",
    "{\"arxiv_id\":\"2412.05717\",\"verdict\":\"REJECT\"}",
    "[1]",
};

TEST_EACH(a_bad_line_is_named_and_costs_only_itself, bad_lines)
{
    g_autofree char *dump = g_strdup_printf(
        "\xEF\xBB\xBF\r\n%s\r\n{\"paper\":\"p\",\"kind\":\"mark\",\"value\":\"keep\"}\r\n",
        bad_lines[_i]);
    g_autoptr(GError) error = nullptr;
    ck_assert_uint_eq(restore(nullptr, dump, &error).restored, 1);
    assert_contains(error->message, "dump:2: ");
    assert_contains(error->message, "1 line left out");
}
