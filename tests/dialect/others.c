#include "reading.h"
#include "support/records.h"
#include "support/support.h"

static const char *const records[][2] = {
    {"id=12 | title=A cache | conference=NeurIPS 2024 | reviews.0.RECOMMENDATION:=7 | "
     "reviews.0.REVIEWER_CONFIDENCE=3 | reviews.0.comments=WEAKNESSES:\nFew runs.\n\nQUESTIONS:"
     "\nWhy three?",
     "submission | Reviewer 1 7 ACCEPT MODERATE 1+1"},
    /* A copy flagged as the meta-review, a repeat, an empty entry and a question. */
    {"id=12 | reviews.0.comments=Few runs. | reviews.0.IS_META_REVIEW:=true | "
     "reviews.1.comments=Few runs. | reviews.1.RECOMMENDATION=4 | "
     "reviews.1.OTHER_KEYS=V 2031 conference AnonReviewer2 | reviews.2.comments=Few runs. | "
     "reviews.2.RECOMMENDATION=4 | reviews.3.comments= | reviews.4.comments=Is there code?",
     "submission | AnonReviewer2 4 1+0 | response"},
    {"paper_id=x | reviews.0.rating=3: reject | reviews.0.weaknesses=Few runs.",
     "submission | Reviewer 1 3 REJECT 1+0"},
    {"paper_id=x | reviews.0.rating.value=8: accept | reviews.0.weaknesses.value=Few runs. | "
     "reviews.0.questions.value=Why three? | reviews.0.questions.readers.0=V/Chairs",
     "submission | Reviewer 1 8 ACCEPT 1+0"},
    {"Summary=A cache. | Weaknesses.0=Few runs. | Weaknesses.1=No code. | Questions.0=Why three? "
     "| Overall:=4 | Confidence:=4 | Decision=Reject",
     "AI Scientist 4 REJECT HIGH 2+1"},
    {"slug=p | methods.a.label=Fast | methods.a.comments.0.title=A loose bound | "
     "methods.a.comments.1.title=Typo: recieve | methods.b.comments.0.severity=minor | "
     "methods.b.comments.0.explanation=No units.",
     "Fast 1+1 | b 0+1"},
};

TEST_EACH(a_record_is_read_by_its_dialect, records)
{
    g_autofree char *json = record_of("%s", records[_i][0]);
    g_autofree char *outline = outline_of(json);
    ck_assert_str_eq(outline, records[_i][1]);
}

static Review *last_item(const char *description)
{
    g_autofree char *json = record_of("%s", description);
    g_autoptr(GPtrArray) items = items_of(json);
    return g_ptr_array_steal_index(items, items->len - 1);
}

TEST(peerread_has_its_decision_in_a_recommendation_or_a_flag)
{
    g_autoptr(Review) worded = last_item(
        "accepted:=true | reviews.0.IS_META_REVIEW:=true | reviews.0.RECOMMENDATION=Accept (oral) "
        "| reviews.0.comments=Good. | reviews.1.comments=Few runs.");
    g_autoptr(Review) flagged = last_item("accepted:=false | reviews.0.comments=Few runs.");
    ck_assert_str_eq(worded->facts.decision, "Accept (oral)");
    ck_assert_str_eq(flagged->facts.decision, "Reject");
}

static const char *const namesakes[][2] = {
    {"id=12 | title=A cache | reviews.0.comments=Few runs.",
     "id=12 | title=A parser | reviews.0.comments=Few runs."},
    {"slug=paper | paragraphs.0.text=A cache | methods.a.comments.0.title=Loose",
     "slug=paper | paragraphs.0.text=A parser | methods.a.comments.0.title=Loose"},
    {"Summary=A cache. | Weaknesses.0=Few runs.", "Summary=A parser. | Weaknesses.0=Few runs."},
};

TEST_EACH(papers_that_their_sources_name_alike_have_different_keys, namesakes)
{
    g_autoptr(Review) first = last_item(namesakes[_i][0]);
    g_autoptr(Review) second = last_item(namesakes[_i][1]);
    ck_assert_str_ne(first->facts.paper, second->facts.paper);
}

TEST(openaireview_holds_its_paper_and_its_quotations)
{
    g_autoptr(Review) review =
        last_item("paragraphs.0.text=# A cache | paragraphs.1.text=It always wins. | "
                  "methods.a.comments.0.quote=always wins | methods.a.comments.0.explanation=No.");
    ck_assert_str_eq(review->paper_text, "# A cache\n\nIt always wins.");
    ck_assert_str_eq(review_passage(review, review_comment(review, 0)->quote)->text, "always wins");
}
