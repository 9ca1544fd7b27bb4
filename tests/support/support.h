/* Each test runs in its own process, in an empty scratch folder that is also its home. */
#pragma once

#include <check.h>
#include <glib.h>

/* Check's deprecated macro would hide the function of base/error.h. */
#undef fail

void test_register(const char *file, const TTest *test, int times);

/* A test that registers itself. Its folder names the suite and its file the case, so
 * CK_RUN_SUITE=place or CK_RUN_CASE=locator runs a part. TEST_EACH runs for each index _i. */
#define TEST_TIMES(name, times)                                                                    \
    static const TTest *name;                                                                      \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        test_register(__FILE__, name, (int)(times));                                               \
    }                                                                                              \
    START_TEST(name)
#define TEST(name) TEST_TIMES(name, 1)
#define TEST_EACH(name, table) TEST_TIMES(name, G_N_ELEMENTS(table))

/* The text is often the result of pressing keys, so it is worked out only once. */
#define assert_has(text, part, expected)                                                           \
    do {                                                                                           \
        const char *whole_ = (text);                                                               \
        ck_assert_msg((strstr(whole_, (part)) != nullptr) == (expected), "%s\"%s\" in:\n%.3500s",  \
                      (expected) ? "no " : "", (part), whole_);                                    \
    } while (false)
#define assert_contains(text, part) assert_has(text, part, true)
#define assert_lacks(text, part) assert_has(text, part, false)

#define SAMPLES SOURCE_DIR "/sample-data"
#define PROGRAM BUILD_DIR "/refdesk"

/* Creates the folders above it too. */
void write_file(const char *path, const char *text);
char *read_file(const char *path);

/* Ends the test, which is counted as skipped. */
#define SKIP_MARK "skipped: "
#define skip_test(reason) ck_abort_msg(SKIP_MARK reason)

/* A path in the folder of real records and papers beside the source tree. Both skip the test
 * where what they need is absent. */
char *shared_path(const char *name);
void need_program(const char *name);

typedef struct {
    char *out;
    char *err;
    int status;
} Run;

/* Runs a shell command line with the built refdesk first in PATH and $SAMPLES set. */
Run run(const char *format, ...) G_GNUC_PRINTF(1, 2);
void run_clear(Run *result);

/* The output of a command line that must succeed. */
char *output_of(const char *format, ...) G_GNUC_PRINTF(1, 2);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)
