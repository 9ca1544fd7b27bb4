#include "support/browser.h"

#include <locale.h>

static const char hostile[] =
    "{\"id\":\"x\\u001b[31m\",\"verdict\":\"ODD\\r\\u009bONE\",\"one_line_summary\":"
    "\"漢字の要約 👩‍👩‍👧 ❤️ e\\u0301 \\u202eflip\",\"lead\":\"%s %n <b> {x} "
    "$5 "
    "and "
    "$6 "
    "\\u0000 "
    "\\u001b]0;t\\u0007\","
    "\"referee_report\":{\"major_comments\":[{\"section\":\"Eq. "
    "(1)\\t\",\"comment\":\"漢字漢字漢字\"}]}}";

TEST(record_text_is_inert_and_columns_stay_straight)
{
    write_file("hostile.json", hostile);
    g_autoptr(Browser) browser = browser_open("hostile.json", 100, 24);
    assert_contains(browser->screen->str, "%s %n <b> {x} $5 and $6");
    assert_contains(browser->screen->str, "漢字の要約 👩 ❤ é flip");
    for (int width = 1; width < 100; width += 3) {
        const char keys[] = {(char)('1' + width % 6), '\0'};
        browser_resize(browser, width, 24);
        const char *screen = browser_keys(browser, keys);
        ck_assert_ptr_null(strpbrk(screen, "\033\r\t\a"));
        assert_lacks(screen, "\xc2\x9b");
    }
}

TEST(the_c_locale_gets_readable_ascii)
{
    setlocale(LC_CTYPE, "C");
    g_autoptr(Browser) browser = browser_open(SAMPLES, 120, 30);
    assert_contains(browser->screen->str, "tau was chosen");
    ck_assert(g_str_is_ascii(browser_keys(browser, "+ K 2 Enter")));
    assert_contains(browser->screen->str, "S.2.2");
    assert_contains(browser_keys(browser, "J"), "E[T_n] = ");
    ck_assert(g_str_is_ascii(browser_keys(browser, "f")));
}

TEST(no_width_loses_a_word)
{
    enum { WORDS = 300 };
    g_autoptr(GString) record = g_string_new(
        "{\"id\":\"a\",\"verdict\":\"ACCEPT\",\"referee_report\":{\"major_comments\":[\"");
    for (int i = 0; i < WORDS; i++)
        g_string_append_printf(record, "<%.*s%d> ", i % 13, "abcdefghijklm", i);
    write_file("long.json", g_string_append(record, "\"]}}")->str);
    g_autoptr(Browser) browser = browser_open("long.json", 80, 24);
    for (int width = 40; width <= 120; width++) {
        browser_resize(browser, width, 24);
        g_autoptr(GString) seen = g_string_new(browser_keys(browser, "2 g"));
        while (!strstr(browser->screen->str, " End "))
            g_string_append(seen, browser_keys(browser, "Space"));
        for (int i = 0; i < WORDS; i++) {
            g_autofree char *word = g_strdup_printf("<%.*s%d>", i % 13, "abcdefghijklm", i);
            if (!strstr(seen->str, word))
                ck_abort_msg("%s is lost at width %d", word, width);
        }
    }
}

TEST(huge_comments_and_thousands_of_them_can_be_read_to_the_end)
{
    g_autofree char *unbroken = g_strnfill(1 << 20, 'x');
    g_autoptr(GString) record = g_string_new(
        "{\"id\":\"a\",\"verdict\":\"ACCEPT\",\"referee_report\":{\"major_comments\":[");
    for (int i = 0; i < 5000; i++)
        g_string_append_printf(record, "{\"section\":\"Eq. (%d)\",\"comment\":\"See Table 1.\"},",
                               i % 900 + 1);
    g_string_append_printf(record, "\"%sLAST\"]}}", unbroken);
    write_file("huge.json", record->str);
    g_autoptr(Browser) browser = browser_open("huge.json", 102, 24);
    assert_contains(browser_keys(browser, "2 G"), "LAST");
    assert_contains(browser_keys(browser, "g l Enter"), "Table 1: 5000 mentions");
    assert_contains(browser_keys(browser, "q 3 G"), "Major 5000");
}

/* Not F, o or e: they reach outside the model. */
TEST_TIMES(random_keys_clicks_and_sizes_leave_a_whole_screen, 4)
{
    static const char *const keys = "j j k k J K g G Space PgUp ^D ^U Tab BackTab z 1 2 2 3 4 5 6 "
                                    "] ] [ l l h Enter Enter Enter Backspace P $ C "
                                    "p O / \\ n N v c f s S W + m - 0 a t U * x r u ^R y ! : ? Esc "
                                    "Esc Esc q Up Down Left ^W 漢 ( \"";
    g_auto(GStrv) names = g_strsplit(keys, " ", -1);
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    g_autoptr(Browser) browser = browser_open(SAMPLES, 80, 24);
    for (int step = 0; step < 1500; step++) {
        const int roll = g_rand_int_range(random, 0, 20);
        const int most = g_rand_boolean(random) ? 12 : 200;
        if (roll == 0)
            browser_resize(browser, g_rand_int_range(random, 1, most),
                           g_rand_int_range(random, 1, most / 4 + 6));
        else if (roll < 4)
            app_mouse(browser->app, (MouseAction)g_rand_int_range(random, 0, MOUSE_WHEEL_DOWN + 1),
                      g_rand_int_range(random, 0, browser->grid.width),
                      g_rand_int_range(random, 0, browser->grid.height));
        else
            browser_keys(browser, names[g_rand_int_range(random, 0, (int)g_strv_length(names))]);
    }
    browser_resize(browser, 80, 24);
    assert_contains(browser_keys(browser, "Esc Esc Esc Esc Esc Esc Esc Esc"), "10 of 10");
}
