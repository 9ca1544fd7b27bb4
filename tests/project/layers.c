#include "support/support.h"

static const char *const folders[] = {"base",  "maths",  "config", "input", "record", "place",
                                      "paper", "arxiv",  "marks",  "index", "table",  "query",
                                      "page",  "export", "desk",   "ui",    "term",   "cli"};

static char *includes_of(const char *folder)
{
    g_auto(Run) result =
        run("cd '%s' && grep -rh --include='*.[ch]' '^#include' src/%s include/refdesk/%s",
            SOURCE_DIR, folder, folder);
    assert_contains(result.out, "#include");
    return g_steal_pointer(&result.out);
}

TEST_EACH(a_folder_uses_only_those_before_it, folders)
{
    g_autofree char *includes = includes_of(folders[_i]);
    assert_lacks(includes, "\"../");
    for (size_t later = (size_t)_i + 1; later < G_N_ELEMENTS(folders); later++) {
        g_autofree char *prefix = g_strdup_printf("refdesk/%s/", folders[later]);
        assert_lacks(includes, prefix);
    }
}

TEST_EACH(a_library_stays_in_its_folder, folders)
{
    static const char *const owners[][2] = {{"<curses.h>", "term"},
                                            {"<sqlite3.h>", "marks"},
                                            {"<zlib.h>", "input"},
                                            {"<zstd.h>", "input"},
                                            {"<lzma.h>", "input"}};
    g_autofree char *includes = includes_of(folders[_i]);
    for (size_t i = 0; i < G_N_ELEMENTS(owners); i++) {
        if (strcmp(owners[i][1], folders[_i]) != 0)
            assert_lacks(includes, owners[i][0]);
    }
}

TEST(every_folder_has_its_rank)
{
    g_autofree char *count = output_of("ls -d '%s'/src/*/ | wc -l", SOURCE_DIR);
    ck_assert_uint_eq(g_ascii_strtoull(count, nullptr, 10), G_N_ELEMENTS(folders));
}
