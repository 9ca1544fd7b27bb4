#include "support/desks.h"
#include "support/records.h"

#define FIRST "id=a | arxiv_id=2501.00001 | verdict=REJECT | created_at=2026-01-01"
#define SECOND "id=b | arxiv_id=2501.00002 | verdict=REJECT | created_at=2026-01-01"
#define THIRD "id=c | arxiv_id=2501.00003 | verdict=ACCEPT | created_at=2026-01-01"
#define FIRST_AGAIN "id=a2 | arxiv_id=2501.00001 | verdict=ACCEPT | created_at=2026-02-01"

/* As the browser does. */
static Arrivals visit(const char *const *paths)
{
    g_autoptr(Desk) desk = desk_open(&(DeskOptions){.paths = paths, .live = true});
    while (!desk_wait(desk, false, 1000))
        continue;
    return desk_arrivals(desk);
}

#define VISIT(...) visit((const char *const[]){__VA_ARGS__, nullptr})

static void assert_new(const char *paths, const char *ids)
{
    g_autofree char *listed = output_of("refdesk list -q is:new --fields id %s | xargs", paths);
    ck_assert_str_eq(g_strchomp(listed), ids);
}

TEST(what_came_since_the_last_visit_is_new_until_the_next)
{
    write_records("r.jsonl", FIRST, SECOND);
    assert_new("r.jsonl", "a b");
    ck_assert_int_eq(VISIT("r.jsonl").since, 0);
    assert_new("r.jsonl", "");
    write_records("r.jsonl", THIRD, (SECOND " | lead=Exported again"), FIRST, FIRST_AGAIN);
    assert_new("r.jsonl", "c a2");
    assert_new("./r.jsonl", "c a2");
    const Arrivals arrivals = VISIT("r.jsonl");
    ck_assert_int_gt(arrivals.since, 0);
    ck_assert_uint_eq(arrivals.papers, 1);
    ck_assert_uint_eq(arrivals.reviewed_again, 1);
    assert_new("r.jsonl", "");
}

TEST(a_review_that_is_run_again_under_its_id_is_new)
{
    write_records("r.jsonl", FIRST);
    VISIT("r.jsonl");
    write_records("r.jsonl", FIRST " | created_at=2026-03-01");
    ck_assert_uint_eq(VISIT("r.jsonl").reviewed_again, 1);
}

TEST(each_input_has_its_own_last_visit)
{
    write_records("one.jsonl", FIRST);
    write_records("two.jsonl", FIRST);
    VISIT("two.jsonl");
    write_records("one.jsonl", FIRST, SECOND);
    write_records("two.jsonl", FIRST, SECOND);
    VISIT("one.jsonl");
    assert_new("two.jsonl", "b");
}

TEST(the_files_of_a_pattern_stand_for_their_folder)
{
    write_records("in/1.json", FIRST);
    write_records("in/2.json", SECOND);
    VISIT("in/1.json", "in/2.json");
    write_records("in/3.json", THIRD);
    assert_new("in/*.json", "c");
    VISIT("in/2.json", "in/3.json");
    assert_new("in", "");
}

TEST(a_damaged_memory_only_makes_reviews_new_again)
{
    write_records("r.jsonl", FIRST);
    VISIT("r.jsonl");
    g_free(output_of("f=$(find . -path '*/seen/*'); yes | head -c 64 > $f"));
    assert_new("r.jsonl", "a");
    VISIT("r.jsonl");
    assert_new("r.jsonl", "");
}
