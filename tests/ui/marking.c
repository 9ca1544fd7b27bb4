#include "support/browser.h"
#include "support/records.h"

#include <sqlite3.h>

#define COMMENT "referee_report.major_comments"

static void assert_output(const char *command, const char *expected)
{
    g_autofree char *text = output_of("%s", command);
    ck_assert_str_eq(text, expected);
}

#define LIST "refdesk list \"$SAMPLES\" "

TEST(a_prompt_names_its_paper_and_the_last_decided_is_a_key_away)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    assert_contains(browser_keys(browser, "."), "Decide on a paper first");
    assert_contains(browser_keys(browser, "+"), ". note on the last");
    assert_contains(browser_keys(browser, "."), "━ 0000.00001 · ");
    browser_type(browser, "café 中文\n,planning, safety,,x\n,-x, ");
    assert_contains(browser_keys(browser, "s Tab"), "Tag: -x, safety");
    assert_contains(browser_keys(browser, "Enter a"), "━ 0000.00002 · ");
    assert_output(LIST "-q café --fields arxiv_id,note,tag --format jsonl",
                  "{\"arxiv_id\":\"0000.00001\",\"note\":\"café 中文\","
                  "\"tag\":[\"planning\",\"safety\"]}\n");
}

TEST(a_long_note_wraps_in_its_prompt)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 40, 24);
    browser_type(browser, "aThe first words of a note stay in sight while its last are typed.");
    assert_contains(browser->screen->str, "▌Note: The first words of a note stay");
    const Rect last = browser_find(browser, "typed.");
    ck_assert_int_eq(browser->grid.cursor_y, last.y);
    ck_assert_int_eq(browser->grid.cursor_x, last.x + 6);
}

TEST(a_bulk_change_says_what_it_replaces_and_is_undone_in_a_later_sitting)
{
    g_free(output_of("refdesk mark 0000.00002 keep --note mine && refdesk mark 0000.00003 drop"));
    {
        g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
        assert_contains(browser_keys(browser, "* -"), "This replaces 1 decision of yours");
        assert_contains(browser_type(browser, "n*aall\n"), "This replaces 1 note of yours");
        browser_keys(browser, "y");
    }
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    assert_contains(browser_keys(browser, "u"), "papers: set the note");
    assert_output(LIST "-q -note:none --fields note", "mine\n");
    const char *screen = browser_keys(browser, "j i");
    assert_contains(screen, "mark: keep");
    assert_contains(screen, "note: all");
}

TEST(a_note_saved_elsewhere_during_my_prompt_is_kept_beside_mine)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    browser_type(browser, "afrom the browser");
    g_free(output_of("refdesk mark 0000.00001 --note 'from a script'"));
    assert_contains(browser_keys(browser, "Enter"), "Both versions are kept");
    assert_output(LIST "-q 0000.00001 --fields note", "from a script from the browser\n");
}

TEST(a_note_is_saved_though_its_record_has_left)
{
    write_records("in.jsonl", "id=a | verdict=ACCEPT", "id=b | verdict=REJECT");
    g_autoptr(Browser) browser = browser_open("in.jsonl", 80, 24);
    browser_type(browser, "alate words");
    write_records("in.jsonl", "id=b | verdict=REJECT");
    browser_wait_for(browser, "no longer in it");
    browser_keys(browser, "Enter");
    assert_output("refdesk marks dump | cut -d, -f1-3",
                  "{\"paper\":\"a\",\"kind\":\"note\",\"value\":\"late words\"\n");
}

TEST(text_that_was_refused_can_be_saved_again)
{
    g_free(output_of("refdesk mark 0000.00002 keep --marks m.db && chmod a-w m.db"));
    g_setenv("REFDESK_MARKS", "m.db", TRUE);
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    assert_contains(browser_type(browser, "aprecious\n"), "NOT SAVED: m.db is read-only");
    g_free(output_of("chmod u+w m.db"));
    assert_lacks(browser_keys(browser, "Enter"), "NOT SAVED");
    assert_output(LIST "-q 0000.00001 --fields note", "precious\n");
}

static const char *press_without_waiting(Browser *browser, Key key)
{
    app_key(browser->app, key);
    app_work(browser->app);
    app_paint(browser->app, &browser->grid);
    g_string_truncate(browser->screen, 0);
    for (int i = 0; i < browser->grid.width * browser->grid.height; i++)
        g_string_append(browser->screen, browser->grid.cells[i].glyph.bytes);
    return browser->screen->str;
}

static sqlite3 *lock_store(void)
{
    sqlite3 *other = nullptr;
    ck_assert_int_eq(sqlite3_open("m.db", &other), SQLITE_OK);
    ck_assert_int_eq(sqlite3_exec(other, "BEGIN IMMEDIATE", nullptr, nullptr, nullptr), SQLITE_OK);
    return other;
}

static Browser *open_with_store(void)
{
    g_free(output_of("refdesk mark 0000.00005 drop --marks m.db"));
    g_setenv("REFDESK_MARKS", "m.db", TRUE);
    return browser_open(SAMPLES, 100, 24);
}

