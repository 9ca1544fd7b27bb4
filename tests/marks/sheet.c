#include "refdesk/marks/sheet.h"
#include "support/marking.h"
#include "support/records.h"
#include "support/reviews.h"

#define SEEDS "The gain of 18% rests on a single seed, so its variance is unknown."
#define PROOF "The proof of Lemma 2 assumes a convex loss, which the experiments violate."
#define CODE "No code is released, and the hyperparameters are missing."

/* Labels and texts by turns. */
#define review_with(...) review_with_list((const char *[]){__VA_ARGS__, nullptr})

static Review *review_with_list(const char *const *parts)
{
    g_autoptr(GString) members = g_string_new("id=r | verdict=ACCEPT");
    for (int i = 0; parts[i]; i++)
        g_string_append_printf(members, " | referee_report.major_comments.%d.%s=%s", i / 2,
                               i % 2 ? "comment" : "section", parts[i]);
    g_autofree char *record = record_of("%s", members->str);
    return review_parse(record, strlen(record), nullptr);
}

static MarkSheet *sheet_of(Marks *marks, const Review *review)
{
    return mark_sheet_new(marks_paper(marks, PAPER), marks_screener(marks),
                          &(SheetReviews){.review = review});
}

static void reply(Marks *marks, const Review *review, int comment, const char *text)
{
    g_autoptr(MarkSheet) sheet = sheet_of(marks, review);
    MarkEdit edit = {.kind = EDIT_REPLY, .text = text};
    mark_sheet_address(sheet, review, comment, &edit);
    make_edit(marks, PAPER, edit);
}

static const struct {
    const char *label;
    const char *text;
    Fate fate;
} rewritten[] = {
    {"Sec. 4", SEEDS, FATE_SAME},
    {"§4", SEEDS, FATE_RELABELLED},
    {"Sec. 4", "The gain of 18% rests on one seed, so its variance is unknown.", FATE_REWORDED},
    {"Results", "With a single seed, the variance of the 18% gain cannot be judged.",
     FATE_REWORDED},
    {"Sec. 4", "The baselines are tuned less than the proposed method is.", FATE_UNMATCHED},
};

TEST_EACH(a_reply_follows_its_comment_or_stays_in_view, rewritten)
{
    g_autoptr(Marks) marks = open_as(nullptr, nullptr);
    g_autoptr(Review) first = review_with("Sec. 4", SEEDS, "Lemma 2", PROOF);
    reply(marks, first, 0, "Five seeds now.");
    g_autoptr(Review) second =
        review_with("Lemma 2", PROOF, "Code", CODE, rewritten[_i].label, rewritten[_i].text);
    g_autoptr(MarkSheet) sheet = sheet_of(marks, second);
    const bool is_gone = rewritten[_i].fate == FATE_UNMATCHED;
    ck_assert_uint_eq(sheet->answers->len, 1);
    const TiedAnswer *tied = mark_sheet_answer_at(sheet, is_gone ? -1 : 2, 0);
    ck_assert_ptr_nonnull(tied);
    ck_assert_int_eq(tied->fate, rewritten[_i].fate);
    ck_assert_str_eq(tied->answer.reply, "Five seeds now.");
    ck_assert_str_eq(tied->answer.about.text, SEEDS);
}

TEST(answering_a_reworded_comment_goes_on_with_its_thread)
{
    g_autoptr(Marks) marks = open_as(nullptr, nullptr);
    g_autoptr(Review) first = review_with("Sec. 4", SEEDS);
    g_autoptr(Review) second = review_with("Sec. 4", rewritten[2].text);
    reply(marks, first, 0, "old");
    reply(marks, second, 0, "new");
    g_autoptr(MarkSheet) sheet = sheet_of(marks, second);
    ck_assert_uint_eq(sheet->answers->len, 1);
    ck_assert_int_eq(mark_sheet_answer(sheet, 0)->fate, FATE_SAME);
    ck_assert_str_eq(mark_sheet_answer(sheet, 0)->answer.reply, "new");
}

/* One referee's review, with the same comment as every other's. */
static Review *review_by(const char *name)
{
    Review *review = review_with("Sec. 4", SEEDS);
    g_array_index(review->voices, Voice, review_comment(review, 0)->voice).name = name;
    review->facts.supersedes = false;
    return review;
}

TEST(a_reply_to_one_referee_is_neither_anothers_nor_gone)
{
    g_autoptr(Marks) marks = open_as(nullptr, nullptr);
    g_autoptr(Review) first = review_by("Reviewer 1");
    g_autoptr(Review) second = review_by("Reviewer 2");
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    g_ptr_array_add(others, first);
    reply(marks, first, 0, "To the first.");
    g_autoptr(MarkSheet) sheet =
        mark_sheet_new(marks_paper(marks, PAPER), marks_screener(marks),
                       &(SheetReviews){.review = second, .others = others});
    ck_assert_uint_eq(sheet->answers->len, 0);
}

TEST(comments_are_new_reworded_or_gone_beside_an_earlier_review)
{
    g_autoptr(Review) first = review_with("Sec. 4", SEEDS, "Lemma 2", PROOF);
    g_autoptr(Review) second = review_with("Code", CODE, "Sec. 4", rewritten[2].text);
    g_autoptr(GArray) now = review_fates(second, first);
    g_autoptr(GArray) then = review_fates(first, second);
    ck_assert_int_eq(g_array_index(now, Fate, 0), FATE_UNMATCHED);
    ck_assert_int_eq(g_array_index(now, Fate, 1), FATE_REWORDED);
    ck_assert_int_eq(g_array_index(then, Fate, 1), FATE_UNMATCHED);
}
