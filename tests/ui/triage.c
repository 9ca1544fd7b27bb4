#include "support/browser.h"

static char *stored(const char *fields)
{
    return output_of(
        "refdesk list -q '-mark:none OR -note:none OR -tag:none' --fields %s \"$SAMPLES\"", fields);
}

#define assert_stored(fields, expected)                                                            \
    do {                                                                                           \
        g_autofree char *rows = stored(fields);                                                    \
        ck_assert_str_eq(rows, expected);                                                          \
    } while (0)

TEST(filter_keys_cycle_and_show_counts)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    const char *screen = browser_keys(browser, "v v");
    assert_contains(screen, "all 10  REJECT 2  [CONDITIONAL 5]  ACCEPT 3  UNVERDICTED 1");
    assert_contains(screen, "5 of 10");
    screen = browser_keys(browser, "c c c s n");
    assert_contains(screen, "verdict:conditional confidence:high  sorted by -novelty");
    assert_contains(screen, "▸   0000.00004");
    assert_contains(browser_keys(browser, "s n"), "▸   0000.00008");
    assert_contains(browser_keys(browser, "Esc"), "10 of 10");
}

TEST(the_list_narrows_while_typing_and_shows_why)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 120, 30);
    assert_contains(browser_type(browser, "/scan-resis"), "1 of 10");
    ck_assert_int_eq(browser_style_of(browser, "resistant"), STYLE_HIT);
    assert_contains(browser_keys(browser, "Enter n"), "[2 Comments");
}

TEST(a_mistaken_query_keeps_the_prompt_and_the_list)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 100, 24);
    const char *screen = browser_type(browser, "j/verdcit:reject\n");
    assert_contains(screen, "did you mean verdict");
    assert_contains(screen, "Query: verdcit:reject");
    assert_contains(browser_keys(browser, "Esc"), "▸   0000.00002");
    assert_contains(browser_type(browser, "/zzzz\n"), "No review matches");
}

TEST(the_prompt_edits_completes_and_remembers)
{
    {
        g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
        assert_contains(browser_keys(browser, "/ v e r d Tab r Tab"), "Query: verdict:reject");
        assert_contains(browser_keys(browser, "^A é Space Delete v ^E Space x ^W Left Backspace t"),
                        "Query: é verdict:reject");
        browser_keys(browser, "Home ^D Enter Esc");
    }
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    assert_contains(browser_keys(browser, "/ a Up"), "2 of 10");
    assert_contains(browser_keys(browser, "Down"), "Query: a ");
}

TEST(a_saved_query_works_on_the_command_line)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    assert_contains(browser_type(browser, "vWbad\n"), "@bad");
    g_autofree char *count = output_of("refdesk list -q @bad --count \"$SAMPLES\"");
    ck_assert_str_eq(count, "3\n");
}

TEST(facets_edit_the_visible_query)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 100, 50);
    browser_keys(browser, "f");
    assert_contains(browser_click(browser, "medium  "), "Facets");
    assert_contains(browser_click(browser, " major_revision"), "recommendation:major_revision");
    assert_lacks(browser_keys(browser, "Enter"), "recommendation:");
    browser_keys(browser, "q Esc f j l Enter");
    assert_contains(browser->screen->str, "verdict:reject confidence:moderate");
}

TEST(facets_count_every_match_of_a_phrase)
{
    g_autoptr(GString) json = g_string_new(nullptr);
    for (int i = 0; i < 9000; i++)
        g_string_append_printf(json, "{\"id\":\"r%d\",\"verdict\":\"%s\",\"new\":\"%s\"}\n", i,
                               i % 2 ? "ACCEPT" : "REJECT", i % 3 ? "bars error" : "error bars");
    write_file("many.jsonl", json->str);
    g_autoptr(Browser) browser = browser_open("many.jsonl", 100, 40);
    const char *screen = browser_type(browser, "/verdict:reject \"error bars\"\nf");
    ck_assert(g_regex_match_simple("ACCEPT +1500 +1500", screen, 0, 0));
    assert_lacks(screen, "so far");
}

