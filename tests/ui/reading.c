#include "support/browser.h"

TEST(the_first_screen_has_the_list_the_verdicts_and_the_hints)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    const char *screen = browser->screen->str;
    assert_contains(screen, "10 of 10");
    assert_contains(screen, "▸   0000.00001 ◐ cond.  ●●○");
    assert_contains(screen, "[1 Overview] 2 Comments 3 major");
    assert_contains(screen, "reader, skeptic CONDITIONAL  referee major revision");
    assert_contains(screen, "Half-Life gives each cached object");
    assert_contains(screen, "? help");
    ck_assert_int_eq(browser_style_of(browser, "● accept"), STYLE_GOOD);
    ck_assert_int_eq(browser_style_of(browser, "○ reject"), STYLE_BAD);
}

TEST(the_reader_follows_the_cursor)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    assert_contains(browser_keys(browser, "j"), "skeptic ACCEPT");
    assert_contains(browser_keys(browser, "2 J"), "Major 1 of 3  Table 1");
    assert_contains(browser_keys(browser, "Tab G"), "10/10");
}

TEST(a_disagreement_is_flagged_and_explained)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    const char *screen = browser_keys(browser, "j j j j");
    assert_contains(screen, "▸ ≠ 0000.00005");
    assert_contains(screen, "Disputed: the skeptic says REJECT");
}

TEST(a_review_without_comments_says_so)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    assert_contains(browser_keys(browser, "G k k k 2"), "no referee comments");
    assert_lacks(browser_keys(browser, "1"), "Skeptic");
}

TEST(confidential_remarks_are_folded_until_asked_for)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 150, 400);
    assert_lacks(browser_keys(browser, "6"), "I suspect");
    assert_contains(browser->screen->str, "\"confidential_remarks\": [folded");
    assert_lacks(browser_keys(browser, "4"), "I suspect");
    assert_contains(browser_click(browser, "[folded"), "I suspect");
    assert_contains(browser_keys(browser, "6"), "I suspect");
    assert_lacks(browser_keys(browser, "J K"), "I suspect");
}

TEST(a_key_switches_between_maths_and_its_source)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 120, 30);
    assert_contains(browser->screen->str, "and τ was chosen");
    assert_contains(browser_keys(browser, "$"), "$\\tau$");
}

TEST(a_place_is_not_split_between_lines)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    assert_contains(browser_keys(browser, "4"), "\n (Eq. (1)) and");
}

TEST(resizing_keeps_the_place)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 16);
    browser_keys(browser, "2 z ] ]");
    const int row = browser_find(browser, "Major 3 of 3").y;
    for (int width = 30; width < 100; width += 23) {
        browser_resize(browser, width, 12);
        ck_assert_int_eq(browser_find(browser, "Major 3 of 3").y, row);
    }
}

TEST(find_crosses_tabs_and_knows_greek)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 100, 30);
    browser_type(browser, "1/tau\n");
    ck_assert_int_eq(browser_style_of(browser, "τ"), STYLE_CURSOR);
    browser_keys(browser, "Esc");
    assert_contains(browser_type(browser, "/scan-resistant policy\n"), "Hit 1 of 1 in Comments");
    assert_contains(browser_type(browser, "/zzz\n"), "\"zzz\" is not here");
}

TEST(the_reader_shows_what_moved_between_two_reviews)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 120, 90);
    const char *screen = browser_keys(browser, "j j j");
    assert_contains(screen,
                    "REJECT → CONDITIONAL, confidence MODERATE → HIGH, major comments 3 → 2");
    assert_contains(screen, "Gone: Major 1");
    assert_contains(browser_click(browser, "the earlier review"), "skeptic REJECT");
    assert_contains(browser_keys(browser, "Backspace"), "skeptic CONDITIONAL");
}

TEST(the_earlier_review_is_a_key_away)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 120, 40);
    assert_contains(browser_keys(browser, "E"), "reviewed only once");
    assert_contains(browser_keys(browser, "j j j E"), "skeptic REJECT");
    assert_contains(browser_keys(browser, "E"), "skeptic CONDITIONAL");
}

TEST(help_and_hints_follow_the_settings)
{
    g_autoptr(Browser) browser =
        browser_open_with(SAMPLES, 100, 100, "key.keep = Y F2\nkey.help = H\n");
    assert_contains(browser->screen->str, "Y keep");
    assert_lacks(browser_keys(browser, "+ ?"), "1 kept");
    assert_contains(browser_keys(browser, "H H"), "Y F2             Keep, and move on");
    assert_contains(browser_keys(browser, "q F2"), "1 kept");
}

