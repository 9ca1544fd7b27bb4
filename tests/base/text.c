#include "refdesk/base/text.h"

#include "refdesk/base/glyph.h"
#include "refdesk/base/json.h"
#include "support/support.h"

static const char *const cleanings[][2] = {
    {"a\r\nb\rc\td", "a\nb\nc d"},
    {"\033[31mred", "␛[31mred"},
    {"C1 \xc2\x9b and \x7f", "C1 � and �"},
    {"bad \xff\xed\xa0\x80 bytes\xe2\x82", "bad ���� bytes��"},
    {"\xef\xbb\xbfno\xe2\x80\x8f bidi", "no bidi"},
    {"Poincare\xcc\x81", "Poincaré"},
};

TEST_EACH(cleaning_leaves_inert_composed_text, cleanings)
{
    g_autofree char *clean = text_clean(cleanings[_i][0], -1);
    ck_assert_str_eq(clean, cleanings[_i][1]);
}

TEST(a_line_has_single_spaces_and_keeps_what_follows_a_nul)
{
    g_autofree char *line = text_line(" a \n\t b\0c ", 10);
    ck_assert_str_eq(line, "a b␀c");
}

TEST(only_a_near_word_is_suggested)
{
    const char *const words[] = {"verdict", "version", "risk", nullptr};
    ck_assert_str_eq(text_suggest("verdcit", words), "verdict");
    ck_assert_str_eq(text_suggest("rsik", words), "risk");
    ck_assert_ptr_null(text_suggest("colour", words));
}

TEST(fitting_never_splits_a_wide_glyph)
{
    g_autoptr(GString) fitted = g_string_new(nullptr);
    ck_assert_int_eq(glyph_append(fitted, "漢字漢字", -1, 6), 5);
    ck_assert_str_eq(fitted->str, "漢字…");
    ck_assert_int_eq(glyph_width("👩‍👩‍👧q̇👍🏽", -1), 5);
}

TEST(written_json_is_valid_inert_and_keeps_numbers_as_spelt)
{
    const char *text = "{\"a\":[NaN,2412.05710,true],\"b\":\"\\u001b\\u202e\\\"é\\n\\u0000\"}";
    g_autoptr(json_object) value = json_parse(text, strlen(text), nullptr, nullptr);
    g_autoptr(GString) out = g_string_new(nullptr);
    json_append(out, value);
    ck_assert_str_eq(out->str,
                     "{\"a\":[null,2412.05710,true],\"b\":\"\\u001b\\u202e\\\"é\\n\\u0000\"}");
    ck_assert_str_eq(json_scalar(json_item(json_member(value, "a"), 1), nullptr), "2412.05710");
    ck_assert_ptr_null(json_member(json_item(json_member(value, "b"), 0), "c"));
}

TEST(a_line_of_any_length_is_its_words_between_single_spaces)
{
    static const char *const pieces[] = {" ",    " ",           "\n", "a",
                                         "tide", "gauges read", "é",  "abcdefghijklmnopq"};
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int round = 0; round < 2000; round++) {
        g_autoptr(GString) text = g_string_new(nullptr);
        for (int count = g_rand_int_range(random, 0, 30); count > 0; count--)
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_auto(GStrv) words = g_strsplit_set(text->str, " \n", -1);
        g_autoptr(GString) expected = g_string_new(nullptr);
        for (char **word = words; *word; word++)
            g_string_append(g_string_append(expected, **word && expected->len ? " " : ""), *word);
        g_autoptr(GString) line = g_string_new(">");
        text_append_line(line, text->str, -1);
        ck_assert_str_eq(line->str + 1, expected->str);
    }
}