static const struct {
    const char *unsaved;
    const char *then;
    const char *shown;
} followers[] = {
    {"afirst\n", "a", "▌Note: first"},
    {"2x", "x", "[disputed]"},
    {"+", "*-", "This replaces 1 decision of yours"},
};

TEST_EACH(a_key_goes_on_from_what_is_still_being_saved, followers)
{
    g_autoptr(Browser) browser = open_with_store();
    sqlite3 *other = lock_store();
    for (const char *key = followers[_i].unsaved; *key; key++)
        press_without_waiting(browser, *key == '\n' ? PRESS_ENTER : (Key)*key);
    sqlite3_close(other);
    assert_contains(browser_type(browser, followers[_i].then), followers[_i].shown);
}

TEST(keys_work_while_a_mark_waits_for_the_disk_and_quitting_tells_of_its_failure)
{
    g_autoptr(Browser) browser = open_with_store();
    sqlite3 *other = lock_store();
    press_without_waiting(browser, '+');
    const char *screen = press_without_waiting(browser, '+');
    assert_contains(screen, "saving");
    assert_lacks(screen, "✓");
    ck_assert_int_eq(
        sqlite3_exec(other, "PRAGMA user_version = 99; COMMIT", nullptr, nullptr, nullptr),
        SQLITE_OK);
    sqlite3_close(other);
    assert_contains(browser_keys(browser, "Q"), "NOT SAVED");
    ck_assert(!app_has_quit(browser->app));
    browser_keys(browser, "Q");
    ck_assert(app_has_quit(browser->app));
}

TEST(one_key_quotes_the_papers_passage_into_a_reply)
{
    need_program("pdftotext");
    g_autoptr(Browser) browser = browser_open(SAMPLES, 160, 45);
    assert_contains(browser_keys(browser, "2 ] \""), "Open the paper");
    browser_type(browser, "rWe did.\n");
    browser_keys(browser, "Enter");
    browser_type(browser, "\"It is there.\n");
    g_autofree char *dump = output_of("refdesk marks dump");
    ck_assert_msg(
        g_regex_match_simple("We did\\.(\\\\n){2}> .*Table.* \\(p\\. \\d+\\)(\\\\n){2}It is there",
                             dump, 0, 0),
        "%s", dump);
}

TEST(a_reply_of_format_1_that_has_been_seen_follows_a_rewording)
{
    write_records("in.jsonl",
                  "id=a | verdict=ACCEPT | " COMMENT ".0.comment=The gain rests on one seed.");
    g_autofree char *key =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, "\nThe gain rests on one seed.", -1);
    g_autofree char *line = record_of("paper=a | kind=reply | name=%.16s | value=Five now.", key);
    write_file("old.jsonl", line);
    g_free(output_of("refdesk marks restore old.jsonl"));
    browser_close(browser_open("in.jsonl", 80, 24));
    write_records("in.jsonl",
                  "id=a | verdict=ACCEPT | " COMMENT ".0.comment=The gain rests on a single seed.");
    g_autoptr(Browser) browser = browser_open("in.jsonl", 80, 24);
    assert_contains(browser_keys(browser, "2 r"), "Reply to Major 1: Five now.");
    assert_output("refdesk marks history a | grep -c 'Five now'", "1\n");
}

TEST(the_critique_is_answered_like_a_comment)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 30);
    assert_contains(browser_type(browser, "2]]]]]]]]]r"), "Reply to the critique:");
    assert_contains(browser_type(browser, "Fair.\n"), "Reply: Fair.");
    assert_lacks(browser_keys(browser, "1 u"), "Fair.");
    assert_contains(browser_keys(browser, "^R"), "Redone");
    assert_contains(browser_keys(browser, "j"), "Reply: Fair.");
}

TEST(a_reply_whose_comment_is_gone_stays_in_view)
{
    write_records("in.jsonl", "id=a | verdict=ACCEPT | " COMMENT ".0.comment=One seed is too few.");
    g_autoptr(Browser) browser = browser_open("in.jsonl", 80, 30);
    browser_type(browser, "2rFive now.\n");
    write_records("in.jsonl", "id=a | verdict=ACCEPT | " COMMENT ".0.comment=Release the code.");
    browser_wait_for(browser, "Replies whose comment is gone");
    assert_contains(browser->screen->str, "“One seed is too few.”");
    assert_contains(browser->screen->str, "Reply: Five now.");
}

TEST(a_review_that_was_read_through_counts_as_read)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    browser_keys(browser, "j k 2");
    g_autofree char *before = output_of("refdesk list -q is:read --fields paper \"$SAMPLES\"");
    ck_assert_str_eq(before, "");
    browser_keys(browser, "G");
    g_autofree char *after = output_of("refdesk list -q is:read --fields paper \"$SAMPLES\"");
    ck_assert_str_eq(after, "0000.00001\n");
    assert_contains(browser_keys(browser, "u"), "nothing to undo");
}
