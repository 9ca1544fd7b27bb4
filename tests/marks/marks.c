#include "refdesk/base/error.h"
#include "refdesk/base/hash.h"
#include "support/marking.h"

static const char *note_of(Marks *marks)
{
    run_request(marks, REQUEST_REFRESH, nullptr);
    return marks_paper(marks, PAPER)->note;
}

TEST(reading_creates_nothing)
{
    g_autoptr(Marks) marks = open_as(nullptr, nullptr);
    ck_assert_ptr_null(marks_problem(marks));
    ck_assert_str_eq(note_of(marks), "");
    ck_assert_ptr_null(marks_paper(marks, PAPER)->tags[0]);
    ck_assert(!marks_update(marks));
    ck_assert(!try_request(marks, REQUEST_UNDO, nullptr, nullptr));
    g_free(history_text(marks, PAPER));
    ck_assert(!g_file_test(".local", G_FILE_TEST_EXISTS));
}

TEST(every_kind_of_edit_is_there_after_reopening)
{
    g_autoptr(Marks) writer = open_as(nullptr, nullptr);
    ck_assert(marks_are_empty(writer));
    make_every_edit(writer);
    g_autoptr(Marks) reader = open_as(nullptr, nullptr);
    assert_every_edit(writer);
    assert_every_edit(reader);
    ck_assert_ptr_null(marks_team(reader)[0]);
}

TEST(an_id_stays_text)
{
    g_autoptr(Marks) marks = open_as(":memory:", nullptr);
    decide(marks, "2412.05710", DECISION_KEEP);
    g_autoptr(Marks) again = open_as(":memory:", nullptr);
    ck_assert_int_eq(marks_paper(again, "2412.05710")->decision, DECISION_KEEP);
    ck_assert_int_eq(marks_paper(again, "2412.0571")->decision, DECISION_NONE);
}

TEST(a_bad_edit_stops_its_whole_step)
{
    g_autoptr(Marks) marks = open_as(nullptr, nullptr);
    g_autoptr(MarksRequest) request = request_new(REQUEST_EDIT, nullptr);
    request_add_edit(request, &(MarkEdit){.kind = EDIT_NOTE, .text = "lost"});
    request_add_edit(request, &(MarkEdit){.kind = EDIT_TAG, .text = " \n"});
    request_add_paper(request, PAPER, nullptr);
    ck_assert(!marks_run(marks, request, nullptr));
    ck_assert(!try_edit(marks, "", (MarkEdit){.kind = EDIT_READ, .value = 1}, nullptr));
    ck_assert_str_eq(note_of(marks), "");
}

TEST(two_edits_that_did_not_see_each_other_are_both_kept)
{
    g_autoptr(Marks) here = open_as(nullptr, nullptr);
    g_autoptr(Marks) there = open_as(nullptr, nullptr);
    write_text(here, EDIT_NOTE, PAPER, "draft");
    write_text(there, EDIT_NOTE, PAPER, "from a script");
    make_edit(here, PAPER, (MarkEdit){.kind = EDIT_NOTE, .text = "typed", .seen = "draft"});
    ck_assert_str_eq(note_of(there), "from a script\n\ntyped");
    make_edit(here, PAPER,
              (MarkEdit){.kind = EDIT_NOTE, .text = "both", .seen = "from a script\n\ntyped"});
    ck_assert_str_eq(note_of(there), "both");
    run_request(here, REQUEST_UNDO, nullptr);
    ck_assert_str_eq(note_of(there), "from a script\n\ntyped");
}

TEST(undo_and_redo_walk_through_the_steps_of_any_process)
{
    g_autoptr(Marks) marks = open_as(nullptr, nullptr);
    make_every_edit(marks);
    const int64_t decided = marks_paper(marks, PAPER)->decided;
    decide(marks, PAPER, DECISION_DROP);
    write_text(marks, EDIT_NOTE, PAPER, "");

    g_autoptr(Marks) later = open_as(nullptr, nullptr);
    run_request(later, REQUEST_UNDO, nullptr);
    run_request(later, REQUEST_UNDO, nullptr);
    assert_every_edit(later);
    ck_assert_int_eq(marks_paper(later, PAPER)->decided, decided);
    run_request(marks, REQUEST_REDO, nullptr);
    ck_assert_int_eq(marks_paper(marks, PAPER)->decision, DECISION_DROP);
    ck_assert_str_ne(note_of(marks), "");

    decide(marks, "other", DECISION_KEEP);
    g_autoptr(GError) error = nullptr;
    ck_assert(!try_request(marks, REQUEST_REDO, nullptr, &error));
    ck_assert_int_eq(error->code, ERROR_NOT_FOUND);
    for (int i = 0; i < 3; i++)
        run_request(marks, REQUEST_UNDO, nullptr);
    ck_assert_str_eq(marks_paper(marks, PAPER)->key, "");
    ck_assert(!try_request(marks, REQUEST_UNDO, nullptr, nullptr));
}

TEST(undo_takes_back_only_my_own_steps)
{
    g_autoptr(Marks) ana = open_as(nullptr, "ana");
    g_autoptr(Marks) ben = open_as(nullptr, "ben");
    write_text(ana, EDIT_NOTE, PAPER, "mine");
    write_text(ben, EDIT_NOTE, PAPER, "theirs");
    run_request(ana, REQUEST_UNDO, nullptr);
    ck_assert(!try_request(ana, REQUEST_UNDO, nullptr, nullptr));
    ck_assert_str_eq(note_of(ana), "");
    ck_assert_str_eq(note_of(ben), "theirs");
}

