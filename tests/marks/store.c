#include "support/marking.h"

#include <signal.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define STORE "store/marks.db"

static const MarkEdit drop = {.kind = EDIT_DECISION, .value = DECISION_DROP};

static void run_sql(const char *sql)
{
    sqlite3 *db = nullptr;
    ck_assert_int_eq(sqlite3_open(STORE, &db), SQLITE_OK);
    ck_assert_int_eq(sqlite3_exec(db, sql, nullptr, nullptr, nullptr), SQLITE_OK);
    sqlite3_close(db);
}

static void make_store(void)
{
    g_autoptr(Marks) marks = open_as(STORE, nullptr);
    make_every_edit(marks);
    ck_assert(keep_many(marks, 500, nullptr));
}

static void assert_refused(Marks *marks, const char *cause)
{
    g_autofree char *before = output_of("cksum store/*");
    g_autoptr(GError) error = nullptr;
    ck_assert(!try_edit(marks, PAPER, drop, &error));
    assert_contains(error->message, cause);
    ck_assert_int_ne(marks_paper(marks, PAPER)->decision, DECISION_DROP);
    g_autofree char *after = output_of("cksum store/*");
    ck_assert_str_eq(before, after);
}

static void make_format_1(void)
{
    ck_assert_int_eq(mkdir("store", 0700), 0);
    g_autofree char *sql = read_file(SOURCE_DIR "/tests/marks/version1.sql");
    run_sql(sql);
    g_free(output_of("cp " STORE " original"));
}

TEST(a_store_of_format_1_is_read_as_it_is_and_copied_before_its_first_change)
{
    make_format_1();
    write_file(STORE ".format1", "the copy of some earlier store");
    g_autoptr(Marks) marks = open_as(STORE, "ana");
    assert_every_edit(marks);
    g_autofree char *before = dump_of(marks);
    g_free(output_of("cmp original " STORE));

    decide(marks, "other", DECISION_DROP);
    g_free(output_of("cmp original " STORE ".format1-2 && grep earlier " STORE ".format1"));
    g_autoptr(Marks) again = open_as(STORE, "ana");
    assert_every_edit(again);
    g_autofree char *after = dump_of(again);
    assert_contains(after, before);
    run_request(again, REQUEST_UNDO, nullptr);
    ck_assert(!try_request(again, REQUEST_UNDO, nullptr, nullptr));
    write_text(again, EDIT_NOTE, PAPER, "new");
    ck_assert_str_eq(marks_paper(again, PAPER)->note, "new");
}

TEST(a_store_of_format_2_opens_whole)
{
    ck_assert_int_eq(mkdir("store", 0700), 0);
    g_autofree char *sql = read_file(SOURCE_DIR "/tests/marks/version2.sql");
    run_sql(sql);
    g_autoptr(Marks) marks = open_as(STORE, "ana");
    assert_every_edit(marks);
    g_free(dump_of(marks));
    decide(marks, PAPER, DECISION_DROP);
}

static const char *const damage[] = {
    "UPDATE change SET value = replace(value, 'again', 'agaim') WHERE kind = 'note'",
    "UPDATE change SET value = 'drop' WHERE kind = 'mark'",
    "UPDATE change SET value = 'See Table 3.' WHERE kind = 'reply'",
    "UPDATE change SET comment = 'How?' WHERE kind = 'reply'",
    "UPDATE change SET name = 'asl' WHERE name = 'ask'",
    "UPDATE change SET screener = 'other' WHERE kind = 'note'",
    "UPDATE change SET paper = '2412.05711' WHERE kind = 'note'",
    "UPDATE change SET verdict = 'ACCEPT' WHERE kind = 'mark'",
    "UPDATE change SET value = 'mark:keep' WHERE kind = 'query'",
    "DELETE FROM change WHERE kind = 'note'",
};

/* Each kind of damage is tried in a small store, and in one that has a snapshot before it. */
TEST_TIMES(damage_to_any_text_is_told_and_costs_a_dump_only_that_text, 2 * G_N_ELEMENTS(damage))
{
    g_autoptr(Marks) writer = open_as(STORE, nullptr);
    ck_assert(keep_many(writer, _i % 2 ? 500 : 1, nullptr));
    make_every_edit(writer);
    run_sql(damage[_i / 2]);
    g_autoptr(Marks) marks = open_as(STORE, nullptr);
    ck_assert_str_eq(marks_paper(marks, PAPER)->note, "");
    assert_contains(marks_problem(marks), "damaged");
    assert_refused(marks, "damaged");

    g_autoptr(Marks) rescuer = open_as(STORE, nullptr);
    g_autoptr(MarksRequest) dump = request_new(REQUEST_DUMP, nullptr);
    ck_assert(!marks_run(rescuer, dump, nullptr));
    assert_contains(request_receipt(dump)->dump->str, "\"name\":\"group\"");
}

