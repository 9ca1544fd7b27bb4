#include "support/browser.h"

#define SETTINGS "sync = shared\n"

static void as_ben(const char *commands)
{
    g_free(
        output_of("ben() { refdesk \"$@\" --as ben --marks ben.db; }; %s && ben marks sync shared",
                  commands));
}

TEST(someone_alone_sees_nothing_of_groups)
{
    g_autoptr(Browser) browser = browser_open(SAMPLES, 100, 150);
    assert_lacks(browser_keys(browser, "+ T X I"), "conflict");
    const char *screen = browser_keys(browser, "? ?");
    assert_contains(screen, "Redo");
    assert_lacks(screen, "blind");
}

TEST(the_blind_holds_in_the_browser_until_i_decide_or_lift_it)
{
    as_ben("ben mark 0000.00001 drop --note secret1 && ben mark 0000.00002 drop --note secret2");
    g_autoptr(Browser) browser = browser_open_with(SAMPLES, 100, 30, SETTINGS);
    browser_wait_for(browser, "Blind: the marks of 1 other");
    assert_lacks(browser_keys(browser, "i"), "secret");
    assert_contains(browser_type(browser, "i/mark.ben:drop\n"), "No review matches");
    assert_contains(browser_keys(browser, "Esc g - K"), "ben: drop  Note: secret1");
    assert_lacks(browser_keys(browser, "j"), "secret2");
    assert_contains(browser_keys(browser, "I y"), "secret2");
    assert_contains(browser->screen->str, "unblinded");
    assert_lacks(browser_keys(browser, "I"), "secret2");
}

TEST(conflicts_are_a_queue_and_the_folder_is_synced_unasked)
{
    as_ben("ben mark 0000.00001 drop");
    g_autoptr(Browser) browser = browser_open_with(SAMPLES, 100, 30, SETTINGS);
    browser_type(browser, "+.worth it\n++");
    as_ben("ben mark 0000.00002 keep && ben mark 0000.00003 maybe --note unsure");
    browser_wait_for(browser, "2 conflicts");
    const char *screen = browser_keys(browser, "X");
    assert_contains(screen, "Note: worth it");
    assert_contains(screen, "Y final keep");
    assert_contains(browser_keys(browser, "Y"), "ben: maybe  Note: unsure");
    assert_lacks(browser_keys(browser, "D"), "conflict (");
    assert_contains(browser_keys(browser, "Esc T"), "agree on 1 of 3");
    browser_keys(browser, "Q");
    as_ben("true");
    g_autofree char *finals =
        output_of("refdesk list --as ben --marks ben.db -q team:keep --fields final \"$SAMPLES\"");
    ck_assert_str_eq(finals, "keep\nkeep\ndrop\n");
}

TEST(a_missing_folder_is_told_and_loses_no_mark)
{
    g_autoptr(Browser) browser = browser_open_with(SAMPLES, 100, 24, SETTINGS);
    browser_wait_for(browser, "Sync: shared");
    const char *screen = browser_keys(browser, "+");
    assert_contains(screen, "sync failed");
    assert_contains(screen, "1 kept");
}