TEST(the_history_has_every_value_in_order)
{
    g_autoptr(Marks) marks = open_as(nullptr, "ana");
    write_text(marks, EDIT_NOTE, PAPER, "one");
    decide(marks, PAPER, DECISION_KEEP);
    write_text(marks, EDIT_NOTE, PAPER, "two");
    run_request(marks, REQUEST_UNDO, nullptr);
    g_autofree char *history = history_text(marks, PAPER);
    ck_assert_str_eq(history, "ana note: one\nana mark: keep\nana note: two\nana note: one\n");
}

TEST(marks_under_a_record_id_join_their_paper_without_a_write)
{
    g_autoptr(Marks) marks = open_as("marks.db", nullptr);
    decide(marks, "record", DECISION_DROP);
    decide(marks, PAPER, DECISION_KEEP);
    write_text(marks, EDIT_TAG, PAPER, "old");
    write_text(marks, EDIT_UNTAG, "record", "old");
    write_text(marks, EDIT_NOTE, "record", "joined");
    g_autofree char *before = output_of("cksum marks.db*");
    marks_join(marks, &(RecordOfPaper){"record", PAPER}, 1);
    ck_assert_int_eq(marks_paper(marks, PAPER)->decision, DECISION_KEEP);
    ck_assert_str_eq(note_of(marks), "joined");
    ck_assert_ptr_null(marks_paper(marks, PAPER)->tags[0]);
    g_autofree char *after = output_of("cksum marks.db*");
    ck_assert_str_eq(before, after);

    write_text(marks, EDIT_NOTE, PAPER, "edited");
    ck_assert_str_eq(note_of(marks), "edited");
    run_request(marks, REQUEST_UNDO, nullptr);
    ck_assert_str_eq(note_of(marks), "joined");
}

static void count_kept(uint64_t, Decision decision, int64_t decided, void *count)
{
    *(int *)count += decision == DECISION_KEEP && decided > 0;
}

static int kept_in(Marks *marks)
{
    int kept = 0;
    run_request(marks, REQUEST_REFRESH, nullptr);
    marks_each_decision(marks, count_kept, &kept);
    return kept;
}

TEST(a_snapshot_and_the_steps_after_it_give_the_present)
{
    g_autoptr(Marks) writer = open_as(nullptr, nullptr);
    g_autoptr(Marks) follower = open_as(nullptr, nullptr);
    make_every_edit(writer);
    ck_assert_int_eq(kept_in(follower), 1);
    ck_assert(keep_many(writer, 3000, nullptr));
    decide(writer, "2501.00007", DECISION_DROP);
    g_autoptr(Marks) fresh = open_as(nullptr, nullptr);
    ck_assert_int_eq(kept_in(fresh), 3000);
    ck_assert_int_eq(kept_in(follower), 3000);
    run_request(writer, REQUEST_UNDO, nullptr);
    ck_assert_int_eq(kept_in(follower), 3001);
    run_request(writer, REQUEST_UNDO, nullptr);
    ck_assert_int_eq(kept_in(follower), 1);
    assert_every_edit(follower);
}

TEST(what_is_sent_is_saved_in_order_and_shown_only_then)
{
    Marks *marks = open_as(nullptr, nullptr);
    ck_assert(marks_are_empty(marks));
    marks_send(marks, request_many_keeps(2000), 0);
    marks_send(marks, request_new(REQUEST_UNDO, nullptr), 0);
    marks_send(marks, request_many_keeps(3), 0);
    ck_assert(marks_are_saving(marks) && marks_are_empty(marks));
    marks_finish(marks);
    g_autoptr(MarksRequest) first = marks_collect(marks);
    ck_assert_uint_eq(request_receipt(first)->papers, 2000);
    ck_assert_int_eq(kept_in(marks), 3);
    marks_send(marks, request_many_keeps(5), 0);
    marks_free(marks);
    g_autoptr(Marks) again = open_as(nullptr, nullptr);
    ck_assert_int_eq(kept_in(again), 5);
}

TEST(an_empty_text_forgets_a_saved_query)
{
    g_autoptr(Marks) marks = open_as(nullptr, nullptr);
    make_edit(marks, "", (MarkEdit){.kind = EDIT_QUERY, .name = "todo", .text = "mark:none"});
    make_edit(marks, "", (MarkEdit){.kind = EDIT_QUERY, .name = "todo", .text = ""});
    g_autoptr(GHashTable) queries = marks_saved_queries(marks);
    ck_assert_uint_eq(g_hash_table_size(queries), 0);
}

TEST(a_new_name_takes_my_marks_and_my_undo_along)
{
    g_autoptr(Marks) login = open_as(nullptr, "login");
    make_every_edit(login);
    ck_assert(keep_many(login, 600, nullptr));
    run_request(login, REQUEST_RENAME, "ana");
    g_autoptr(Marks) ana = open_as(nullptr, "Ana");
    ck_assert_ptr_null(marks_team(ana)[0]);
    ck_assert_int_eq(kept_in(ana), 601);
    run_request(ana, REQUEST_UNDO, nullptr);
    ck_assert_int_eq(kept_in(ana), 1);
    assert_every_edit(ana);
}
