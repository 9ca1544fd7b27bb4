#include "refdesk/desk/relevance.h"
#include "support/browser.h"
#include "support/desks.h"
#include "support/records.h"

static void write_pile(void)
{
    write_records(
        "pile.jsonl",
        "id=a | one_line_summary=Protein folding by diffusion | lead=Folds are sampled.",
        "id=b | one_line_summary=Cache eviction by decay | lead=Traces of a web cache.",
        "id=c | one_line_summary=Galaxy surveys | lead=Redshift of distant clusters.",
        "id=d | one_line_summary=Folding of membrane protein | lead=Folds in lipids.",
        "id=e | one_line_summary=Learned eviction | lead=A cache that learns from traces.",
        "id=f | one_line_summary=Dwarf galaxy halos | lead=Redshift and dark matter.");
}

static void assert_order(const char *options, const char *expected)
{
    g_autofree char *ids = output_of(
        "refdesk list -q mark:none -s -relevance --fields id %s pile.jsonl | xargs", options);
    ck_assert_str_eq(ids, expected);
}

TEST(one_keep_lifts_its_like_and_a_drop_sinks_its_like)
{
    write_pile();
    g_autofree char *before = output_of("refdesk list --count -q relevance:none pile.jsonl");
    ck_assert_str_eq(before, "6\n");
    g_free(output_of("refdesk mark b keep pile.jsonl && refdesk mark a drop pile.jsonl"));
    g_autofree char *ids =
        output_of("refdesk list -q mark:none -s -relevance --fields id pile.jsonl");
    ck_assert(g_str_has_prefix(ids, "e\n") && g_str_has_suffix(ids, "d\n"));
}

TEST(the_same_marks_give_the_same_values_in_any_order_and_without_a_cache)
{
    write_pile();
    g_autofree char *first =
        output_of("for m in 'b keep' 'a drop' 'c keep'; do refdesk mark $m pile.jsonl; done && "
                  "refdesk list --fields id,relevance pile.jsonl");
    g_autofree char *second = output_of(
        "for m in 'c keep' 'a drop' 'b keep'; do refdesk mark --marks other.db $m pile.jsonl; done "
        "&& tac pile.jsonl | refdesk list --marks other.db -s id --fields id,relevance -");
    ck_assert_str_eq(first, second);
}

TEST(a_paper_like_the_likeliest_keeps_is_lifted_though_no_keep_has_its_words)
{
    g_autoptr(GString) records = g_string_new(nullptr);
    for (int i = 0; i < 42; i++) {
        const char *topic = i == 0 ? "owls" : i < 9 ? "owls raptors" : i == 41 ? "raptors" : "";
        g_autofree char *record = record_of("id=r%d | one_line_summary=%s word%d", i, topic, i);
        g_string_append_printf(records, "%s\n", record);
    }
    write_file("pile.jsonl", records->str);
    g_free(output_of("refdesk mark r0 keep pile.jsonl"));
    assert_order("--limit 9", "r1 r2 r3 r4 r5 r6 r7 r8 r41\n");
}

TEST(only_my_own_marks_count)
{
    write_pile();
    g_free(output_of("refdesk mark --as first b keep pile.jsonl && "
                     "refdesk mark --as second c keep pile.jsonl"));
    assert_order("--as first --limit 1", "e\n");
    assert_order("--as second --limit 1", "f\n");
}

TEST(ranking_says_that_it_needs_a_keep_and_then_leaves_the_current_row_alone)
{
    write_pile();
    g_autoptr(Browser) browser = browser_open_with("pile.jsonl", 100, 40, "list-size = 50\n");
    assert_contains(browser_keys(browser, "R"), "Ranking needs one keep to start");
    assert_contains(browser->screen->str, "mark:none  by relevance");
    browser_keys(browser, "j +");
    const int top = browser_find(browser, "▸").y;
    ck_assert_int_eq(browser_find(browser, "Learned eviction").y, top);
    assert_contains(browser->screen->str, "↑ eviction");

    browser_keys(browser, "j");
    const int second = browser_find(browser, "▸").y;
    const int protein = browser_find(browser, "Protein folding").y;
    ck_assert_int_eq(protein, second);
    g_free(output_of("refdesk mark c keep pile.jsonl"));
    browser_wait_for(browser, "2 kept");
    browser_settle(browser);
    ck_assert_int_eq(browser_find(browser, "▸").y, second);
    ck_assert_int_eq(browser_find(browser, "Protein folding").y, second);
    ck_assert_int_eq(browser_find(browser, "Dwarf galaxy").y, second + 1);
}

TEST(the_rate_of_keeps_is_told_in_runs_of_decisions)
{
    g_autoptr(GString) records = g_string_new(nullptr);
    for (int i = 0; i < 45; i++) {
        g_autofree char *record = record_of("id=r%d | one_line_summary=Topic %d", i, i);
        g_string_append_printf(records, "%s\n", record);
    }
    write_file("many.jsonl", records->str);
    g_autoptr(Desk) desk = desk_open_whole("many.jsonl");
    for (Row row = 0; row < 40; row++) {
        const bool keeps = row < 20 ? row % 2 == 0 : row == 30;
        const MarkEdit edit = {.kind = EDIT_DECISION,
                               .value = keeps ? DECISION_KEEP : DECISION_DROP};
        ck_assert(desk_edit(desk, &row, 1, &edit, nullptr));
    }
    desk_use_field(desk, FIELD_RELEVANCE);
    while (!desk_wait(desk, true, 100))
        ;
    const KeepRate rate = desk_keep_rate(desk);
    ck_assert_uint_eq(rate.run_count, 2);
    ck_assert_uint_eq(rate.runs[0], 10);
    ck_assert_uint_eq(rate.runs[1], 1);
}

TEST(a_rare_shared_word_outweighs_a_common_one_and_each_paper_stands_once)
{
    write_records("in.jsonl", "id=a | arxiv_id=2401.00001 | one_line_summary=common rare",
                  "id=a2 | arxiv_id=2401.00001 | one_line_summary=common rare",
                  "id=b | one_line_summary=common first", "id=c | one_line_summary=common second",
                  "id=d | arxiv_id=2401.00002 | one_line_summary=rare third",
                  "id=d2 | arxiv_id=2401.00002 | one_line_summary=rare third",
                  "id=e | one_line_summary=common fourth", "id=f | one_line_summary=apart");
    g_autoptr(Desk) desk = desk_open_whole("in.jsonl");
    desk_use_field(desk, FIELD_RELEVANCE);
    while (!desk_wait(desk, true, 100))
        ;
    g_autoptr(GArray) similar = desk_similar(desk, desk_find(desk, "a"), 10);
    ck_assert_uint_eq(similar->len, 4);
    ck_assert_uint_eq(g_array_index(similar, Similar, 0).row, desk_find(desk, "d2"));
    ck_assert_str_eq(g_array_index(similar, Similar, 0).words[0], "rare");
}

TEST(similar_papers_name_the_words_that_they_share)
{
    write_pile();
    g_autoptr(Browser) browser = browser_open("pile.jsonl", 100, 40);
    const char *screen = strstr(browser_keys(browser, "S"), "Most like this paper");
    ck_assert_ptr_nonnull(screen);
    assert_contains(screen, "d  Folding of membrane protein");
    assert_contains(screen, "in common: folding, protein, folds");
    assert_lacks(screen, "Galaxy");
}
