#include "refdesk/index/words.h"

#include "refdesk/index/word.h"
#include "support/desks.h"
#include "support/indexing.h"
#include "support/records.h"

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

/* A line for each word: the word, then each of its postings as entry:part. */
static char *list_words(const char *path)
{
    g_autoptr(Index) index = open_index(path, false);
    WordCursor cursor = word_cursor_new(index_words(index, 0).block);
    GString *out = g_string_new(nullptr);
    for (bool more = word_cursor_first_word(&cursor); more; more = word_cursor_next_word(&cursor)) {
        g_autofree uint8_t *parts = g_malloc0(index_words(index, 0).count);
        word_cursor_add_parts(&cursor, parts);
        g_string_append(out, cursor.term);
        for (uint32_t i = 0; i < index_words(index, 0).count * PART_COUNT; i++) {
            if (parts[i / PART_COUNT] >> i % PART_COUNT & 1)
                g_string_append_printf(out, " %u:%u", i / PART_COUNT, i % PART_COUNT);
        }
        g_string_append_c(out, '\n');
    }
    return g_string_free(out, FALSE);
}

TEST(the_index_has_each_word_of_the_prose_with_its_parts)
{
    write_records(
        "a",
        "id=r | lead=Café | desk_editor.letter=CAFE cafe | desk_editor.model=bookkeeping | "
        "referee_report.confidential_remarks=secret | referee_report.minor_comments.0=Baselines",
        "id=s | verdict=ACCEPT | one_line_summary=Caf\\'e");
    g_autofree char *words = list_words("a");
    g_autofree char *expected =
        g_strdup_printf("baselines 0:%d\ncafe 0:%d 0:%d 1:%d\nr 0:%d\ns 1:%d\n", PART_COMMENTS,
                        PART_LETTER, PART_LEAD, PART_TITLE, PART_REST, PART_REST);
    ck_assert_str_eq(words, expected);
}

TEST(the_index_takes_the_words_that_the_rule_gives_wherever_they_stand)
{
    static const char *const pieces[] = {
        "a", "B7", " ", "-", "\n", "é", "τ", "碰", "—", "sixteenlettersxx", "fifteenlettersx"};
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    g_autoptr(GString) lead = g_string_new("x ");
    while (lead->len < 20000)
        g_string_append(lead, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
    g_autofree char *record = record_of("id=x | verdict=ACCEPT | lead=%s", lead->str);
    write_file("a", record);
    g_autoptr(Index) index = open_index("a", false);
    WordCursor cursor = word_cursor_new(index_words(index, 0).block);
    g_autoptr(GHashTable) words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    for (Word word = {}; word_next(lead->str, lead->len, &word);) {
        ck_assert_msg(word_cursor_find(&cursor, 0, word.text), "no %s", word.text);
        g_hash_table_add(words, g_strdup(word.text));
    }
    for (bool more = word_cursor_first_word(&cursor); more; more = word_cursor_next_word(&cursor))
        ck_assert_msg(g_hash_table_remove(words, cursor.term), "%s too", cursor.term);
    ck_assert_uint_eq(g_hash_table_size(words), 0);
}

/* Few letters, so that words share long prefixes and range from rare to ever present. */
static void append_word(GString *out, GRand *random)
{
    for (int left = g_rand_int_range(random, 1, g_rand_boolean(random) ? 5 : 24); left; left--)
        g_string_append_c(out, "aaaaaabc"[g_rand_int_range(random, 0, 8)]);
}

TEST(the_index_finds_what_reading_every_record_finds)
{
    constexpr int COUNT = 400;
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(GPtrArray) leads = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) text = g_string_new(nullptr);
    for (int row = 0; row < COUNT; row++) {
        GString *lead = g_string_new(" ");
        for (int left = g_rand_int_range(random, 0, 80); left; left--, g_string_append_c(lead, ' '))
            append_word(lead, random);
        g_autofree char *record = record_of("id=%d | lead=%s", row, lead->str);
        g_string_append(text, record);
        g_ptr_array_add(leads, g_string_free(lead, FALSE));
    }
    write_file("a", text->str);
    g_autoptr(Desk) desk = desk_open_whole("a");
    for (int round = 0; round < 300; round++) {
        const bool prefix = round % 2;
        append_word(g_string_assign(text, " "), random);
        for (int more = round % 3; more; more--)
            append_word(g_string_append_c(text, ' '), random);
        g_autofree char *query = g_strdup_printf("\"%s%s\"", text->str + 1, prefix ? "*" : "");
        g_string_append(text, prefix ? "" : " ");
        g_autoptr(GString) expected = g_string_new(nullptr);
        for (int row = 0; row < COUNT; row++) {
            if (strstr(leads->pdata[row], text->str))
                g_string_append_printf(expected, "%d ", row);
        }
        g_autofree char *ids = desk_selected(desk, query, nullptr);
        ck_assert_msg(strcmp(ids, expected->str) == 0, "%s", query);
    }
}
