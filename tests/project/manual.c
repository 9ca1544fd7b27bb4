#include "refdesk/desk/export.h"
#include "refdesk/page/theme.h"
#include "support/arxiv_server.h"
#include "support/support.h"

static char *read_doc(const char *name)
{
    return output_of("sed 's/\\\\-/-/g' '%s/doc/%s'", SOURCE_DIR, name);
}

/* Each line that the command prints, put in the pattern, must stand in the page. */
static void assert_all_named(const char *command, const char *pattern, const char *page)
{
    g_autofree char *manual = read_doc(page);
    g_autofree char *output = output_of("%s", command);
    g_auto(GStrv) names = g_strsplit(g_strstrip(output), "\n", -1);
    ck_assert_uint_gt(g_strv_length(names), 5);
    for (char **name = names; *name; name++) {
        g_autofree char *wanted = g_strdup_printf(pattern, *name);
        ck_assert_msg(g_regex_match_simple(wanted, manual, G_REGEX_MULTILINE, 0), "%s lacks %s",
                      page, *name);
    }
}

#define COMMANDS "refdesk --help | sed -n '/^Commands/,/^$/s/^  \\([a-z]*\\).*/\\1/p'"

TEST(the_manual_names_every_command_and_option)
{
    assert_all_named(COMMANDS, "^\\.TP\\n\\.BR? %s\\b", "refdesk.1");
    assert_all_named(
        "for c in '' $(" COMMANDS
        "); do refdesk $c --help; done | sed -n 's/^  [-a-zA-Z, ]\\{4\\}\\(--[a-z]*\\) .*/\\1/p'",
        "^\\.TP\\n.* %s\\b", "refdesk.1");
}

TEST(the_manual_names_every_action_setting_and_style)
{
    assert_all_named("refdesk config | sed -n 's/^key\\.\\([a-z-]*\\) =.*/\\1/p'",
                     "^\\.BR %s \" \\(", "refdesk-config.5");
    assert_all_named("refdesk config | sed -n 's/^\\(colour\\.\\)\\{0,1\\}\\([a-z-]*\\) =.*/\\2/p'",
                     "^\\.TP\\n\\.BR?( .*)? %s( |$)", "refdesk-config.5");
}

TEST(the_manual_names_every_field_and_format)
{
    g_autofree char *queries = read_doc("queries.md");
    g_autofree char *exports = read_doc("exports.md");
    for (Field field = 0; field < FIELD_COUNT; field++) {
        g_autofree char *name = g_strdup_printf("`%s`", field_info(field)->name);
        assert_contains(queries, name);
    }
    for (ExportFormat format = 0; format < EXPORT_FORMATS; format++) {
        g_autofree char *name = g_strdup_printf("`%s`", export_info(format)->name);
        assert_contains(exports, name);
    }
}

static const char *const example_sources[] = {
    "for c in '' $(" COMMANDS "); do refdesk $c --help | sed -n '/^Examples/,/^$/s/^  //p'; done",
    "sed -n '/^\\.EX/,/^\\.EE/{/^refdesk/s/\\\\-/-/gp;}' '" SOURCE_DIR "/doc/refdesk.1'",
    "cd '" SOURCE_DIR "' && sed -n 's/^    \\(refdesk [-a-z]\\)/\\1/p' README doc/*.md",
};

TEST_EACH(the_examples_run, example_sources)
{
    g_autoptr(ArxivServer) server = arxiv_server_start();
    arxiv_server_answer(server, "/html/", 200, "", ARXIV_HTML_PAPER);
    g_free(output_of(
        "cp -R \"$SAMPLES\" reviews && chmod -R u+w reviews && ln -s reviews sample-data && "
        "ln -s reviews/papers papers && cat reviews/*.json >reviews.jsonl && cp reviews.jsonl "
        "more.jsonl.zst && cp papers/*.pdf submission.pdf"));
    write_file("reviews.txt",
               "Reviewer 1\n\nRecommendation: accept\n\nTable 1 needs error bars.\n");
    g_autofree char *output = output_of("%s", example_sources[_i]);
    g_auto(GStrv) examples = g_strsplit(g_strstrip(output), "\n", -1);
    ck_assert_uint_ge(g_strv_length(examples), 5);
    for (char **example = examples; *example; example++)
        g_free(output_of("%s", *example));
}

TEST(the_example_settings_are_valid)
{
    g_auto(Run) result =
        run("mkdir -p .config/refdesk && sed -n '/^\\.EX/,/^\\.EE/{/=/{s/\\\\-/-/g;p;};}' "
            "'%s/doc/refdesk-config.5' | tee .config/refdesk/config && refdesk config >/dev/null",
            SOURCE_DIR);
    assert_contains(result.out, "key.keep");
    ck_assert_str_eq(result.err, "");
}
