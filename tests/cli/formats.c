#include "support/records.h"
#include "support/support.h"

static void write_forum(void)
{
    write_records(
        "pile/reviews.jsonl",
        "id=a | forum=f | replyto=f | content.rating=3: reject | content.review=Few runs.",
        "id=b | forum=f | replyto=f | content.rating=8: accept | content.review=No code.");
    write_records("pile/rest.jsonl", "id=c | forum=f | replyto=b | content.comment=Code is added.",
                  "id=f | forum=f | content.title=A cache",
                  "id=d | forum=f | content.decision=Reject");
}

TEST(notes_in_other_files_join_their_reviews)
{
    write_forum();
    write_file("pile/README",
               "These are the reviews of the paper, which we have kept for later.\n");
    g_autofree char *rows = output_of("refdesk list --fields id,title,decision,verdict pile");
    ck_assert_str_eq(rows, "a\tA cache\tReject\tREJECT\nb\tA cache\tReject\tACCEPT\n");
}

TEST(show_gives_a_paper_whole_and_a_review_with_its_own_replies)
{
    write_forum();
    g_autofree char *paper = output_of("refdesk show f pile");
    g_autofree char *first = output_of("refdesk show a pile");
    assert_contains(paper, "Few runs.");
    assert_contains(paper, "Code is added.");
    assert_contains(first, "Decision Reject");
    assert_lacks(first, "No code.");
    assert_lacks(first, "Code is added.");
}

TEST(every_real_review_opens_with_no_option)
{
    g_autofree char *folder = shared_path("reviews");
    g_auto(Run) result =
        run("find '%s' -mindepth 2 -type f ! -name '*.pdf' -exec refdesk list --fields format {} + "
            "| sort -u | xargs",
            folder);
    ck_assert_str_eq(result.err, "");
    ck_assert_str_eq(result.out, "ai-scientist openaireview openreview peerread text\n");
}
