#include "refdesk/config/settings.h"

#include "refdesk/page/theme.h"
#include "refdesk/ui/app.h"
#include "support/support.h"

static Settings *parse(const char *text)
{
    return settings_parse("config", text, strlen(text));
}

TEST(a_file_saved_on_windows_reads_the_same)
{
    g_autoptr(Settings) settings = parse(
        "\xef\xbb\xbfmouse=no\r\n\r\n# note\r\n\tlibrary = \"/my reviews\" \r\nquery.x = a=b");
    ck_assert_uint_eq(settings->problems->len, 0);
    ck_assert(!settings_flag(settings, SETTING_MOUSE));
    ck_assert_str_eq(settings->values[SETTING_LIBRARY], "/my reviews");
    ck_assert_str_eq(g_hash_table_lookup(settings->queries, "x"), "a=b");
}

TEST(a_mistake_names_its_line_and_leaves_the_default)
{
    g_autoptr(Settings) settings =
        parse("muose = no\nlist-size = 500\nlayout = round\nwords\nmaths = no");
    ck_assert_uint_eq(settings->problems->len, 4);
    ck_assert_str_eq(settings->problems->pdata[0],
                     "config:1: unknown setting \"muose\"; did you mean mouse?");
    ck_assert_str_eq(settings->problems->pdata[1], "config:2: list-size is a number from 5 to 95");
    ck_assert_int_eq(settings_number(settings, SETTING_LIST_SIZE), 30);
    ck_assert(!settings_flag(settings, SETTING_MATHS));
}

TEST(the_printed_defaults_are_a_valid_file)
{
    g_autofree char *text = output_of("refdesk config");
    g_autoptr(Settings) settings = parse(text);
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    app_check_settings(settings, problems);
    ck_assert_uint_eq(problems->len, 0);
    ck_assert_uint_eq(settings->colours->len, STYLE_COUNT);
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        ck_assert_str_eq(settings->values[setting], setting_default(setting));
}

TEST(a_colour_falls_back_to_what_the_terminal_has)
{
    g_autoptr(Settings) settings = parse("colour.link = bold red 200 on blue");
    Theme rich, poor, none;
    theme_init(&rich, settings, 256, nullptr);
    theme_init(&poor, settings, 8, nullptr);
    theme_init(&none, settings, 0, nullptr);
    ck_assert_int_eq(rich.looks[STYLE_LINK].foreground, 200);
    ck_assert_int_eq(poor.looks[STYLE_LINK].foreground, 1);
    ck_assert_int_eq(none.looks[STYLE_LINK].background, -1);
    ck_assert_uint_eq(none.looks[STYLE_LINK].attributes, LOOK_BOLD | LOOK_REVERSE);
}

TEST(the_library_is_read_when_no_path_is_given)
{
    write_file(".config/refdesk/config", "library = " SAMPLES "\nbroken\n");
    g_auto(Run) result = run("refdesk list --count");
    ck_assert_str_eq(result.out, "13\n");
    assert_contains(result.err, "config:2:");
}
