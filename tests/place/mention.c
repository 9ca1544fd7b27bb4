#include "refdesk/place/mention.h"
#include "support/reviews.h"

#include "support/support.h"

static Review *parse(const char *json)
{
    Review *review = review_parse(json, strlen(json), nullptr);
    ck_assert_ptr_nonnull(review);
    return review;
}

TEST(gives_wording_and_sentence)
{
    g_autoptr(Review) review = parse(
        "{\"arxiv_id\": \"0000.00001\", \"verdict\": \"REJECT\", \"referee_report\": {"
        "\"confidential_remarks\": \"See Table 9.\", \"major_comments\": [{\"section\": "
        "\"§II.B\", \"comment\": \"First. Cf. Fig. 2 and Tables I-II, e.g. Row 3. Last.\"}]}}");
    g_autoptr(GArray) mentions = mentions_find(review);
    static const char *const wordings[] = {"§II.B", "Fig. 2", "Table I", "Table II"};
    ck_assert_uint_eq(mentions->len, G_N_ELEMENTS(wordings));
    for (guint i = 0; i < mentions->len; i++) {
        const Mention *mention = &g_array_index(mentions, Mention, i);
        g_autofree char *wording = mention_wording(review, mention);
        ck_assert_str_eq(wording, wordings[i]);
        const TextRange range = mention_sentence(review, mention);
        g_autofree char *sentence = g_strndup(
            review_passage(review, mention->passage)->text + range.start, range.end - range.start);
        ck_assert_str_eq(sentence, i ? "Cf. Fig. 2 and Tables I-II, e.g. Row 3." : "§II.B");
    }
}

TEST(counts_every_voice_of_a_real_review)
{
    g_autofree char *path = shared_path("records/000_a385bf29c3b3c98e.txt");
    g_autofree char *json = read_file(path);
    g_autoptr(Review) review = parse(json);
    g_autoptr(GArray) mentions = mentions_find(review);
    int equations = 0;
    int sections = 0;
    for (guint i = 0; i < mentions->len; i++) {
        const Place *place = &g_array_index(mentions, Mention, i).place;
        equations += place_equal(place, &(Place){"eq:4"});
        sections += place_equal(place, &(Place){"sec:2.2"});
    }
    ck_assert_int_eq(equations, 6);
    ck_assert_int_eq(sections, 7);
}
