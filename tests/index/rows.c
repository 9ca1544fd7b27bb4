#include "support/indexing.h"

#include "refdesk/base/hash.h"
#include "refdesk/index/sort.h"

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
    ck_assert_uint_eq(count, 9);
    g_auto(Reader) reader = {0};
    g_autoptr(GString) bytes = g_string_new(nullptr);
    for (size_t i = 0; i < count; i++) {
        ck_assert(index_read(index, rows[i], &reader, bytes, nullptr));
        g_autoptr(Review) review = review_parse(bytes->str, bytes->len, nullptr);
        const Facts *facts = &review->facts;
        ck_assert_uint_eq(row_of(index, facts->id), rows[i]);
        ck_assert_str_eq(index_text(index, rows[i], FIELD_VERDICT), facts->verdict);
        ck_assert_str_eq(index_text(index, rows[i], FIELD_SUMMARY), facts->summary);
        ck_assert(index_number(index, rows[i], FIELD_CREATED) == (double)facts->created);
        const double majors = index_number(index, rows[i], FIELD_MAJORS);
        ck_assert(facts->majors < 0 ? isnan(majors) : majors == facts->majors);
    }
}

TEST(a_repeated_id_is_listed_once_and_told)
{
    append_reviews("a", 1, 3, 0);
    write_file("b", "{\"id\":\"r2\",\"verdict\":\"LATER\",\"lead\":\"edited\"}");
    g_autoptr(Index) index = open_index("a b", false);
    assert_text(ids_of(index), "[r1 r3 r2]");
    ck_assert_str_eq(index_text(index, row_of(index, "r2"), FIELD_VERDICT), "LATER");
    assert_text(ids_with(index, TERM_WORD, "w2", false), "[]");
    assert_text(ids_with(index, TERM_WORD, "edited", false), "[r2]");
    assert_text(problems_of(index),
                "notice a:2:1: the id r2 is repeated at b:1:1; the later record is listed\n");
}

TEST(many_repeats_are_counted_unless_the_reading_is_thorough)
{
    append_reviews("a", 1, 25, 0);
    g_autoptr(Index) index = open_index("a a", false);
    g_autofree char *problems = problems_of(index);
    assert_contains(problems, "15 more ids are repeated");
    g_autoptr(Index) thorough = open_index("a a", true);
    ck_assert_uint_eq(index_problems(thorough)->len, 25);
}

TEST(records_without_an_id_are_all_listed)
{
    write_file("a", "{\"verdict\":\"REJECT\"}{\"verdict\":\"REJECT\"}");
    g_autoptr(Index) index = open_index("a", false);
    ck_assert_uint_eq(index_progress(index).reviews, 2);
    assert_text(problems_of(index), "");
}

TEST(a_papers_reviews_are_ordered_by_age)
{
    g_autofree char *text = quoted("{'id':'b','arxiv_id':'0000.00001','created_at':'2026-02-01'}"
                                   "{'id':'c','arxiv_id':'0000.00001','created_at':'2026-03-01'}"
                                   "{'id':'x','arxiv_id':'0000.00002','created_at':'2026-04-01'}"
                                   "{'id':'a','arxiv_id':'0000.00001v1'}");
    write_file("a", text);
    g_autoptr(Index) index = open_index("a", false);
    ck_assert_uint_eq(index_find_latest(index, hash_text("0000.00001")), row_of(index, "c"));
    g_autoptr(GArray) rows = index_reviews_of_paper(index, row_of(index, "b"));
    const Row expected[] = {row_of(index, "a"), row_of(index, "b"), row_of(index, "c")};
    ck_assert_uint_eq(rows->len, 3);
    ck_assert_mem_eq(rows->data, expected, sizeof expected);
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
    g_auto(Reader) reader = {0};
    g_autoptr(GString) bytes = g_string_new(nullptr);
    g_autoptr(GError) error = nullptr;
    ck_assert(!index_read(index, row_of(index, "r2"), &reader, bytes, &error));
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