TEST(damage_to_the_snapshot_is_told_and_costs_a_dump_nothing)
{
    make_store();
    run_sql("UPDATE snapshot SET bundle = CAST(replace(hex(bundle), 'AA', 'AB') AS BLOB)");
    g_autoptr(Marks) marks = open_as(STORE, nullptr);
    assert_contains(marks_problem(marks), "damaged");
    g_autoptr(Marks) rescuer = open_as(STORE, nullptr);
    g_autoptr(Marks) rescued = open_as("new.db", nullptr);
    restore_from(rescued, rescuer);
    assert_every_edit(rescued);
}

TEST(a_failed_read_is_a_problem_until_one_succeeds)
{
    write_file("store", "not a folder");
    g_autoptr(Marks) marks = open_as(STORE, nullptr);
    assert_contains(marks_problem(marks), "Not a directory");
    ck_assert_int_eq(unlink("store"), 0);
    make_store();
    run_request(marks, REQUEST_REFRESH, nullptr);
    ck_assert_ptr_null(marks_problem(marks));
    assert_every_edit(marks);
}

static const struct {
    const char *shell;
    const char *sql;
    const char *cause;
} spoilt[] = {
    {nullptr, "PRAGMA user_version = 99", "newer version"},
    {nullptr, "PRAGMA application_id = 7", "not a marks store"},
    {nullptr, "DROP TABLE change", "damaged"},
    {"rm store/*", "CREATE TABLE recipes (name)", "not a marks store"},
    {"echo '{\"verdict\": \"REJECT\"}' > " STORE, nullptr, "not a marks store"},
    {"echo > " STORE, nullptr, "not a marks store"},
    {"dd if=/dev/null of=" STORE " bs=4096 seek=3", nullptr, "damaged"},
    {"dd if=/dev/zero of=" STORE " bs=4096 seek=5 count=1 conv=notrunc", nullptr, "damaged"},
};

TEST_EACH(a_store_that_cannot_be_used_is_refused_and_left_untouched, spoilt)
{
    make_store();
    if (spoilt[_i].shell)
        g_free(output_of("%s", spoilt[_i].shell));
    if (spoilt[_i].sql)
        run_sql(spoilt[_i].sql);
    g_autoptr(Marks) marks = open_as(STORE, nullptr);
    assert_refused(marks, spoilt[_i].cause);
    assert_contains(marks_problem(marks), spoilt[_i].cause);
    ck_assert_str_eq(marks_paper(marks, PAPER)->note, "");
}

TEST(a_store_that_a_newer_version_takes_over_is_refused_from_then_on)
{
    g_autoptr(Marks) marks = open_as(STORE, nullptr);
    make_every_edit(marks);
    run_sql("PRAGMA user_version = 99");
    assert_refused(marks, "newer version");
}

static const char *const read_only[] = {STORE, "store"};

TEST_EACH(a_read_only_store_is_read_but_not_written, read_only)
{
    make_store();
    ck_assert_int_eq(chmod(read_only[_i], 0500), 0);
    g_autoptr(Marks) marks = open_as(STORE, nullptr);
    assert_refused(marks, "read-only");
    assert_every_edit(marks);
    ck_assert_int_eq(chmod(read_only[_i], 0700), 0);
    decide(marks, PAPER, DECISION_DROP);
}

TEST(a_mark_never_goes_into_a_file_that_has_been_replaced)
{
    g_autoptr(Marks) marks = open_as(STORE, nullptr);
    make_every_edit(marks);
    g_free(output_of("cp " STORE " copy && mv copy " STORE));
    decide(marks, "later", DECISION_MAYBE);
    g_autoptr(Marks) again = open_as(STORE, nullptr);
    ck_assert_int_eq(marks_paper(again, "later")->decision, DECISION_MAYBE);
    assert_every_edit(again);
}

