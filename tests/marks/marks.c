#include "refdesk/marks/marks.h"

#include "refdesk/base/error.h"
#include "support/marking.h"

static void count_kept(const PaperMarks *paper, void *count)
{
    *(int *)count += paper->decision == DECISION_KEEP;
}

TEST(opening_and_reading_create_nothing)
{
    g_autoptr(Marks) marks = marks_open(nullptr);
    ck_assert_ptr_null(marks_problem(marks));
    ck_assert_str_eq(marks_paper(marks, PAPER)->note, "");
    ck_assert_ptr_null(marks_paper(marks, PAPER)->tags[0]);
    ck_assert(!marks_refresh(marks));
    ck_assert(!g_file_test(".local", G_FILE_TEST_EXISTS));
}

TEST(every_kind_of_edit_is_there_after_reopening)
{
    g_autoptr(Marks) writer = marks_open(nullptr);
    make_every_edit(writer);
    g_autoptr(Marks) reader = marks_open(nullptr);
    assert_every_edit(writer);
    assert_every_edit(reader);
}

TEST(an_id_stays_text)
{
    g_autoptr(Marks) marks = marks_open(":memory:");
    decide(marks, "2412.05710", DECISION_KEEP);
    g_autoptr(Marks) again = marks_open(":memory:");
    ck_assert_int_eq(marks_paper(again, "2412.05710")->decision, DECISION_KEEP);
    ck_assert_int_eq(marks_paper(again, "2412.0571")->decision, DECISION_NONE);
}

TEST(a_bad_edit_stops_its_whole_step)
{
    g_autoptr(Marks) marks = marks_open(nullptr);
    const MarkEdit edits[] = {{.kind = EDIT_NOTE, .key = PAPER, .text = "lost"},
                              {.kind = EDIT_TAG, .key = PAPER, .text = " \n"}};
    ck_assert(!marks_apply(marks, edits, 2, nullptr));
    ck_assert(
        !marks_apply(marks, &(MarkEdit){.kind = EDIT_READ, .key = "", .value = 1}, 1, nullptr));
    ck_assert_str_eq(marks_paper(marks, PAPER)->note, "");
}

TEST(a_stale_writer_changes_only_its_own_item)
{
    g_autoptr(Marks) first = marks_open(nullptr);
    g_autoptr(Marks) second = marks_open(nullptr);
    ck_assert_str_eq(marks_paper(second, PAPER)->note, "");
    write_text(first, EDIT_NOTE, PAPER, "ask");
    decide(second, PAPER, DECISION_DROP);
    ck_assert_ptr_nonnull(marks_undo(second, nullptr));
    ck_assert(marks_refresh(second));
    ck_assert(!marks_refresh(second));
    ck_assert_str_eq(marks_paper(second, PAPER)->note, "ask");
    ck_assert_int_eq(marks_paper(second, PAPER)->decision, DECISION_NONE);
}

TEST(undo_and_redo_walk_through_the_steps)
{
    g_autoptr(Marks) marks = marks_open(nullptr);
    make_every_edit(marks);
    const int64_t decided = marks_paper(marks, PAPER)->decided;
    const MarkEdit edits[] = {{.kind = EDIT_DECISION, .key = PAPER, .value = DECISION_DROP},
                              {.kind = EDIT_DECISION, .key = PAPER, .value = DECISION_MAYBE},
                              {.kind = EDIT_UNTAG, .key = PAPER, .text = "group"},
                              {.kind = EDIT_NOTE, .key = PAPER, .text = ""}};
    ck_assert(marks_apply(marks, edits, G_N_ELEMENTS(edits), nullptr));
    const GArray *undone = marks_undo(marks, nullptr);
    ck_assert_str_eq(g_array_index(undone, MarkEdit, 3).key, PAPER);
    assert_every_edit(marks);
    ck_assert_int_eq(marks_paper(marks, PAPER)->decided, decided);
    ck_assert_ptr_nonnull(marks_redo(marks, nullptr));
    ck_assert_int_eq(marks_paper(marks, PAPER)->decision, DECISION_MAYBE);

    ck_assert_ptr_nonnull(marks_undo(marks, nullptr));
    decide(marks, "other", DECISION_KEEP);
    g_autoptr(GError) error = nullptr;
    ck_assert_ptr_null(marks_redo(marks, &error));
    ck_assert_int_eq(error->code, ERROR_NOT_FOUND);
}

TEST(undo_leaves_what_another_process_wrote_since)
{
    g_autoptr(Marks) mine = marks_open(nullptr);
    g_autoptr(Marks) theirs = marks_open(nullptr);
    write_text(mine, EDIT_NOTE, PAPER, "mine");
    write_text(theirs, EDIT_NOTE, PAPER, "theirs");
    g_autoptr(GError) error = nullptr;
    ck_assert_ptr_null(marks_undo(mine, &error));
    assert_contains(error->message, "changed elsewhere");
    marks_refresh(mine);
    ck_assert_str_eq(marks_paper(mine, PAPER)->note, "theirs");
}

TEST(moving_keeps_the_newer_of_each_item)
{
    g_autoptr(Marks) marks = marks_open(nullptr);
    decide(marks, "record", DECISION_DROP);
    decide(marks, PAPER, DECISION_KEEP);
    write_text(marks, EDIT_TAG, PAPER, "old");
    write_text(marks, EDIT_UNTAG, "record", "old");
    write_text(marks, EDIT_NOTE, "record", "moved");
    ck_assert_int_eq(marks_paper(marks, "record")->decision, DECISION_DROP);
    ck_assert(marks_move(marks, "record", PAPER, nullptr));
    ck_assert_int_eq(marks_paper(marks, "record")->decision, DECISION_NONE);
    ck_assert_int_eq(marks_paper(marks, PAPER)->decision, DECISION_KEEP);
    ck_assert_str_eq(marks_paper(marks, PAPER)->note, "moved");
    ck_assert_ptr_null(marks_paper(marks, PAPER)->tags[0]);
}

TEST(lookups_and_a_scan_agree_on_a_bulk_edit)
{
    enum { COUNT = 3000 };
    g_autoptr(Marks) writer = marks_open(nullptr);
    ck_assert(keep_many(writer, COUNT, nullptr));
    g_autoptr(Marks) reader = marks_open(nullptr);
    for (int i = 0; i <= COUNT; i++) {
        g_autofree char *key = numbered_key(i);
        ck_assert_int_eq(marks_paper(reader, key)->decision, i < COUNT);
    }
    int kept = 0;
    marks_each(reader, count_kept, &kept);
    marks_each(writer, count_kept, &kept);
    ck_assert_ptr_nonnull(marks_undo(writer, nullptr));
    marks_each(writer, count_kept, &kept);
    ck_assert_int_eq(kept, 2 * COUNT);
}

TEST(an_empty_text_forgets_a_saved_query)
{
    g_autoptr(Marks) marks = marks_open(nullptr);
    ck_assert(marks_save_query(marks, "todo", "mark:none", nullptr));
    ck_assert(marks_save_query(marks, "todo", "", nullptr));
    g_autoptr(GHashTable) queries = marks_saved_queries(marks);
    ck_assert_uint_eq(g_hash_table_size(queries), 0);
}
