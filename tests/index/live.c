/* The index under the browser, while its input changes. */
#include "support/indexing.h"

#include "refdesk/base/file.h"
#include "refdesk/base/hash.h"

#include <unistd.h>

/* Returns the end to write to. */
static int pipe_into_input(void)
{
    int ends[2];
    ck_assert(pipe(ends) == 0 && dup2(ends[0], STDIN_FILENO) == STDIN_FILENO);
    close(ends[0]);
    return ends[1];
}

static void send_text(int fd, const char *text)
{
    ck_assert(file_write_all(fd, text, strlen(text)));
}

TEST(records_from_a_pipe_show_while_it_is_open)
{
    const int fd = pipe_into_input();
    append_reviews("file", 9, 1, 0);
    g_autoptr(Index) index = open_live("- file");
    await_text(index, ids_of, "[r9]");
    send_text(fd, "{\"id\":\"a\",\"lead\":\"edited\"}{\"id\":\"b\",");
    await_text(index, ids_of, "[a r9]");
    ck_assert(index_progress(index).loading);
    assert_text(ids_with(index, "edited"), "[a]");
    send_text(fd, "\"lead\":\"edited\"}");
    await_text(index, ids_of, "[a b r9]");
    assert_text(ids_with(index, "edited"), "[a b]");
    ck_assert_uint_eq(index_find_record(index, hash_text("r9")), 0);
    assert_text(problems_of(index), "");
}

TEST(a_long_pipe_gives_the_answers_of_a_file)
{
    const int fd = pipe_into_input();
    g_autoptr(Index) index = open_live("-");
    for (int first = 0; first < 1000; first += 200) {
        g_autoptr(GString) lines = review_lines(first, 200, 2000, "\n");
        g_autofree char *last = g_strdup_printf("r%d]", first + 199);
        send_text(fd, lines->str);
        append_file("file", lines->str);
        await_text(index, ids_of, last);
    }
    close(fd);
    ck_assert(index_wait(index, true, 100000));
    g_autoptr(Index) file = open_index("file", true);
    g_autofree char *expected = answers_of(file);
    g_autofree char *found = answers_of(index);
    ck_assert(strcmp(found, expected) == 0);
}

TEST_TIMES(a_growing_file_is_followed_and_rows_keep_their_names, 2)
{
    const int count = _i ? LARGE_COUNT : 3;
    append_reviews("input", 1, count, LARGE_PADDING);
    g_autoptr(Index) index = open_live("input");
    ck_assert(index_wait(index, true, 100000));
    append_file("input", "{\"id\":\"late\",\"lead\":");
    await_text(index, problems_of, "cut off");
    append_file("input", "\"edited\"}\n");
    await_text(index, ids_of, " late]");
    assert_text(problems_of(index), "");
    assert_text(ids_with(index, "edited"), "[late]");
    ck_assert_uint_eq(index_progress(index).reviews, count + 1);
    ck_assert_str_eq(index_text(index, 1, FIELD_ID), "r2");
}

static const char *const changes[][3] = {
    {"in", "cp new in/0", "[r9 r1 r2 r3]"},
    {"in", "mkdir in/z && cp new in/z", "[r1 r2 r3 r9]"},
    {"in", "rm in/b", "[r1 r2]"},
    {"in/a", "mv new in/a", "[r9]"},
    {"in/a", "head -n 1 in/a >new && cat new >in/a", "[r1]"},
    {"link", "cat new >>in/a", "[r1 r2 r9]"},
    {"in/a later/c", "mkdir later && cp new later/c", "[r1 r2 r9]"},
};

TEST_EACH(files_may_come_go_and_change, changes)
{
    g_free(output_of("mkdir in && ln -s in/a link"));
    append_reviews("in/a", 1, 2, 0);
    append_reviews("in/b", 3, 1, 0);
    append_reviews("new", 9, 1, 0);
    g_autoptr(Index) index = open_live(changes[_i][0]);
    ck_assert(index_wait(index, true, 100000));
    g_free(output_of("%s", changes[_i][1]));
    await_text(index, ids_of, changes[_i][2]);
    assert_text(ids_with(index, "w*"), changes[_i][2]);
    ck_assert_str_eq(index_text(index, 1, FIELD_ID), strstr(changes[_i][2], "r2") ? "r2" : "");
}

TEST(a_file_cut_short_between_two_records_gives_a_message)
{
    append_reviews("input", 1, 3, 0);
    g_autoptr(Index) index = open_live("input");
    ck_assert(index_wait(index, true, 100000));
    ck_assert_int_eq(truncate("input", index_size(index, 0) + 1), 0);
    await_text(index, problems_of, "cut short, and has lost 2 reviews");
    assert_text(ids_of(index), "[r1]");
}

/* How often the index's threads have run; "" on a system that does not say. */
static char *count_wake_ups(void)
{
    return output_of("for task in /proc/%d/task/*; do if grep -qsx refdesk $task/comm; then"
                     " grep ctxt_switches $task/status; fi; done",
                     (int)getpid());
}

TEST(nothing_wakes_it_at_rest_not_even_a_busy_neighbour)
{
    append_reviews("input", 1, 3, 0);
    append_file("neighbour", "");
    g_autoptr(Index) index = open_live("input");
    await_text(index, ids_of, "[r1 r2 r3]");
    /* The threads come to rest a little after the last news. */
    for (int tries = 0;; tries++) {
        g_autofree char *before = count_wake_ups();
        append_file("neighbour", "more");
        const bool has_news = await_news(100);
        g_autofree char *after = count_wake_ups();
        if (!has_news && strcmp(before, after) == 0)
            break;
        index_update(index);
        ck_assert_int_lt(tries, 100);
    }
    ck_assert(!index_update(index));
}