TEST(a_write_that_finds_no_room_changes_nothing)
{
    make_store();
    g_autoptr(Marks) marks = open_as(STORE, nullptr);
    struct rlimit usual;
    ck_assert_int_eq(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){200000, usual.rlim_max}), 0);
    g_autoptr(GError) error = nullptr;
    const bool is_saved = keep_many(marks, 5000, &error);
    ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &usual), 0);
    ck_assert(!is_saved);
    assert_contains(error->message, STORE);

    g_autoptr(Marks) again = open_as(STORE, nullptr);
    g_autofree char *key = numbered_key(500);
    ck_assert_int_eq(marks_paper(marks, key)->decision, DECISION_NONE);
    ck_assert_int_eq(marks_paper(again, key)->decision, DECISION_NONE);
    assert_every_edit(again);
    ck_assert(keep_many(marks, 5000, nullptr));
}

/* Writes rising numbers to two notes in one step, and reports each once it is saved. */
static void count_until_killed(int report)
{
    Marks *marks = open_as(STORE, nullptr);
    for (int number = (int)strtol(marks_paper(marks, "a")->note, nullptr, 10) + 1;; number++) {
        g_autofree char *note = g_strdup_printf("%-6000d", number);
        g_autoptr(MarksRequest) request = request_new(REQUEST_EDIT, nullptr);
        request_add_edit(request, &(MarkEdit){.kind = EDIT_NOTE, .text = note});
        request_add_paper(request, "a", nullptr);
        request_add_paper(request, "z", nullptr);
        if (!marks_run(marks, request, nullptr) || write(report, &number, sizeof number) < 0)
            _exit(1);
    }
}

TEST(a_killed_writer_loses_nothing_that_it_had_saved)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    int saved = 0;
    for (int round = 0; round < 40; round++) {
        int ends[2];
        ck_assert_int_eq(pipe(ends), 0);
        const pid_t child = fork();
        if (child == 0)
            count_until_killed(ends[1]);
        close(ends[1]);
        if (round % 4 != 0)
            ck_assert_int_gt(read(ends[0], &saved, sizeof saved), 0);
        /* This picks the moment of the kill; nothing is being waited for. */
        g_usleep(g_rand_int_range(random, 0, 4000));
        kill(child, SIGKILL);
        int status = 0;
        waitpid(child, &status, 0);
        ck_assert(WIFSIGNALED(status));
        while (read(ends[0], &saved, sizeof saved) > 0)
            continue;
        close(ends[0]);

        g_autoptr(Marks) marks = open_as(STORE, nullptr);
        ck_assert_int_ge((int)strtol(marks_paper(marks, "a")->note, nullptr, 10), saved);
        ck_assert_str_eq(marks_paper(marks, "a")->note, marks_paper(marks, "z")->note);
        ck_assert_ptr_null(marks_problem(marks));
    }
}

constexpr int WRITERS = 4;
constexpr int TAGS_EACH = 25;

static void add_tags(int writer)
{
    Marks *marks = open_as(STORE, nullptr);
    for (int i = 0; i < TAGS_EACH; i++) {
        g_autofree char *tag = g_strdup_printf("%d-%d", writer, i);
        if (!try_edit(marks, PAPER, (MarkEdit){.kind = EDIT_TAG, .text = tag}, nullptr))
            _exit(1);
    }
    _exit(0);
}

TEST(writers_racing_to_make_and_change_a_store_all_succeed)
{
    for (int writer = 0; writer < WRITERS; writer++) {
        if (fork() == 0)
            add_tags(writer);
    }
    for (int status = 0; wait(&status) > 0;)
        ck_assert_int_eq(status, 0);
    g_autoptr(Marks) marks = open_as(STORE, nullptr);
    ck_assert_uint_eq(g_strv_length((char **)marks_paper(marks, PAPER)->tags), WRITERS * TAGS_EACH);
}

TEST(a_first_screen_goes_ahead_of_a_store_that_is_slow_to_read)
{
    g_autoptr(Marks) earlier = open_as("m.db", "ana");
    decide(earlier, PAPER, DECISION_KEEP);
    sqlite3 *other = nullptr;
    ck_assert_int_eq(sqlite3_open("m.db", &other), SQLITE_OK);
    ck_assert_int_eq(sqlite3_exec(other, "BEGIN EXCLUSIVE", nullptr, nullptr, nullptr), SQLITE_OK);
    g_autoptr(Marks) marks =
        marks_new(&(MarksOptions){.path = "m.db", .screener = "ana", .live = true});
    marks_go_ahead(marks, 0);
    ck_assert(marks_are_arriving(marks) && marks_are_empty(marks));
    sqlite3_close(other);
    marks_arrive(marks);
    ck_assert(!marks_are_arriving(marks) && marks_update(marks));
    ck_assert_int_eq(marks_paper(marks, PAPER)->decision, DECISION_KEEP);
}