TEST(similar_papers_say_what_they_share)
{
    write_file(
        "three.jsonl",
        "{\"id\":\"a\",\"verdict\":\"ACCEPT\",\"pith_extraction\":{\"keywords\":[\"owls\",\"bats\"]"
        "}}\n"
        "{\"id\":\"b\",\"verdict\":\"ACCEPT\",\"pith_extraction\":{\"keywords\":[\"cats\"]}}\n"
        "{\"id\":\"c\",\"verdict\":\"REJECT\",\"pith_extraction\":{\"keywords\":[\"owls\"]}}\n");
    g_autoptr(Browser) browser = browser_open("three.jsonl", 100, 24);
    assert_contains(browser_type(browser, "/verdict:accept\nS"), "in common: owls");
    assert_contains(browser_keys(browser, "Enter"), "(not in the query)");
    assert_lacks(browser_keys(browser, "j"), "(not in the query)");
}

TEST(a_mark_is_stored_and_moves_on)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    const char *screen = browser_type(browser, "aask about τ\ntgroup\n+m-");
    assert_contains(screen, "1 kept · 7 to go");
    assert_contains(screen, "▸   0000.00004");
    assert_contains(screen, " ✓  0000.00001");
    assert_stored(
        "arxiv_id,mark,note,tag",
        "0000.00001\tkeep\task about τ\tgroup\n0000.00002\tmaybe\t\t\n0000.00003\tdrop\t\t\n");
    browser_type(browser, "g0t-group\nj0j0U");
    assert_stored("arxiv_id,note,tag", "0000.00001\task about τ\t\n");
    assert_contains(browser->screen->str, "▸·  0000.00003");
}

TEST(undo_returns_to_a_paper_that_the_filter_hides)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 100, 24);
    assert_contains(browser_type(browser, "/mark:none\n+-"), "▸   0000.00003");
    assert_contains(browser_keys(browser, "u"), "▸   0000.00002");
    const char *screen = browser_keys(browser, "^R");
    assert_contains(screen, "▸✗  0000.00002");
    assert_contains(screen, "Redone for 0000.00002: drop");
    assert_contains(browser_keys(browser, "u u u"), "nothing to undo");
    assert_stored("mark", "");
}

TEST(marking_everything_needs_a_yes_and_is_one_step)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    assert_contains(browser_keys(browser, "v v v * -"), "For all 3 listed papers: drop?");
    browser_keys(browser, "n * j");
    assert_stored("mark", "");
    browser_type(browser, "*tgood\ny*+y");
    assert_stored("paper,mark,tag", "0000.00002\tkeep\tgood\n0000.00005\tkeep\tgood\n"
                                    "smplKettle\tkeep\tgood\nsmplKettle\tkeep\tgood\n");
    browser_keys(browser, "u");
    assert_stored("mark,tag", "\tgood\n\tgood\n\tgood\n\tgood\n");
    assert_contains(browser_keys(browser, "t Tab"), "Tag: good");
}

TEST(a_note_from_the_editor_keeps_its_lines)
{
    g_setenv("EDITOR", "edit --wait", TRUE);
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    browser->editor = "first line\nsecond line\n";
    assert_contains(browser_keys(browser, "A"), "Note: first line");
    ck_assert(g_str_has_prefix(browser->ran->str, "edit|--wait|"));
    browser_type(browser, "a!\n");
    g_autofree char *dump = output_of("refdesk marks dump");
    assert_contains(dump, "first line\\nsecond line!");
}

TEST(a_store_that_refuses_never_looks_saved)
{
    write_file("damaged.db",
               "this is not a database, and is long enough to be read as a header of one");
    g_setenv("REFDESK_MARKS", "damaged.db", TRUE);
    g_autoptr(Browser) browser = browser_open(SAMPLES, 100, 24);
    const char *screen = browser_keys(browser, "+");
    assert_contains(screen, "NOT SAVED");
    assert_contains(screen, "▸   0000.00001");
    assert_contains(browser_type(browser, "aprecious words\n"), "Note: precious words");
    assert_lacks(browser_keys(browser, "Esc"), "precious");
}

