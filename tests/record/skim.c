#include "refdesk/record/skim.h"

#include "refdesk/input/scan.h"
#include "support/skimming.h"
#include "support/support.h"

static const char *const values[] = {"null",
                                     "true",
                                     "NaN",
                                     "-Infinity",
                                     "0",
                                     "-0",
                                     "007",
                                     "1.0",
                                     "2412.0571",
                                     "1e2",
                                     "1e999",
                                     "12345678901234567890123",
                                     "\"\"",
                                     "\" Reject \"",
                                     "\"4.5\"",
                                     "\"null\"",
                                     "\"a\\u0000b\"",
                                     "\"\\ud83e\\uddea\\ud800\"",
                                     "\"\\u0041\\n\\/\"",
                                     "\"\xFF\t\"",
                                     "[]",
                                     "{}",
                                     "[null,\"\",1,[]]",
                                     "[\"a\",{\"cited_title\":\"T\"}]",
                                     "\"[\\\"a\\\"]\"",
                                     "{\"recommendation\":\"accept\"}",
                                     "\"{\\\"keywords\\\":[\\\"k\\\"]}\""};

static void append_object(GString *out, GRand *random, const char *block)
{
    g_string_append_c(out, '{');
    for (int left = g_rand_int_range(random, 1, 7); left; left--) {
        const MemberPath *path = nullptr;
        do
            path = member_path(g_rand_int_range(random, 0, MEMBER_COUNT));
        while (block && g_strcmp0(path->block, block) != 0);
        const bool is_block = path->block && !block;
        g_string_append_printf(out, "\"%s\" : ", is_block ? path->block : path->key);
        if (is_block && g_rand_int_range(random, 0, 4))
            append_object(out, random, path->block);
        else
            g_string_append(out, values[g_rand_int_range(random, 0, G_N_ELEMENTS(values))]);
        g_string_append(out, left > 1 ? ",\n" : "}");
    }
}

/* True where the skimmer took the text for a review. */
static bool assert_agreement(Skimmer *skimmer, GString *text)
{
    const size_t length = text->len;
    g_string_append_len(text, (char[SCAN_PADDING]){0}, SCAN_PADDING);
    const Object object = skimmer_judge(skimmer, text->str, length);
    if (object.kind != OBJECT_REVIEW)
        return false;
    const Skim skim = skimmer_read(skimmer, text->str, object.length);
    if (!skim_agrees_with_parse(&skim, text->str, object.length))
        ck_abort_msg("they differ on %.3000s", text->str);
    return skim.facts != nullptr;
}

TEST(the_skimmer_and_the_full_parse_agree_on_any_members)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    g_autoptr(Skimmer) skimmer = skimmer_new(false);
    g_autoptr(GString) text = g_string_new(nullptr);
    int reviews = 0;
    for (int round = 0; round < 10000; round++) {
        append_object(g_string_truncate(text, 0), random, nullptr);
        reviews += assert_agreement(skimmer, text);
    }
    ck_assert_int_gt(reviews, 5000);
}

TEST(they_agree_on_a_sample_with_slips_in_it)
{
    static const char slips[] = "{}[]\",:\\u0e-. \n\x01\xC3";
    g_autofree char *sample = read_file(SAMPLES "/0000.00006v1.json");
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    g_autoptr(Skimmer) skimmer = skimmer_new(false);
    g_autoptr(GString) text = g_string_new(nullptr);
    int reviews = 0;
    for (int round = 0; round < 3000; round++) {
        g_string_assign(text, sample);
        for (int left = g_rand_int_range(random, 1, 4); left; left--)
            text->str[g_rand_int_range(random, 1, (gint32)text->len)] =
                slips[g_rand_int_range(random, 0, sizeof slips - 1)];
        reviews += assert_agreement(skimmer, text);
    }
    ck_assert_int_gt(reviews, 500);
}
