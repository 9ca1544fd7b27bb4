#include "support/indexing.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#define ROOT ".cache/refdesk/index"

static void build(const char *paths)
{
    index_free(open_index(paths, false));
}

/* Small files are read whole and large ones in stretches, so each kind has its own checks. */
static void write_input(bool large)
{
    append_reviews("input", 1, large ? LARGE_COUNT : 20, large ? LARGE_PADDING : 0);
    append_file("input", "{\"id\":\"cut\",\"verdict\":\"\n");
    append_reviews("input", 5000, 2, 0);
    await_stamp("input");
}

/* A second link to each file of the cache shows later which ones were written again. */
static void remember_cache(void)
{
    g_free(output_of("mkdir kept && find " ROOT " -type f -exec sh -c"
                     " 'for f; do ln $f kept/$(echo $f | tr /. --); done' sh {} +"));
}

static int count_files(const char *tests)
{
    g_autofree char *count = output_of("find " ROOT " -type f %s | wc -l", tests);
    return (int)g_ascii_strtoll(count, nullptr, 10);
}

static int count_rewritten(void)
{
    return count_files("-links 1 ! -name source ! -name '*.path'");
}

TEST_TIMES(a_second_reading_writes_nothing_and_answers_the_same, 2)
{
    write_input(_i);
    build("input");
    remember_cache();
    assert_cache_is_right("input");
    ck_assert_int_eq(count_files("-name '*.words'"), _i ? 3 : 1);
    ck_assert_int_eq(count_rewritten(), 0);
}

TEST(appending_rewrites_only_the_last_segment)
{
    write_input(true);
    build("input");
    remember_cache();
    append_reviews("input", 6000, 3, 0);
    assert_cache_is_right("input");
    ck_assert_int_eq(count_rewritten(), 2);
}

static const char *const folder_changes[] = {
    "echo '{\"id\":\"new\",\"lead\":\"edited\"}' >in/700a",
    "echo '{\"id\":\"new\",\"lead\":\"edited\"}' >in/700",
    "rm in/700",
    "mv in/700 in/700a",
};

TEST_EACH(a_change_in_a_folder_rewrites_only_its_group, folder_changes)
{
    ck_assert_int_eq(mkdir("in", 0700), 0);
    for (int number = 0; number < 1000; number++) {
        g_autofree char *path = g_strdup_printf("in/%d", number);
        append_reviews(path, number, 1, 0);
    }
    await_stamp("in/999");
    build("in");
    remember_cache();
    g_free(output_of("%s", folder_changes[_i]));
    assert_cache_is_right("in");
    ck_assert_int_gt(count_files("-name '*.words'"), 1);
    ck_assert_int_le(count_rewritten(), 2);
}

static const struct {
    const char *old; /* in r12, overwritten under the same mtime */
    const char *fresh;
    const char *then;
} edits[] = {
    {"REJECT", "ACCEPT", "true"},
    {"w12, s", "edited", "true"},
    {"}}\n", "}}x", "true"},
    {"REJECT", "ACCEPT", "echo '{\"id\":\"new\",\"lead\":\"edited\"}' >>input"},
    {"w12", "w13", "tail -n +3 input >next && mv next input"},
    {"w12", "w13", "head -c $(($(wc -c <input) - 500)) input >next && cat next >input"},
};

TEST_TIMES(no_edit_leaves_a_stale_answer, 2 * G_N_ELEMENTS(edits))
{
    write_input(_i % 2);
    build("input");
    edit_in_place("input", "\"r12\"", edits[_i / 2].old, edits[_i / 2].fresh);
    g_free(output_of("%s", edits[_i / 2].then));
    await_stamp("input");
    assert_cache_is_right("input");
}

TEST(nor_does_an_edit_within_one_tick_of_the_clock)
{
    append_reviews("input", 2, 1, 0);
    for (int round = 0; round < 20; round++) {
        static const char *const verdicts[] = {"REJECT", "ACCEPT"};
        edit_in_place("input", "r2", verdicts[round % 2], verdicts[1 - round % 2]);
        g_autoptr(Index) index = open_index("input", false);
        ck_assert_str_eq(index_text(index, 0, FIELD_VERDICT), verdicts[1 - round % 2]);
    }
}

TEST(a_record_that_is_completed_later_is_read_whole)
{
    write_input(true);
    append_file("input", "{\"id\":\"late\",\"lead\":\"edi");
    build("input");
    append_file("input", "ted\"}");
    g_autoptr(Index) index = open_index("input", false);
    assert_text(ids_with(index, "edited"), "[late]");
    ck_assert_uint_eq(index_problems(index)->len, 1);
}

TEST(a_problem_is_as_grave_as_it_would_be_without_the_cache)
{
    write_file("in/input", "{\"note\":\"a notice in a folder, a failure in a named file\"}\n");
    append_reviews("in/input", 1, LARGE_COUNT, LARGE_PADDING);
    build("in");
    assert_cache_is_right("in/input");
}

#define OVERWRITE(offset) "printf '\\377\\1' | dd of=$f bs=1 conv=notrunc 2>/dev/null seek=" offset

/* Another version's files differ in their checksums, at byte 8 of the columns and 0 of the words.
 */
static const char *const damages[] = {
    ": >$f",
    "head -c $(($(wc -c <$f) / 2)) $f >half && mv half $f",
    "head -c $(wc -c <$f) /dev/zero >zeros && mv zeros $f",
    OVERWRITE("0") " && " OVERWRITE("8"),
    OVERWRITE("64") " && " OVERWRITE("76"),
    OVERWRITE("$(($(wc -c <$f) - 20))"),
    "cp $(dirname $f)/0.${f##*.} other && mv other $f",
    "rm $f && mkdir $f",
};

