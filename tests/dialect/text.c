#include "reading.h"
#include "support/reviews.h"
#include "support/support.h"

static char *layout(const char *name)
{
    g_autofree char *path = g_build_filename(SOURCE_DIR, "tests/report/layouts", name, nullptr);
    return read_file(path);
}

static const char *const layouts[][2] = {
    {"easychair.txt",
     "meta | Reviewer 1 -1 CONDITIONAL HIGH 2+0 | Reviewer 2 2 ACCEPT MODERATE 2+2 | meta"},
    {"hotcrp.txt", "meta | Reviewer 12A 4 CONDITIONAL 2+3 | Reviewer 12B 2+0 | response"},
    {"journal.txt", "meta | Reviewer 1 2+2 | Reviewer 2 2+0"},
    {"nature.md", "Reviewer 1 2+3 | Reviewer 2 1+0"},
    {"pasted.txt", "decision | Reviewer abCD 5 CONDITIONAL HIGH 2+0 | response | response"},
    {"forum.txt", "decision | meta | Reviewer abCD 6 CONDITIONAL HIGH 2+1 | response"},
    {"physics.txt", "Reviewer 1 3+0 | Reviewer B 1+0"},
    {"saved.eml", "meta | Reviewer 1 2+0"},
    {"scholarone.txt", "meta | Reviewer 1 CONDITIONAL 2+0 | Reviewer 2 2+0 | meta"},
    {"start.txt", "Reviewer 1 3.5 LOW 2+1"},
    {"tool.md", "? 2+1"},
    {"assistant.md", "? CONDITIONAL 2+1"},
    {"cmt.txt", "meta | Reviewer 1 CONDITIONAL 2+0 | Reviewer 3 ACCEPT 3+0"},
    {"copernicus.txt", "Reviewer 1 2+1 | Reviewer 2 1+0"},
    {"edas.txt", "meta | Reviewer 1 2 REJECT 2+1 | Reviewer 2 5 ACCEPT 1+0"},
    {"ieee.txt", "meta | Reviewer 1 CONDITIONAL 2+0 | Reviewer 2 ACCEPT 1+0"},
    {"mdpi.txt", "meta | Reviewer 1 2+1 | response | Reviewer 2 2+0"},
    {"ojs.txt", "meta | Reviewer A CONDITIONAL 2+0 | Reviewer B ACCEPT 1+0"},
    {"papercept.txt", "Reviewer 3 2+0 | Reviewer 7 1+0"},
    {"pcs.txt",
     "Reviewer 4 CONDITIONAL 0+0 | meta | Reviewer 3 REJECT 1+0 | Reviewer 1 CONDITIONAL 2+0"},
    {"plos.txt", "meta | Reviewer 1 2+0 | Reviewer 2 1+1"},
    {"short.txt", "Reviewer 1 3 HIGH 2+0 | Reviewer 2 4 1+0"},
    {"springer.txt", "meta | Reviewer 1 2+0 | Reviewer 2 2+1"},
};

TEST_EACH(a_report_is_split_by_reviewer_and_comment, layouts)
{
    g_autofree char *text = layout(layouts[_i][0]);
    g_autofree char *outline = outline_of(text);
    ck_assert_str_eq(outline, layouts[_i][1]);
}

TEST_EACH(what_is_for_the_editor_is_only_a_remark, layouts)
{
    g_autofree char *text = layout(layouts[_i][0]);
    g_autoptr(GPtrArray) items = items_of(text);
    bool is_kept = false;
    for (guint i = 0; i < items->len; i++) {
        g_autofree char *open = open_text_of(items->pdata[i]);
        g_autofree char *remarks = review_confidential(items->pdata[i]);
        assert_lacks(open, "SECRET");
        is_kept |= remarks && strstr(remarks, "SECRET");
    }
    ck_assert(is_kept == (strstr(text, "SECRET") != nullptr));
}

static const char *const asides[] = {
    "[Confidential to the editor] SECRET doubts.",
    "Note to the editor - SECRET doubts.",
    "7. Confidential comments to editors (optional). The authors will not see these.\nSECRET",
    "Editor-only comments:\nSECRET",
    "### Reviewer-only discussion\nSECRET",
    "| Confidential comments | SECRET |",
    "Private note to AC: SECRET doubts.",
    "Hidden from authors\n-------\nSECRET",
};

