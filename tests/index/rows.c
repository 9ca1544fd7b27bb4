#include "support/indexing.h"

#include "refdesk/base/hash.h"
#include "refdesk/index/sort.h"
#include "support/records.h"

#include <math.h>

static Row row_of(const Index *index, const char *id)
{
    return index_find_record(index, hash_text(id));
}

TEST(columns_and_bytes_are_those_of_the_record)
{
    g_autoptr(Index) index = open_index(SAMPLES, false);
    size_t count = 0;
    const Row *rows = index_rows(index, &count);
    ck_assert_uint_eq(count, 13);
    g_auto(ReviewReader) reader = {};
    for (size_t i = 0; i < count; i++) {
        g_autoptr(Review) review = index_review(index, rows[i], &reader, nullptr);
        const Facts *facts = &review->facts;
        ck_assert_uint_eq(row_of(index, facts->id), rows[i]);
        ck_assert_str_eq(index_text(index, rows[i], FIELD_VERDICT), facts->verdict);
        ck_assert_str_eq(index_text(index, rows[i], FIELD_SUMMARY), facts->summary);
        ck_assert_int_eq(index_created(index, rows[i]), facts->created);
        const double majors = index_number(index, rows[i], FIELD_MAJORS);
        ck_assert(facts->majors < 0 ? isnan(majors) : majors == facts->majors);
    }
}

#define ONE "id=r | arxiv_id=0000.00001 | "

/* Two records, the verdicts that are listed in either order of the two, and part of the notice. */
static const char *const repeats[][4] = {
    {ONE "verdict=OLD | created_at=2026-01-01", ONE "verdict=NEW | created_at=2026-02-01", "NEW ",
     "and that newer review is listed"},
    {ONE "verdict=OLD", ONE "verdict=NEW | created_at=2026-02-01", "NEW ", "is repeated at"},
    {ONE "verdict=OLD | paper_version:=1", ONE "verdict=NEW | paper_version:=2", "NEW ", "newer"},
    {ONE "verdict=COPY | refdesk:={}", ONE "verdict=FIRST", "FIRST ", "that record is listed"},
    {ONE "verdict=SAME", ONE "verdict=SAME", "SAME ", ""},
    {ONE "verdict=SAME", "verdict=same | " ONE "refdesk:={}", "SAME ", ""},
    {"arxiv_id=0000.00001 | verdict=SAME", "arxiv_id=0000.00001 | verdict=SAME", "SAME ", ""},
    {ONE "verdict=BOTH", "id=r | arxiv_id=0000.00002 | verdict=BOTH", "BOTH BOTH ", ""},
};

TEST_EACH(of_one_papers_records_with_one_id_the_newest_is_listed, repeats)
{
    write_records("a", repeats[_i][0]);
    write_records("b", repeats[_i][1]);
    for (int order = 0; order < 2; order++) {
        g_autoptr(Index) index = open_index(order ? "b a" : "a b", false);
        g_autoptr(GString) verdicts = g_string_new(nullptr);
        size_t count = 0;
        for (const Row *row = index_rows(index, &count); count--; row++)
            g_string_append_printf(verdicts, "%s ", index_text(index, *row, FIELD_VERDICT));
        ck_assert_str_eq(verdicts->str, repeats[_i][2]);
        g_autofree char *problems = problems_of(index);
        assert_contains(problems, repeats[_i][3]);
        ck_assert_uint_eq(index_problems(index)->len, *repeats[_i][3] != '\0');
    }
}

TEST(the_words_of_a_hidden_record_find_nothing)
{
    write_records("a", ONE "lead=fresh | created_at=2026-02-01", ONE "lead=stale");
    g_autoptr(Index) index = open_index("a", false);
    assert_text(ids_with(index, "stale"), "[]");
    assert_text(ids_with(index, "fresh"), "[r]");
}

TEST(many_rivals_are_counted_unless_the_reading_is_thorough)
{
    append_reviews("a", 1, 25, 0);
    g_free(output_of("sed s/.5,/.25,/ a >b"));
    g_autoptr(Index) index = open_index("a b", false);
    g_autofree char *problems = problems_of(index);
    assert_contains(problems, "15 more ids are repeated");
    g_autoptr(Index) thorough = open_index("a b", true);
    ck_assert_uint_eq(index_problems(thorough)->len, 25);
}

TEST(records_without_an_id_are_all_listed)
{
    write_file("a", "{\"verdict\":\"REJECT\"}{\"verdict\":\"REJECT\"}");
    g_autoptr(Index) index = open_index("a", false);
    ck_assert_uint_eq(index_progress(index).reviews, 2);
    assert_text(problems_of(index), "");
}

static const char *const changes[][2] = {
    {"head -c 300 a >b && cat b >a", "a:2:1: the file has been cut short since it was read"},
    {"sed s/w2/w7/ a >b && cat b >a", "a:2:1: the file has changed since it was read"},
    {"rm a", "a:2:1: No such file or directory"},
};

TEST_EACH(a_changed_file_gives_a_message_and_never_other_text, changes)
{
    append_reviews("a", 1, 3, 0);
    g_autoptr(Index) index = open_index("a", false);
    g_free(output_of("%s", changes[_i][0]));
    g_auto(ReviewReader) reader = {};
    g_autoptr(GError) error = nullptr;
    ck_assert(!index_review(index, row_of(index, "r2"), &reader, &error));
    ck_assert_str_eq(error->message, changes[_i][1]);
}

static bool key_of(void *keys, uint32_t item, size_t level, size_t depth, uint64_t *key)
{
    *key = ((uint64_t (*)[3])keys)[item][level ? 2 : depth];
    return !level && !depth;
}

TEST(sorting_is_stable_over_levels_and_long_keys)
{
    enum { COUNT = 5000 };
    static uint64_t keys[COUNT][3];
    static uint32_t items[COUNT];
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (uint32_t i = 0; i < COUNT; i++) {
        items[i] = i;
        for (size_t part = 0; part < 3; part++)
            keys[i][part] = (uint64_t)g_rand_int_range(random, 0, 3)
                            << g_rand_int_range(random, 0, 4) * 20;
    }
    sort_items(items, COUNT, 2, key_of, keys);
    for (size_t i = 1; i < COUNT; i++) {
        const uint64_t *before = keys[items[i - 1]];
        const uint64_t *after = keys[items[i]];
        size_t part = 0;
        while (part < 3 && before[part] == after[part])
            part++;
        ck_assert(part < 3 ? before[part] < after[part] : items[i - 1] < items[i]);
    }
}
