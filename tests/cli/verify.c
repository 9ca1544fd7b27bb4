#include "support/records.h"
#include "support/support.h"

#define PAPER "## 1 Tides\n\nThe gauge is read twice a day by its keeper.\n\nTable 1: Levels.\n"
#define COMMENT "referee_report.major_comments.0.comment="

static void write_pile(void)
{
    write_file("papers/0000.00001v1.md", PAPER);
    write_file("papers/0000.00002v1.md", PAPER);
    write_file("papers/0000.00003v2.md", PAPER);
    write_records("reviews.jsonl",
                  "id=sound | arxiv_id=0000.00001v1 | " COMMENT
                  "Table 1 and \"read twice a day\" give 41.7%, a \"vague\" gain.",
                  "id=invents | arxiv_id=0000.00002v1 | " COMMENT
                  "Table 7 says \"radar beats sonar at night\", so Table VII is odd.",
                  "id=older | arxiv_id=0000.00003v1 | " COMMENT "See Table 7.",
                  "id=alone | arxiv_id=0000.00004v1 | " COMMENT "See Table 7.");
}

TEST(verify_lists_only_what_counts_against_a_review)
{
    write_pile();
    g_auto(Run) result = run("refdesk verify reviews.jsonl | cut -f1-4");
    ck_assert_str_eq(result.out, "0000.00002\tinvents\tplace\tTable 7\n"
                                 "0000.00002\tinvents\tquote\tradar beats sonar at night\n");
    assert_contains(result.err, "0000.00003: 1 not counted: not in this file, which is another");
    assert_contains(result.err, "1 of 4 reviews have no readable paper");
    g_autofree char *json = output_of("refdesk verify --format jsonl -q id:sound reviews.jsonl");
    ck_assert_str_eq(json, "{\"paper\":\"0000.00001\",\"id\":\"sound\",\"found\":2,"
                           "\"missing\":[],\"unchecked\":[]}\n");
}

#define LIST "refdesk list --fields id,unfound -s -unfound reviews.jsonl | tail -n 4"

TEST(unfound_sorts_a_pile_and_follows_the_papers)
{
    write_pile();
    g_autofree char *first = output_of(LIST);
    ck_assert_str_eq(first, "invents\t2\nsound\t0\nolder\t\nalone\t\n");
    g_autofree char *damaged =
        output_of("truncate -s -3 \"${XDG_CACHE_HOME:-$HOME/.cache}\"/refdesk/audits/* && " LIST);
    ck_assert_str_eq(damaged, first);
    write_file("papers/0000.00002v1.md", PAPER "\nTable 7: Ranges.\n");
    g_autofree char *changed = output_of(LIST);
    ck_assert_str_eq(changed, "invents\t1\nsound\t0\nolder\t\nalone\t\n");
}

TEST(a_given_paper_is_checked_and_an_unreadable_one_is_told)
{
    write_file("mine.md", PAPER);
    write_file("broken.pdf", "no PDF");
    write_records("one.jsonl", "id=r | arxiv_id=0000.00009v1 | " COMMENT "See Table 7.");
    g_autofree char *count =
        output_of("refdesk list --count -q 'unfound:>0' --paper mine.md one.jsonl");
    ck_assert_str_eq(count, "1\n");
    g_auto(Run) result = run("refdesk verify --paper broken.pdf one.jsonl");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.err, "broken.pdf");
}
