#include "support/desks.h"

static const Field counted[] = {FIELD_VERDICT, FIELD_CONFIDENCE, FIELD_RISK, FIELD_RECOMMENDATION,
                                FIELD_NOVELTY, FIELD_KEYWORD,    FIELD_MARK, FIELD_TAG};

TEST_EACH(choosing_a_value_selects_as_many_as_it_counted, counted)
{
    g_free(output_of("refdesk mark 0000.00004 keep --tag 'a, b' --tag none"));
    g_autoptr(Desk) desk = desk_open_whole(SAMPLES);
    g_autoptr(Query) everything = desk_compile(desk, "", nullptr);
    g_autoptr(Selection) all = selection_new(desk, everything, nullptr, nullptr);
    g_autoptr(GArray) counts = facets_count(desk, all, counted[_i], 100);
    ck_assert_uint_ge(counts->len, 2);
    for (guint i = 0; i < counts->len; i++) {
        const FacetCount *count = &g_array_index(counts, FacetCount, i);
        g_autofree char *text =
            query_text_with("", counted[_i], (const char *[]){count->value, nullptr});
        g_autoptr(Query) query = desk_compile(desk, text, nullptr);
        ck_assert_msg(query, "%s", text);
        g_autoptr(Selection) chosen = selection_new(desk, query, nullptr, nullptr);
        ck_assert_msg(selection_count(chosen) == count->count, "%s", text);
    }
}

TEST(the_commonest_keywords_are_the_same_however_few_are_asked_for)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    g_autoptr(GString) json = g_string_new(nullptr);
    for (int i = 0; i < 3000; i++)
        g_string_append_printf(json,
                               "{\"id\":\"%d\",\"lead\":\"x\",\"pith_extraction\":{\"keywords\":["
                               "\"k%d\",\"twice%d\",\"twice%d\",\"own%d\"]}}\n",
                               i, 400 / g_rand_int_range(dice, 1, 400), i % 40, i % 40, i);
    write_file("r.jsonl", json->str);
    g_autoptr(Desk) desk = desk_open_whole("r.jsonl");
    g_autoptr(Query) everything = desk_compile(desk, "", nullptr);
    g_autoptr(Selection) all = selection_new(desk, everything, nullptr, nullptr);
    g_autoptr(GArray) whole = facets_count(desk, all, FIELD_KEYWORD, G_MAXSIZE);
    ck_assert_uint_gt(whole->len, 3000);
    for (guint limit = 1; limit < 200; limit += 7) {
        g_autoptr(GArray) few = facets_count(desk, all, FIELD_KEYWORD, limit);
        ck_assert_uint_eq(few->len, limit);
        ck_assert_str_eq(g_array_index(few, FacetCount, limit - 1).value,
                         g_array_index(whole, FacetCount, limit - 1).value);
    }
}

TEST(stats_draws_the_grid_in_the_order_of_the_scales)
{
    g_free(output_of("refdesk mark 0000.00004 keep"));
    g_autofree char *text = output_of("refdesk stats \"$SAMPLES\"/*.json | tr -s ' '");
    assert_contains(text, "8 papers in 9 reviews · 1 decided (12%) · 7 to go");
    assert_contains(text, " LOW MODERATE HIGH UNKNOWN all\nREJECT · · 1 · 1 █");
    assert_contains(text, "\nall 1 2 4 1 8\n");
}
