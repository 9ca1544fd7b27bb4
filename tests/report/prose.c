#include "record/report/prose.h"

#include "record/report/gist.h"
#include "record/report/scale.h"
#include "support/support.h"

#include <math.h>

/* A line for each part: M, m, t or C, then any {title}, <quotation> and the body. */
static char *describe(const char *text, Topic topic)
{
    g_auto(Prose) prose = {};
    prose_split(&prose, text, strlen(text), topic, false);
    GString *out = g_string_new(nullptr);
    for (guint i = 0; i < prose.parts->len; i++) {
        const ProsePart *part = &g_array_index(prose.parts, ProsePart, i);
        g_string_append_printf(out, "%s%c ", i ? " | " : "", "tMmC"[part->kind]);
        if (part->title.end)
            g_string_append_printf(out, "{%.*s} ", (int)(part->title.end - part->title.start),
                                   text + part->title.start);
        if (part->quotation.end) {
            prose_append_quotation(g_string_append_c(out, '<'), &prose, part);
            g_string_append(out, "> ");
        }
        prose_append_body(out, &prose, part);
    }
    return g_string_free(out, FALSE);
}

static const struct {
    Topic topic;
    const char *text;
    const char *parts;
} splits[] = {
    {TOPIC_MAJOR, "1. Few runs.\n2. No code.", "M Few runs. | M No code."},
    {TOPIC_MAJOR, "(W1) Few runs.\n\n(Q1) Why three?", "M Few runs. | m Why three?"},
    {TOPIC_MAJOR, "Few runs.\n\nXq7ab.", "M Few runs. | t Xq7ab."},
    {TOPIC_MAJOR, "Few runs.\n\nWhy?\n\nWell done!", "M Few runs. | M Why? | t Well done!"},
    {TOPIC_MINOR, "Please refer to my review.", "t Please refer to my review."},
    {TOPIC_MAJOR, "•Few runs.\n•No code.", "M Few runs. | M No code."},
    {TOPIC_MAJOR, "Few runs.\r\n\r\nNo code.\r\n", "M Few runs. | M No code."},
    {TOPIC_MAJOR, "I see two faults.\n- Few runs.\n- No code.",
     "t I see two faults. | M Few runs. | M No code."},
    {TOPIC_MAJOR, "1. Few runs:\n- one seed\n- one size\n2. No code.",
     "M Few runs:\n- one seed\n- one size | M No code."},
    {TOPIC_MAJOR, "**(1) Few runs.** Add some.\n\n**(2) No code.** Share it.",
     "M **Few runs.** Add some. | M **No code.** Share it."},
    {TOPIC_MAJOR, "**Evidence**\n- Few runs.\n- No code.",
     "M {Evidence} Few runs. | M {Evidence} No code."},
    {TOPIC_MAJOR, "Few runs.\n\n### Minor\nA typo.", "M Few runs. | m A typo."},
    {TOPIC_MAJOR, "1. Few runs.\n2. Typo: recieve.\n3. No code.",
     "M Few runs. | m Typo: recieve. | M No code."},
    {TOPIC_MAJOR, "1. See [1].\n\n[1] A. Author. A title. 2020.",
     "M See [1]. | t [1] A. Author. A title. 2020."},
    {TOPIC_MAJOR, "[1] Few runs in 2020.\n[2] No code.", "M Few runs in 2020. | M No code."},
    {TOPIC_MAJOR, "> It always wins.\n\nNot on trace 4.\n\nNo code.",
     "M <It always wins.> Not on trace 4. | M No code."},
    {TOPIC_MAJOR, "None of the plots has units.", "M None of the plots has units."},
    {TOPIC_MAJOR, "**Confidential computing overhead**\n\nIt is not measured.",
     "M {Confidential computing overhead} It is not measured."},
    {TOPIC_MAJOR,
     "The runs are too few to support what is claimed of the trace in\nTable 2, and the same is "
     "true of the plot that is shown as Figure\n3. Add some.",
     "M The runs are too few to support what is claimed of the trace in Table 2, and the same is "
     "true of the plot that is shown as Figure 3. Add some."},
    {TOPIC_MINOR, "Please see the weaknesses above.", "t Please see the weaknesses above."},
    {TOPIC_MINOR, "p. 3: recieve\np. 4: teh", "m p. 3: recieve | m p. 4: teh"},
    {TOPIC_MIXED, "Pros:\n- Simple.\nCons:\n- Few runs.", "t - Simple. | M Few runs."},
    {TOPIC_MIXED, "<strength>\n- Simple.\n<weakness>\n- Few runs.", "t - Simple. | M Few runs."},
    {TOPIC_MIXED, "This paper proposes a cache.\n\nFew runs.",
     "t This paper proposes a cache. | M Few runs."},
    {TOPIC_NONE,
     "SUMMARY:\nA cache.\n\nWEAKNESSES:\n### Evidence\nFew runs.\n\nQUESTIONS:\nWhy "
     "three?\n\nLIMITATIONS:\nAll are told.",
     "t A cache. | M {Evidence} Few runs. | m Why three? | t All are told."},
    {TOPIC_NONE, "Few runs.\n\nNote to the editor: a rival.\n\nMinor: also a friend.",
     "M Few runs. | C a rival.\n\n**Minor**\nalso a friend."},
    {TOPIC_SUMMARY, "A cache.\n\nWeaknesses of others:\n1. Slow.",
     "t A cache.\n\n**Weaknesses of others**\n1. Slow."},
};

TEST_EACH(prose_is_split_into_comments, splits)
{
    g_autofree char *parts = describe(splits[_i].text, splits[_i].topic);
    ck_assert_str_eq(parts, splits[_i].parts);
}

