#include "support/support.h"

#include <ftw.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Only a hang should reach this, even under sanitizers on a busy machine. */
enum { TIMEOUT_SECONDS = 180 };

static SRunner *runner;
static GHashTable *suites;
static GHashTable *cases;
static char *scratch_root;

static void enter_scratch_home(void)
{
    static const char *const unset[] = {
        "XDG_CACHE_HOME",  "XDG_CONFIG_HOME", "XDG_DATA_HOME",   "XDG_STATE_HOME",
        "REFDESK_MARKS",   "NO_COLOR",        "PAGER",           "EDITOR",
        "VISUAL",          "LINES",           "COLUMNS",         "TMUX",
        "http_proxy",      "ALL_PROXY",       "all_proxy",       "DISPLAY",
        "WAYLAND_DISPLAY", "BROWSER",         "REFDESK_CACHE_MB"};
    g_autofree char *home = g_build_filename(scratch_root, "XXXXXX", nullptr);
    ck_assert_ptr_nonnull(g_mkdtemp(home));
    ck_assert_int_eq(chdir(home), 0);
    g_setenv("HOME", home, TRUE);
    for (size_t i = 0; i < G_N_ELEMENTS(unset); i++)
        g_unsetenv(unset[i]);
    /* This is no server, so a test that sets no address still cannot reach arXiv. */
    g_setenv("REFDESK_ARXIV_URL", "file:///nonexistent", TRUE);
}

void test_register(const char *file, const TTest *test, int times)
{
    if (!runner) {
        runner = srunner_create(nullptr);
        suites = g_hash_table_new(g_str_hash, g_str_equal);
        cases = g_hash_table_new(g_str_hash, g_str_equal);
    }
    TCase *tcase = g_hash_table_lookup(cases, file);
    if (!tcase) {
        g_autofree char *folder = g_path_get_dirname(file);
        g_autofree char *folder_name = g_path_get_basename(folder);
        g_autofree char *stem = g_path_get_basename(file);
        stem[strcspn(stem, ".")] = '\0';
        Suite *suite = g_hash_table_lookup(suites, folder_name);
        if (!suite) {
            suite = suite_create(g_intern_string(folder_name));
            g_hash_table_insert(suites, (char *)g_intern_string(folder_name), suite);
            srunner_add_suite(runner, suite);
        }
        tcase = tcase_create(g_intern_string(stem));
        tcase_add_checked_fixture(tcase, enter_scratch_home, nullptr);
        tcase_set_timeout(tcase, TIMEOUT_SECONDS);
        suite_add_tcase(suite, tcase);
        g_hash_table_insert(cases, (char *)file, tcase);
    }
    tcase_add_loop_test(tcase, test, 0, times);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    remove(path);
    return 0;
}

/* Check knows no skips, so they arrive as failures with a mark, and are told apart here. */
static bool report(void)
{
    TestResult **results = srunner_failures(runner);
    const int stopped = srunner_ntests_failed(runner);
    int skipped = 0;
    for (int i = 0; i < stopped; i++) {
        TestResult *result = results[i];
        const bool is_skip = g_str_has_prefix(tr_msg(result), SKIP_MARK);
        if (is_skip)
            printf("%s %s\n", tr_tcname(result), tr_msg(result));
        else
            printf("%s:%d: %s\n", tr_lfile(result), tr_lno(result), tr_msg(result));
        skipped += is_skip;
    }
    free((void *)results);
    const int run = srunner_ntests_run(runner);
    printf("%d passed, %d failed, %d skipped\n", run - stopped, stopped - skipped, skipped);
    return run > 0 && stopped == skipped;
}

int main(void)
{
    g_autofree char *path = g_strconcat(BUILD_DIR ":", g_getenv("PATH"), nullptr);
    g_setenv("PATH", path, TRUE);
    g_setenv("SAMPLES", SAMPLES, TRUE);
    g_setenv("LC_ALL", "C.UTF-8", TRUE);
    setlocale(LC_CTYPE, "");
    /* A shell starts background jobs with some signals ignored, and children inherit that. */
    const int signals[] = {SIGINT, SIGQUIT, SIGHUP, SIGPIPE, SIGTSTP};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        signal(signals[i], SIG_DFL);
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);
    scratch_root = g_dir_make_tmp("refdesk-test-XXXXXX", nullptr);
    if (!scratch_root)
        return EXIT_FAILURE;

    srunner_run_all(runner, CK_SILENT);
    const bool passed = report();
    srunner_free(runner);
    nftw(scratch_root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
