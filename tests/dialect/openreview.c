#include "reading.h"
#include "support/records.h"
#include "support/reviews.h"
#include "support/support.h"

#define V1 "id=r | forum=f | signatures.0=V/2031/Paper1/Reviewer_abCD | invitation="
#define V2 "id=r | forum=f | signatures.0=V/2031/Submission1/Reviewer_abCD | invitations.0="
#define REVIEW "V/2031/Submission1/-/Official_Review | "

static const char *const notes[][2] = {
    {V2 REVIEW "content.rating.value=3: reject, not good enough | content.confidence.value=4: Sure"
               " | content.weaknesses.value=1. Few runs.\n2. No code. | "
               "content.questions.value=Why three?",
     "Reviewer abCD 3 REJECT HIGH 2+1"},
    {V1 REVIEW "content.recommendation=8: accept, good paper | content.confidence=2: Unsure | "
               "content.strength_and_weaknesses=Pros:\n- Simple.\nCons:\n- Few runs.",
     "Reviewer abCD 8 ACCEPT LOW 1+0"},
    {V1 REVIEW "content.rating=5 | content.main_review=Few runs.\n\nNo code.",
     "Reviewer abCD 5 2+0"},
    {V2 "NeurIPS.cc/2024/Conference/Submission1/-/Official_Review | content.rating.value:=5",
     "Reviewer abCD 5 CONDITIONAL 0+0"},
    {V2 "NeurIPS.cc/2025/Conference/Submission1/-/Official_Review | content.rating.value:=5",
     "Reviewer abCD 5 ACCEPT 0+0"},
    {V2 REVIEW "content.overall_assessment.value:=3.5 | content.soundness.value:=4",
     "Reviewer abCD 3.5 0+0"},
    {V2 REVIEW "content.rating.value=3: Reject | content.final_rating.value=7: Accept",
     "Reviewer abCD 7 ACCEPT 0+0"},
    {"forum=f | content.rating=1: Strong reject | content.review=Few runs.", "? 1 REJECT 1+0"},
    {V2 "V/2031/Submission1/-/Official_Comment | content.comment.value=Thanks.", "response"},
    {V2 "V/2031/Submission1/Official_Review1/-/Rebuttal | content.rebuttal.value=No.", "response"},
    {V2 "V/2031/Submission1/-/Meta_Review | content.metareview.value=Fine.", "meta"},
    {V1 "V/2031/Paper1/-/Decision | content.decision=Reject", "decision"},
    {"id=f | forum=f | content.title=A cache", "submission"},
    {V1 REVIEW "ddate:=1700000000000 | content.review=Deleted.", ""},
    {"id=f | forum=f | content.title.value=A cache | details.replies.0.id=r | "
     "details.replies.0.forum=f | details.replies.0.content.rating.value=8: accept",
     "submission | ? 8 ACCEPT 0+0"},
};

TEST_EACH(a_note_is_read_by_its_kind_and_its_members, notes)
{
    g_autofree char *json = record_of("%s", notes[_i][0]);
    g_autofree char *outline = outline_of(json);
    ck_assert_str_eq(outline, notes[_i][1]);
}

static Review *note_of(const char *description)
{
    g_autofree char *json = record_of("%s", description);
    return review_parse(json, strlen(json), nullptr);
}

TEST(notes_tell_of_their_paper)
{
    g_autoptr(Review) submission =
        note_of("id=f | forum=f | content.title.value=A cache | content.authors.value.0=A. Author");
    g_autoptr(Review) decision =
        note_of(V1 "V/2031/Paper1/-/Decision | content.decision=Accept (Poster)");
    ck_assert_str_eq(submission->facts.title, "A cache");
    ck_assert_str_eq(submission->facts.authors->pdata[0], "A. Author");
    ck_assert_str_eq(decision->facts.decision, "Accept (Poster)");
    ck_assert_str_eq(decision->facts.venue, "V/2031");
    ck_assert_str_eq(decision->facts.paper, "f");
}

TEST(the_summary_is_the_first_sentence_that_says_enough)
{
    g_autoptr(Review) review =
        note_of(V2 REVIEW "content.summary.value=A cache. It evicts by a score that decays\nwith "
                          "time, and needs no lock. It is tried on four traces.");
    ck_assert_str_eq(review->facts.summary,
                     "A cache. It evicts by a score that decays with time, and needs no lock.");
}

TEST(a_member_that_is_not_known_is_shown_and_a_comment_keeps_its_marker)
{
    g_autoptr(Review) review =
        note_of(V2 REVIEW "content.weaknesses.value=W1: Few runs. | content.claims_and_evidence."
                          "value=The second claim rests on a single trace from a single system.");
    ck_assert_str_eq(review_comment(review, 0)->marker, "W1");
    ck_assert_str_eq(review_passage(review, 1)->heading, "Claims and evidence");
}

static const struct {
    const char *note;
    bool is_secret;
} restrictions[] = {
    {"content.review.value=SECRET words. | content.review.readers.0=V/2031/Program_Chairs", true},
    {"content.summary.value=SECRET words. | readers.0=V/2031/Submission1/Area_Chairs", true},
    {"content.rating.value=1: SECRET reject | readers.0=V/2031/Submission1/Area_Chairs", true},
    {"content.comments_to_the_area_chair.value=SECRET words.", true},
    {"content.confidential_comments.value=SECRET words.", true},
    {"content.review.value=SECRET words. | invitations.1=V/2031/-/Confidential_Comment", true},
    {"content.review.value=SECRET words. | readers.0=V/2031/Submission1/Authors", false},
    {"content.review.value=SECRET words. | readers.0=everyone", false},
    {"content.review.value=SECRET words. | content.first_time.readers.0=V/2031/Chairs", false},
};

TEST_EACH(what_the_authors_may_not_read_is_confidential, restrictions)
{
    g_autofree char *description = g_strconcat(V2 REVIEW, restrictions[_i].note, nullptr);
    g_autoptr(Review) review = note_of(description);
    g_autofree char *open = open_text_of(review);
    g_autofree char *remarks = review_confidential(review);
    g_autoptr(GString) exported = g_string_new(review_voice(review, 0)->rating);
    tape_append_json(exported, review->top, false);
    const bool is_secret = restrictions[_i].is_secret;
    ck_assert(!strstr(open, "SECRET") == is_secret &&
              !strstr(exported->str, "SECRET") == is_secret);
    ck_assert(is_secret ? strstr(remarks, "SECRET") != nullptr : !remarks);
    ck_assert_str_eq(review->facts.verdict, "");
}