TEST_EACH(a_damaged_cache_is_made_again, damages)
{
    write_input(true);
    build("input");
    g_free(output_of("for f in " ROOT "/*/*.*; do %s; done", damages[_i]));
    assert_cache_is_right("input");
}

TEST(every_byte_of_the_cache_is_guarded)
{
    append_reviews("input", 1, 2, 0);
    await_stamp("input");
    g_autoptr(Index) first = open_index("input", true);
    g_autofree char *expected = answers_of(first);
    assert_cache_is_right("input");
    g_autofree char *listing = output_of("ls " ROOT "/*/0.*");
    g_auto(GStrv) paths = g_strsplit(g_strchomp(listing), "\n", -1);
    for (char **path = paths; *path; path++) {
        g_autofree char *bytes = nullptr;
        gsize size = 0;
        ck_assert(g_file_get_contents(*path, &bytes, &size, nullptr));
        for (gsize at = 0; at < size; bytes[at] ^= 0x10, at += 3) {
            bytes[at] ^= 0x10;
            ck_assert(g_file_set_contents_full(*path, bytes, (gssize)size, 0, 0600, nullptr));
            g_autoptr(Index) index = open_index("input", false);
            assert_text(answers_of(index), expected);
        }
    }
}

TEST(a_path_is_read_from_the_input_once)
{
    write_input(false);
    assert_cache_is_right("input");
    remember_cache();
    assert_cache_is_right("input");
    ck_assert_int_eq(count_files("-links 2 -name '*.path'"), 1);
}

TEST(the_repeats_of_a_large_input_are_remembered_while_they_hold)
{
    append_reviews("a", 1, 4200, 0);
    g_free(output_of("(sed -n '2p;9p;9p' a; sed -n '4,9s/.5,/.25,/p' a) >b"));
    await_stamp("b");
    assert_cache_is_right("a b");
    ck_assert_int_eq(count_files("-name '*.repeats'"), 1);
    g_free(output_of("for f in " ROOT "/*/*.repeats; do " OVERWRITE("4") "; done"));
    assert_cache_is_right("a b");
    assert_cache_is_right("a a");
}

TEST(indexing_fails_where_the_cache_cannot_be_written)
{
    append_reviews("input", 1, 20, 0);
    g_auto(Run) result = run("trap '' XFSZ; ulimit -f 1; refdesk index input");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.err, "cannot write the cache");
    ck_assert_int_eq(count_files("-name '*.columns*'"), 0);
}

TEST(a_command_that_meets_damage_mid_search_still_answers_in_full)
{
    write_input(false);
    build("input");
    g_free(output_of("for f in " ROOT "/*/*.words; do " OVERWRITE("60") "; done"));
    g_auto(Run) result = run("refdesk list -q w7 --fields id input");
    ck_assert_str_eq(result.out, "r7\n");
}

TEST(several_processes_may_build_at_once)
{
    write_input(true);
    for (int i = 0; i < 3; i++) {
        if (check_fork() == 0) {
            Index *index = open_index("input", false);
            assert_text(ids_with(index, "w500*"), "[r500 r5000 r5001]");
            index_free(index);
            _exit(EXIT_SUCCESS);
        }
    }
    for (int status = 0; wait(&status) > 0;)
        ck_assert_int_eq(status, 0);
    assert_cache_is_right("input");
}

TEST(files_and_pipes_are_read_with_no_writable_cache)
{
    write_file(".cache", "a file, which stops root too");
    write_input(false);
    assert_cache_is_right("input");
    g_free(output_of("mkfifo pipe && (cat input >pipe &) >/dev/null 2>&1"));
    g_autoptr(Index) index = open_index("pipe", false);
    assert_text(ids_with(index, "w7*"), "[r7]");
}

TEST(a_large_packed_file_is_cached_too)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autoptr(GString) text = review_lines(1, 300, 5000, "\n");
    for (char *at = text->str; (at = strchr(at, 'x')); at++)
        *at = at[1] == 'x' ? (char)g_rand_int_range(random, 'a', 'x') : 'x';
    write_file("input", text->str);
    g_free(output_of("gzip -1 input"));
    await_stamp("input.gz");
    build("input.gz");
    remember_cache();
    assert_cache_is_right("input.gz");
    ck_assert_int_eq(count_files("-links 2 -name '*.words'"), 2);
    ck_assert_int_eq(count_rewritten(), 0);
}

TEST(the_cache_is_private)
{
    umask(0);
    write_input(false);
    build("input");
    ck_assert_int_eq(count_files(""), 3);
    assert_text(output_of("find .cache ! -perm 700 ! -perm 600"), "");
}

static char *cached_inputs(void)
{
    return output_of("for f in " ROOT "/*/source; do basename $(cat $f); done | sort | xargs");
}

TEST(what_belongs_to_a_vanished_input_is_dropped)
{
    append_reviews("a", 1, 1, 0);
    append_reviews("b", 2, 1, 0);
    append_reviews("c", 3, 1, 0);
    build("a");
    build("b");
    ck_assert_int_eq(unlink("a"), 0);
    build("c");
    assert_text(cached_inputs(), "b c\n");
}

TEST(the_least_recently_used_inputs_go_beyond_the_cap)
{
    g_setenv("REFDESK_CACHE_MB", "1", TRUE);
    g_autofree char *summary = g_strnfill(400000, 'x');
    g_autofree char *record = g_strdup_printf("{\"one_line_summary\":\"%s\"}", summary);
    for (char name[] = "a"; *name <= 'c'; ++*name) {
        write_file(name, record);
        build(name);
        g_free(output_of("touch -t 20200%d010000 $(dirname $(grep -l '/%s$' " ROOT "/*/source))",
                         *name == 'b' ? 1 : 2, name));
    }
    assert_text(cached_inputs(), "a c\n");
}