TEST_EACH(words_for_the_editor_are_withheld_however_they_are_headed, asides)
{
    g_autofree char *text = g_strconcat("Reviewer 1:\n\nThis is a question for the editor.\n\n"
                                        "The traces are too few.\n\n",
                                        asides[_i], "\n", nullptr);
    g_autoptr(GPtrArray) items = items_of(text);
    g_autofree char *open = open_text_of(items->pdata[0]);
    g_autofree char *remarks = review_confidential(items->pdata[0]);
    assert_lacks(open, "SECRET");
    assert_contains(open, "too few");
    assert_contains(remarks ? remarks : "", "SECRET");
}

static char *key_of(const char *text)
{
    g_autoptr(GPtrArray) items = items_of(text);
    return g_strdup(((const Review *)items->pdata[0])->facts.paper);
}

TEST_EACH(line_ends_and_hard_spaces_change_neither_the_reviews_nor_the_key, layouts)
{
    g_autofree char *text = layout(layouts[_i][0]);
    g_autoptr(GString) saved = g_string_new(text);
    g_string_replace(saved, "\n", "\r\n", 0);
    g_string_replace(saved, ". ", ".\u00A0", 0);
    g_autofree char *outline = outline_of(saved->str);
    g_autofree char *key = key_of(text);
    g_autofree char *saved_key = key_of(saved->str);
    ck_assert_str_eq(outline, layouts[_i][1]);
    ck_assert_str_eq(saved_key, key);
}

/* Marks are kept under it, so no change to the reader may move it. */
TEST(a_key_outlasts_versions_and_later_reviews)
{
    g_autofree char *text = layout("easychair.txt");
    g_autofree char *longer = g_strconcat(text, "\nReviewer 3:\nFigure 2 has no units.\n", nullptr);
    g_autofree char *key = key_of(longer);
    ck_assert_str_eq(key, "text-f0ded7a11f61");
}

TEST(unrelated_reports_have_different_keys)
{
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++) {
        g_autofree char *text = layout(layouts[i][0]);
        ck_assert_msg(g_hash_table_add(keys, key_of(text)), "%s", layouts[i][0]);
    }
}

TEST(the_letter_gives_the_title_and_the_decision)
{
    g_autofree char *text = layout("ojs.txt");
    g_autoptr(GPtrArray) items = items_of(text);
    const Facts *letter = &((const Review *)items->pdata[0])->facts;
    ck_assert_str_eq(letter->title, "Evicting by a decaying score");
    ck_assert_str_eq(letter->decision, "Revisions Required");
}

static const struct {
    const char *text;
    bool when_named;
    bool in_folder;
} others[] = {
    {"The traces are too few to support the claim.\n\nNo baseline is tuned at all.\n", true},
    {"# A cache\n\n## Installation\n\nRun make, and send your review to Reviewer 1.\n", true},
    {"Abstract\n\nWe propose a cache for the paper.\n\nIntroduction\n\nCaches are small.\n", true},
    {"{\n\"Weaknesses\": \"The paper has too few runs.\nReviewer 1:\nNo baseline is tuned."},
    {"id,verdict\n1,REJECT\n2,ACCEPT\n3,REJECT\n4,ACCEPT\n"},
    {"Reviewer 1:\nThe traces are too few to support the claim, and no baseline is tuned at all.\n",
     true, true},
};

TEST_EACH(plain_prose_is_a_review_only_where_it_is_named, others)
{
    const char *text = others[_i].text;
    g_autoptr(GString) json = g_string_new(nullptr);
    ck_assert(dialect_convert_text(text, strlen(text), true, json) == others[_i].when_named);
    ck_assert(dialect_convert_text(text, strlen(text), false, json) == others[_i].in_folder);
}

/* Lines of all the layouts, shuffled together. */
TEST(any_mixture_of_lines_is_counted_as_it_is_read)
{
    g_autoptr(GString) all = g_string_new(nullptr);
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++) {
        g_autofree char *text = layout(layouts[i][0]);
        g_string_append(all, text);
    }
    g_auto(GStrv) lines = g_strsplit(all->str, "\n", -1);
    const int count = (int)g_strv_length(lines);
    g_autoptr(GRand) random = g_rand_new_with_seed(17);
    for (int round = 0; round < 300; round++) {
        g_autoptr(GString) text = g_string_new(nullptr);
        for (int i = 0; i < 30; i++)
            g_string_append_printf(text, "%s\n", lines[g_rand_int_range(random, 0, count)]);
        g_autoptr(GPtrArray) items = items_of(text->str);
        for (guint i = 0; i < items->len; i++) {
            const Review *item = items->pdata[i];
            if (MAX(item->facts.majors + item->facts.minors, 0) != (int)item->comments->len)
                ck_abort_msg("item %u is miscounted in:\n%s", i, text->str);
        }
    }
}
