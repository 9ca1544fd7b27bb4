#include "support/browser.h"

static void mark_report(const char *preparation)
{
    g_autofree char *key = output_of("sed '%s' \"$SAMPLES/human/reviews.txt\" >reviews.txt && "
                                     "refdesk list --limit 1 --fields paper reviews.txt",
                                     preparation);
    g_free(output_of("refdesk mark %s keep --note 'answer by May' reviews.txt", g_strchomp(key)));
}

static void assert_marks(const char *path, const char *expected)
{
    g_autofree char *marks = output_of("refdesk list --by paper --fields mark,note %s", path);
    ck_assert_str_eq(marks, expected);
}

/* What is done to the file before it is marked, and afterwards. */
static const char *const edits[][2] = {
    {"", "s/simple and clearly/simple, and clearly/; s/evicts an object/drops an object/"},
    {"", "s/That Forgets on Schedule/that Forgets/"},
    {"", "1d"},
    {"", "/^Reviewer #1/,/^Reviewer #2/{/^Reviewer #2/!d}"},
    {"", "s/^choose it on one day.*/& TODO ask the group whether we still have the second day./"},
    {"1d", "s/evicts an object/drops an object/"},
    {"1d; /^Reviewer #2/,$d", "s/A burst of new/A flood of new/"},
    {"1d", "1i Subject: Decision on \"Half-Life: A Cache That Forgets\""},
};

TEST_EACH(marks_follow_a_report_through_an_edit, edits)
{
    mark_report(edits[_i][0]);
    g_autofree char *before = output_of("refdesk list --limit 1 --fields paper reviews.txt");
    g_autofree char *after =
        output_of("sed -i '%s' reviews.txt && refdesk list --limit 1 --fields paper reviews.txt",
                  edits[_i][1]);
    ck_assert_str_ne(before, after);
    assert_marks("reviews.txt", "keep\tanswer by May\n");

    /* The next change stores them under the new key, which they keep wherever the file goes. */
    g_free(output_of("refdesk mark %s maybe reviews.txt && mv reviews.txt moved.txt",
                     g_strchomp(after)));
    assert_marks("moved.txt", "maybe\tanswer by May\n");
}

TEST(another_report_saved_over_the_file_gets_no_marks)
{
    mark_report("");
    g_free(output_of(
        "sed -i 's/Half-Life: A Cache That Forgets on Schedule/Tides of the North Sea/;"
        "/^1\\. /s/.*/1. The gauges were moved in 1987, which the series ignores./' reviews.txt"));
    assert_marks("reviews.txt", "\t\n");
    write_file("reviews.txt",
               "Reviewer #1\n\nMajor comments\n\n1. The proof of Lemma 2 has a gap.\n");
    assert_marks("reviews.txt", "\t\n");
}

TEST(a_like_report_in_another_folder_gets_no_marks)
{
    mark_report("");
    g_free(output_of("mkdir other && sed 's/evicts an/drops an/' reviews.txt >other/reviews.txt && "
                     "sed -i 's/evicts an/removes an/' reviews.txt"));
    assert_marks("other/reviews.txt", "\t\n");
}

TEST(replies_stay_on_screen_while_the_report_is_edited)
{
    g_free(output_of("cp \"$SAMPLES/human/reviews.txt\" ."));
    g_autoptr(Browser) browser = browser_open("reviews.txt", 100, 30);
    browser_type(browser, "2rWe now hold out a day.\n");
    assert_contains(browser->screen->str, "We now hold out a day.");
    g_clear_pointer(&browser, browser_close);

    browser = browser_open("reviews.txt", 100, 30);
    browser_type(browser, "2");
    g_free(output_of("sed -i 's/on the very trace/on the selfsame trace/' reviews.txt"));
    browser_wait_for(browser, "selfsame");
    assert_contains(browser->screen->str, "has been read again");
    assert_lacks(browser->screen->str, "problem");
    assert_contains(browser->screen->str, "We now hold out a day.");
}

TEST(a_chosen_paper_follows_the_report)
{
    mark_report("");
    g_autoptr(Browser) browser = browser_open("reviews.txt", 100, 30);
    browser_type(browser, "L" SAMPLES "/papers/0000.00001v1.pdf\n");
    g_clear_pointer(&browser, browser_close);
    g_autofree char *unfound = output_of("sed -i 's/evicts an/drops an/' reviews.txt && "
                                         "refdesk list --by paper --fields unfound reviews.txt");
    ck_assert_str_ne(unfound, "\n");
}

TEST(a_report_and_its_earlier_text_are_two_papers)
{
    g_free(output_of("mkdir in && cp \"$SAMPLES/human/reviews.txt\" in"));
    g_autoptr(Browser) browser = browser_open("in", 100, 30);
    browser_type(browser, "2");
    g_free(output_of(
        "sed 's/very trace/selfsame trace/' in/reviews.txt >new && mv new in/reviews.txt"));
    browser_wait_for(browser, "selfsame");
    g_free(output_of("cp \"$SAMPLES/human/reviews.txt\" old && mv old in/old.txt"));
    browser_wait_for(browser, "2 of 2");
    assert_lacks(browser->screen->str, "problem");
}
