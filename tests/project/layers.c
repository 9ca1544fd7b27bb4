#include "support/support.h"

/* A folder uses only those before it. */
static const char *const folders[] = {
    "base",  "maths", "config", "input", "record", "place", "paper", "arxiv", "marks", "index",
    "table", "query", "rank",   "page",  "export", "desk",  "ui",    "term",  "cli"};

static char *includes_of(const char *folder)
{
    g_auto(Run) result =
        run("cd '%s' && grep -rh --include='*.[ch]' '^#include' src/%s include/refdesk/%s",
            SOURCE_DIR, folder, folder);
    return g_steal_pointer(&result.out);
}

TEST_EACH(a_folder_uses_only_those_before_it, folders)
{
    g_autofree char *includes = includes_of(folders[_i]);
    assert_lacks(includes, "\"../");
    for (size_t other = 0; other < G_N_ELEMENTS(folders); other++) {
        g_autofree char *public_header = g_strdup_printf("\"refdesk/%s/", folders[other]);
        g_autofree char *private_header = g_strdup_printf("\"%s/", folders[other]);
        if (other > (size_t)_i)
            assert_lacks(includes, public_header);
        if (other != (size_t)_i)
            assert_lacks(includes, private_header);
    }
}

TEST(every_folder_has_its_rank)
{
    g_autofree char *listing = output_of("cd '%s/src' && ls -d */ | tr -d /", SOURCE_DIR);
    g_auto(GStrv) names = g_strsplit(g_strstrip(listing), "\n", -1);
    for (char **name = names; *name; name++) {
        size_t rank = 0;
        while (rank < G_N_ELEMENTS(folders) && strcmp(folders[rank], *name) != 0)
            rank++;
        ck_assert_msg(rank < G_N_ELEMENTS(folders), "%s has no rank", *name);
    }
}

/* tsort fails on a loop. A subfolder may use its parent's headers, and the parent its. */
TEST(subfolders_form_no_cycle)
{
    g_autofree char *order = output_of(
        "cd '%s/src' && grep -E '^#include \"(refdesk/)?[a-z]+/[a-z]+/' */*/*.[ch] | sed -E "
        "'s|^([a-z]+/[a-z]+)/[^\"]*\"(refdesk/)?([a-z]+/[a-z]+)/.*|\\3 \\1|' | tsort",
        SOURCE_DIR);
    assert_contains(order, "ui/widget");
}

/* Files, and what none of them may say. */
static const char *const bans[][2] = {
    {"src/ui/widget", "refdesk/(record|paper|marks|query|desk)/|ui/(pane|stage|feature|menu)/"},
    {"src/ui/pane", "ui/(stage|feature|menu)/"},
    {"src/ui/pane/review.[ch]", "\"(list|columns|paper)\\.h"},
    {"src/ui/pane/paper*.[ch]", "\"(list|columns|review)\\.h"},
    {"src/ui/pane/list.[ch] src/ui/pane/columns.[ch]", "\"(review|paper)\\.h"},
    {"src/ui/stage", "ui/(feature|menu)/"},
    /* The front ends go through the desk. */
    {"src/ui src/cli", "\\b(paper_load|shelf_find[a-z_]*|dossier_join|index_open)\\("},
};

TEST_EACH(a_layer_keeps_to_its_side, bans)
{
    g_auto(Run) result = run("cd '%s' && grep -rnE --include='*.[ch]' '%s' %s", SOURCE_DIR,
                             bans[_i][1], bans[_i][0]);
    ck_assert_msg(result.status == 1, "%.2000s%s", result.out, result.err);
}

static const char *const libraries[][2] = {
    {"<curses.h>", "term"},        {"<sqlite3.h>", "marks"},
    {"<libxml/", "base"},          {"<zlib.h>", "input"},
    {"<zstd.h>", "input"},         {"<lzma.h>", "input"},
    {"<bzlib.h>", "input"},        {"<xxhash.h>", "base"},
    {"<chafa.h>", "term\\|paper"}, {"g_thread_\\(try_\\)*new\\|pthread_create", "base"},
};

TEST_EACH(a_library_stays_in_its_folder, libraries)
{
    g_autofree char *strays =
        output_of("cd '%s' && grep -rl --include='*.[ch]' '%s' src include | sed '\\,/\\(%s\\)/,d'",
                  SOURCE_DIR, libraries[_i][0], libraries[_i][1]);
    ck_assert_str_eq(strays, "");
}

TEST(no_folder_is_crowded)
{
    g_autofree char *crowded = output_of(
        "cd '%s' && find src -name '*.c' | sed 's|/[^/]*$||' | sort | uniq -c | awk '$1 > 22'",
        SOURCE_DIR);
    ck_assert_str_eq(crowded, "");
}