TEST(a_mistake_in_the_settings_names_its_line)
{
    g_autoptr(Browser) browser = browser_open_with(
        SAMPLES, 100, 24,
        "\nkey.kep = K\ncolour.link = puce\ncolumns = verdcit\nlayout = beside\n");
    const char *screen = browser_keys(browser, "!");
    assert_contains(screen, "config:2: unknown action \"kep\"; did you mean keep?");
    assert_contains(screen, "config:3: expected colours");
    assert_contains(screen, "config:4: unknown field \"verdcit\"; did you mean verdict?");
    browser_keys(browser, "q");
    ck_assert_int_eq(browser_find(browser, "[1 Overview]").y, 1);
}

TEST(any_action_runs_by_name)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    assert_contains(browser_keys(browser, ": c l Tab Enter"), "[5 Claims]");
    assert_contains(browser_type(browser, ":reprots\n"), "did you mean reports?");
    browser_keys(browser, "Esc q");
    ck_assert(!app_has_quit(browser->app));
    browser_keys(browser, "q");
    ck_assert(app_has_quit(browser->app));
}

TEST(the_mouse_chooses_scrolls_and_drags)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    assert_contains(browser_click(browser, "0000.00003"), "skeptic REJECT");
    assert_contains(browser_click(browser, "2 Comments"), "Major 1 of 3");
    app_mouse(browser->app, MOUSE_WHEEL_DOWN, 10, 15);
    assert_lacks(browser_settle(browser), "Major 1 of 3");
    app_mouse(browser->app, MOUSE_PRESS, 79, browser_find(browser, "[2 Comments").y);
    app_mouse(browser->app, MOUSE_DRAG, 79, 12);
    browser_settle(browser);
    ck_assert_int_eq(browser_find(browser, "[2 Comments").y, 12);
    browser_keys(browser, "M");
    assert_contains(browser_click(browser, "0000.00001"), "▸   0000.00003");
}

TEST(a_damaged_record_is_reported_and_the_rest_load)
{
    write_file("mixed.jsonl",
               "{\"id\":\"a\",\"verdict\":\"ACCEPT\"}\n{\"id\":\"b\",\"verdict\":\"REJ\n"
               "{\"id\":\"c\",\"verdict\":\"REJECT\"}\n");
    g_autoptr(Browser) browser = browser_open("mixed.jsonl", 80, 24);
    assert_contains(browser->screen->str, "2 of 2 · 1 problem (!)");
    assert_contains(browser->screen->str, "mixed.jsonl:2:");
}

TEST(an_empty_input_says_what_to_do)
{
    write_file("empty.json", "");
    g_autoptr(Browser) browser = browser_open("empty.json", 100, 24);
    assert_contains(browser->screen->str, "No reviews were found");
    assert_contains(browser_keys(browser, "+"), "No review is open");
}

TEST(records_that_arrive_later_leave_the_cursor_alone)
{
    write_file("live.jsonl", "{\"id\":\"b\",\"verdict\":\"REJECT\",\"novelty_score\":1}\n");
    g_autoptr(Browser) browser = browser_open("live.jsonl", 80, 24);
    browser_keys(browser, "s n");
    g_free(
        output_of("echo '{\"id\":\"a\",\"verdict\":\"ACCEPT\",\"novelty_score\":9}' >>live.jsonl"));
    browser_wait_for(browser, "2 of 2");
    assert_contains(browser->screen->str, "▸   b");
    assert_contains(browser->screen->str, "2/2");
}

TEST(a_review_that_changes_or_goes_is_never_left_on_screen)
{
    write_file("live.jsonl",
               "{\"id\":\"a\",\"lead\":\"Other.\"}\n{\"id\":\"b\",\"lead\":\"Old words.\"}\n");
    g_autoptr(Browser) browser = browser_open("live.jsonl", 100, 24);
    assert_contains(browser_keys(browser, "j"), "Old words.");
    g_free(output_of("sed s/Old/New/ live.jsonl >.next && mv .next live.jsonl"));
    browser_wait_for(browser, "New words.");
    assert_contains(browser->screen->str, "has been read again");
    g_free(output_of("head -n 1 live.jsonl >.next && mv .next live.jsonl"));
    browser_wait_for(browser, "is no longer in it");
    assert_lacks(browser->screen->str, "New words.");
}