TEST(every_word_of_random_prose_is_kept)
{
    static const char *const starts[] = {
        "",     "",        "- ",       "  - ",         "1. ",        "2. ",     "(a) ",
        "W2: ", "> ",      "## ",      "### 1. ",      "**",         "[1] ",    "| ",
        "$$",   "Minor: ", "Quote:\n", "Weaknesses\n", "Summary:\n", "-----\n", "Confidential: ",
        "```\n"};
    static const char *const ends[] = {"\n", ".\n", ":\n", "**\n", "?\n\n", "\n\n", " "};
    g_autoptr(GRand) random = g_rand_new_with_seed(15);
    for (int round = 0; round < 2000; round++) {
        g_autoptr(GString) text = g_string_new(nullptr);
        const int count = g_rand_int_range(random, 1, 12);
        for (int i = 0; i < count; i++)
            g_string_append_printf(text, "%sZebra%cq walks on%s",
                                   starts[g_rand_int_range(random, 0, G_N_ELEMENTS(starts))],
                                   'a' + i, ends[g_rand_int_range(random, 0, G_N_ELEMENTS(ends))]);
        g_auto(Prose) prose = {};
        prose_split(&prose, text->str, text->len, round % 2 ? TOPIC_NONE : TOPIC_MAJOR, false);
        g_autoptr(GString) kept = g_string_new(nullptr);
        for (guint i = 0; i < prose.parts->len; i++) {
            const ProsePart *part = &g_array_index(prose.parts, ProsePart, i);
            g_string_append_len(kept, text->str + part->heading.start,
                                (gssize)(part->heading.end - part->heading.start));
            g_string_append_len(kept, text->str + part->title.start,
                                (gssize)(part->title.end - part->title.start));
            prose_append_quotation(kept, &prose, part);
            prose_append_body(kept, &prose, part);
        }
        for (int i = 0; i < count; i++) {
            g_autofree char *word = g_strdup_printf("Zebra%cq", 'a' + i);
            if (!strstr(kept->str, word))
                ck_abort_msg("%s is lost from:\n%s", word, text->str);
        }
    }
}

static const char *const labels[][2] = {
    {"1: strong reject", "REJECT"},
    {"4: Ok but not good enough - rejection", "REJECT"},
    {"5: marginally below the acceptance threshold", "CONDITIONAL"},
    {"5: Borderline accept: reasons to accept outweigh reasons to reject", "CONDITIONAL"},
    {"3: Reject: technical flaws, weak evaluation", "REJECT"},
    {"7: Accept: with no major concerns", "ACCEPT"},
    {"-1 (weak reject)", "CONDITIONAL"},
    {"Accept with minor revisions", "CONDITIONAL"},
    {"Accept without revision", "ACCEPT"},
    {"1 = Do not resubmit", "REJECT"},
    {"I would not accept it", nullptr},
    {"accept or reject", nullptr},
    {"5", nullptr},
};

TEST_EACH(a_verdict_comes_from_the_words_of_a_label, labels)
{
    ck_assert_pstr_eq(scale_verdict_of_words(labels[_i][0]), labels[_i][1]);
}

TEST(a_bare_number_has_a_verdict_only_on_a_known_scale)
{
    ck_assert_pstr_eq(scale_verdict_at_venue("NeurIPS 2024", 5), "CONDITIONAL");
    ck_assert_pstr_eq(scale_verdict_at_venue("NeurIPS.cc/2025/Conference", 5), "ACCEPT");
    ck_assert_pstr_eq(scale_verdict_at_venue("ICLR 2024", 3), "REJECT");
    ck_assert_pstr_eq(scale_verdict_at_venue("NeurIPS 2025", 8), nullptr);
    ck_assert_pstr_eq(scale_verdict_at_venue("ICLR.cc/2024/Workshop/Caches", 5), nullptr);
    ck_assert_pstr_eq(scale_verdict_at_venue("NeurIPS 2031", 5), nullptr);
}

TEST(numbers_and_confidence_are_read_from_labels)
{
    ck_assert_double_eq(scale_number("−1 (weak reject)"), -1);
    ck_assert_double_eq(scale_number("3.5/5"), 3.5);
    ck_assert(isnan(scale_number("3,5")) && isnan(scale_number("B")));
    ck_assert_pstr_eq(scale_confidence("2: You may have missed the highlights"), "LOW");
    ck_assert_pstr_eq(scale_confidence("3"), "MODERATE");
    ck_assert_pstr_eq(scale_confidence("5 (expert)"), "HIGH");
    ck_assert_pstr_eq(scale_confidence("4/10"), nullptr);
}

static const char *const gists[][2] = {
    {"**Summary Of The Paper:** It evicts by a score.", "It evicts by a score."},
    {"**Summary**\n\nIt evicts by a score.", "It evicts by a score."},
    {"## Summary\nIt evicts by a score.", "It evicts by a score."},
    {"Summary: it evicts by a score.", "it evicts by a score."},
    {"**Idea**:\n* It evicts by a score.", "It evicts by a score."},
    {"1. It evicts by a score.", "It evicts by a score."},
    {"• It evicts by a **decaying** score.", "It evicts by a decaying score."},
    {"**Half-Life** evicts in 2**k steps.", "Half-Life evicts in 2**k steps."},
    {"Half-Life: a cache that forgets.", "Half-Life: a cache that forgets."},
    {"It evicts objects by a score that decays as time passes them by (i.e. by age). It is fast.",
     "It evicts objects by a score that decays as time passes them by (i.e. by age)."},
    {"Summary", "Summary"},
    {"", ""},
};

TEST_EACH(a_gist_has_no_heading_marker_or_emphasis, gists)
{
    g_autofree char *gist = gist_of(gists[_i][0]);
    ck_assert_str_eq(gist, gists[_i][1]);
}
