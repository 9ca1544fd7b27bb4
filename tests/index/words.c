#include "support/indexing.h"

#include "refdesk/index/word.h"

static const char *const foldings[][2] = {
    {"Closed-loop RMSE_2, it's 3.5%", "closed loop rmse 2 it s 3 5 "},
    {"Caf\u00E9 Stra\u00DFe \u0141\u00F3d\u017A e\uFB03cient", "cafe strasse lodz efficient "},
    {"\u03C4_best \u221D \u0394x", "tau best \u221D delta x "},
    {"\u78B0\u649Eab co\u00ADop", "\u78B0 \u649E ab coop "},
    {"sixteenlettersxx SEVENTEENLETTERSX \u2014 end", "sixteenlettersxx seventeenlettersx end "},
};

TEST_EACH(words_are_folded, foldings)
{
    g_autoptr(GString) found = g_string_new(nullptr);
    for (Word word = {0}; word_next(foldings[_i][0], strlen(foldings[_i][0]), &word);)
        g_string_append_printf(found, "%s ", word.text);
    ck_assert_str_eq(found->str, foldings[_i][1]);
}

static const struct {
    const char *term;
    TermKind kind;
    bool prefix;
    uint8_t parts;
} searches[] = {
    {"cafe", TERM_WORD, false, 1 << PART_LEAD | 1 << PART_LETTER},
    {"caf", TERM_WORD, false, 0},
    {"base", TERM_WORD, true, 1 << PART_COMMENTS},
    {"05717", TERM_WORD, false, 1 << PART_REST},
    {"secret", TERM_WORD, true, 0},
    {"bookkeeping", TERM_WORD, true, 0},
    {"letter", TERM_WORD, true, 0},
    {"sec:2.2", TERM_PLACE, false, 1 << PART_REST},
    {"sec:2", TERM_PLACE, false, 0},
};

TEST_EACH(a_term_is_found_in_the_parts_of_the_prose, searches)
{
    g_autofree char *text = quoted("{'arxiv_id':'2412.05717','lead':'Caf\u00E9','desk_editor':{'"
                                   "letter':'CAFE','model':'bookkeeping'},"
                                   "'referee_report':{'confidential_remarks':'secret','minor_"
                                   "comments':['Baselines, \u00A7II-B']}}");
    write_file("a", text);
    g_autoptr(Index) index = open_index("a", false);
    uint8_t parts = 0;
    index_find_term(index, searches[_i].kind, searches[_i].term, searches[_i].prefix, &parts);
    ck_assert_uint_eq(parts, searches[_i].parts);
}

/* Few letters, so that words share long prefixes and range from rare to ever present. */
static void append_word(GString *out, GRand *random)
{
    for (int left = g_rand_int_range(random, 1, g_rand_boolean(random) ? 5 : 24); left; left--)
        g_string_append_c(out, "aaaaaabc"[g_rand_int_range(random, 0, 8)]);
}

TEST(the_index_finds_what_reading_every_record_finds)
{
    enum { COUNT = 400 };
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(GPtrArray) leads = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) text = g_string_new(nullptr);
    for (int row = 0; row < COUNT; row++) {
        GString *lead = g_string_new(" ");
        for (int left = g_rand_int_range(random, 0, 80); left; left--, g_string_append_c(lead, ' '))
            append_word(lead, random);
        g_string_append_printf(text, "{\"id\":%d,\"lead\":\"%s\"}", row, lead->str);
        g_ptr_array_add(leads, g_string_free(lead, FALSE));
    }
    write_file("a", text->str);
    g_autoptr(Index) index = open_index("a", false);
    for (int round = 0; round < 500; round++) {
        const bool prefix = round % 2;
        append_word(g_string_assign(text, " "), random);
        uint8_t parts[COUNT];
        uint8_t expected[COUNT];
        index_find_term(index, TERM_WORD, text->str + 1, prefix, parts);
        g_string_append(text, prefix ? "" : " ");
        for (int row = 0; row < COUNT; row++)
            expected[row] = strstr(leads->pdata[row], text->str) ? 1 << PART_LEAD : 0;
        ck_assert_msg(memcmp(parts, expected, COUNT) == 0, "\"%s\"", text->str);
    }
}
