#include "refdesk/paper/locate.h"
#include "refdesk/paper/paper.h"
#include "refdesk/place/mention.h"
#include "support/reviews.h"

#include "support/support.h"

static const struct {
    const char *review;
    const char *paper;
    const char *absent;
} samples[] = {
    {SAMPLES "/0000.00001v1.json", SAMPLES "/papers/0000.00001v1.pdf", "Section 3.3;"},
    {SAMPLES "/0000.00002v1.json", SAMPLES "/papers/0000.00002v1.html", ""},
    {SAMPLES "/0000.00003v1.json", SAMPLES "/papers/0000.00003v1.md", ""},
};

TEST_EACH(the_sample_papers_hold_what_their_reviews_cite, samples)
{
    g_autofree char *json = read_file(samples[_i].review);
    g_autoptr(Review) review = review_parse(json, strlen(json), nullptr);
    g_autoptr(Paper) paper = paper_load(samples[_i].paper, nullptr, nullptr);
    ck_assert(review && paper);
    g_autoptr(GArray) mentions = mentions_find(review);
    ck_assert_uint_gt(mentions->len, 0);
    g_autoptr(GString) absent = g_string_new(nullptr);
    for (guint i = 0; i < mentions->len; i++) {
        const Mention *mention = &g_array_index(mentions, Mention, i);
        if (!paper_locate(paper, &mention->place).found) {
            g_autofree char *wording = mention_wording(review, mention);
            g_string_append_printf(absent, "%s;", wording);
        }
    }
    ck_assert_str_eq(absent->str, samples[_i].absent);
}