TEST(marks_from_a_script_appear)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    g_free(output_of("refdesk mark 0000.00002 keep"));
    browser_wait_for(browser, " ✓  0000.00002");
    assert_contains(browser->screen->str, "1 kept");
}

TEST(a_paste_goes_only_into_a_prompt)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    app_paste(browser->app, "+-q");
    assert_contains(browser_settle(browser), "ignored");
    assert_stored("mark", "");
    browser_keys(browser, "/");
    app_paste(browser->app, "verdict:reject\nconfidence:high");
    assert_contains(browser_settle(browser), "2 of 10");
}

TEST(reopening_resumes_at_the_same_query_and_paper)
{
    {
        g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
        browser_keys(browser, "v v s n G k");
    }
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    assert_contains(browser->screen->str, "verdict:conditional  sorted by -novelty");
    assert_contains(browser->screen->str, "▸   0000.00008");
}

TEST(an_author_answers_comments_and_exports_the_letter)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    assert_contains(browser_keys(browser, "x"), "Choose a comment first");
    const char *screen = browser_type(browser, "2]rWe now report each trace.\nx");
    assert_contains(screen, "[done]");
    assert_contains(screen, "Reply: We now report each trace.");
    assert_contains(browser_keys(browser, "1 u"), "▌Major 2 of 3  Table 1 ✓    ");
    assert_contains(browser_type(browser, "er\n"),
                    "Wrote response.md; arXiv:0000.00001v1: unanswered: Major 1, Major 3");
    g_autofree char *letter = read_file("response.md");
    assert_contains(letter,
                    "add one scan-resistant policy.\n\n**Reply:** We now report each trace.");
}

TEST(replies_reach_the_json_export_but_are_not_searched_in_it)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    browser_type(browser, "2]rzyxt\nx");
    g_autofree char *line =
        output_of("refdesk export -q 0000.00001 -o one.jsonl \"$SAMPLES\" && tail -c 99 one.jsonl "
                  "&& refdesk list --count -q zyxt one.jsonl");
    assert_contains(
        line, "{\"kind\":\"major\",\"number\":2,\"state\":\"done\",\"reply\":\"zyxt\"}]}}\n0\n");
}

TEST(the_shortlist_exports_in_four_keys_and_asks_before_overwriting)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    browser_keys(browser, "+ e + c Enter");
    assert_contains(browser_keys(browser, "+ e + c Enter"), "Overwrite shortlist.csv?");
    browser_keys(browser, "n");
    g_autofree char *first = read_file("shortlist.csv");
    assert_contains(first, "0000.00001");
    assert_lacks(first, "0000.00002");
    browser_keys(browser, "e + c Enter y");
    g_autofree char *second = read_file("shortlist.csv");
    assert_contains(second, "0000.00002");
}

TEST(copying_names_the_paper)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    browser_keys(browser, "y");
    assert_contains(browser->copied->str, "arXiv:0000.00001v1: A lock-free cache");
    browser_keys(browser, "2 ] y");
    assert_contains(browser->copied->str, "arXiv:0000.00001v1, Major 2 (Table 1): The 18%");
}

TEST(a_cited_place_is_a_hit_in_the_snippet_and_the_reader)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 100, 30);
    assert_contains(browser_type(browser, "/cites:\"Section II-B\" 0000.00001\n"), "1 of 10");
    ck_assert_int_eq(browser_style_of(browser, "§2.2"), STYLE_HIT);
    browser_keys(browser, "2 z l");
    ck_assert_int_eq(browser_style_of(browser, "§2.2"), STYLE_HIT);
}

TEST(the_best_first_is_the_order_of_the_command_line)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 100, 60);
    const char *screen = browser_keys(browser, "+ - R");
    g_autofree char *rows = output_of("refdesk list --by paper -q mark:none -s -relevance --fields "
                                      "arxiv_id \"$SAMPLES\" | grep .");
    g_auto(GStrv) ids = g_strsplit(g_strchomp(rows), "\n", -1);
    ck_assert_uint_eq(g_strv_length(ids), 6);
    for (char **id = ids; *id; id++)
        ck_assert_ptr_nonnull(screen = strstr(screen, *id));
}
