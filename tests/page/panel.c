/* Several reviewers of one paper, with the discussion. */
#include "refdesk/page/tabs.h"
#include "refdesk/page/wrap.h"
#include "support/records.h"
#include "support/reviews.h"
#include "support/support.h"

#define REVIEW(id, name)                                                                           \
    "id=" id " | forum=f | replyto=f | invitation=V/-/Official_Review | signatures.0=V/" name " |" \
    " "
#define COMMENT(id, to, name)                                                                      \
    "id=" id " | forum=f | replyto=" to " | invitation=V/-/Official_Comment | "                    \
    "signatures.0=V/" name

static Dossier *panel(void)
{
    static const char *const notes[] = {
        REVIEW("a", "Reviewer_abCD") "content.rating=3: reject | content.summary=A cache. | "
                                     "content.weaknesses=1. **Few runs** in Table 1.\n2. No code. "
                                     "| content.confidential_comments=SECRET doubts.",
        REVIEW("b",
               "Reviewer_efGH") "content.rating=8: Accept: a solid paper | content.confidence=4 "
                                "| content.weaknesses=Table 2 lacks intervals.",
        COMMENT("c", "b", "Authors") " | content.comment=Intervals are added.",
        COMMENT("d", "a", "Authors") " | content.comment=Runs are added.",
        COMMENT("e", "d", "Reviewer_abCD") " | content.comment=They help.",
        "id=m | forum=f | invitation=V/-/Meta_Review | content.metareview=The runs, which were "
        "added late, settle the one doubt that mattered.",
    };
    GPtrArray *parts = g_ptr_array_new_with_free_func((GDestroyNotify)review_free);
    for (size_t i = 0; i < G_N_ELEMENTS(notes); i++) {
        g_autofree char *json = record_of("%s", notes[i]);
        g_ptr_array_add(parts, review_parse(json, strlen(json), nullptr));
    }
    return dossier_join(parts);
}

static void assert_in_order(const char *text, const char *const *parts)
{
    for (const char *at = text; *parts; parts++)
        ck_assert_msg(at = strstr(at, *parts), "\"%s\" is out of place in:\n%s", *parts, text);
}

TEST(the_card_has_each_rating_and_takes_objections_in_turn)
{
    g_autoptr(Dossier) dossier = panel();
    g_autoptr(Page) page = tab_page(dossier, TAB_OVERVIEW);
    assert_in_order(page->text->str,
                    (const char *[]){"Mean rating 5.5", "abCD  3: reject",
                                     "efGH  8: Accept · high confidence", "abCD #1 Few runs in",
                                     "efGH #1 Table 2", "abCD #2 No code.", "Meta-review",
                                     "settle the one doubt", nullptr});
    ck_assert_int_eq(page_link_of(page, 1)->value, 2);
}

TEST(a_response_stands_under_what_it_answers)
{
    g_autoptr(Dossier) dossier = panel();
    g_autoptr(Page) page = tab_page(dossier, TAB_REPORTS);
    assert_in_order(page->text->str,
                    (const char *[]){"Reviewer abCD", "Response by Authors", "Runs are added.",
                                     "Comment by Reviewer abCD", "They help.", "Reviewer efGH",
                                     "a solid paper", "Intervals are added.", nullptr});
}

TEST(joined_comments_and_targets_keep_their_reviewers)
{
    g_autoptr(Dossier) dossier = panel();
    const Target *target = dossier_target(dossier, 1);
    g_autofree char *title = dossier_comment_title(dossier, target->comment);
    ck_assert_str_eq(title, "efGH Major 1");
    assert_contains(review_passage(dossier->review, target->mention.passage)->text, "Table 2");
}

TEST(a_tab_with_nothing_gives_way_and_remarks_wait_to_be_asked_for)
{
    g_autoptr(Dossier) dossier = panel();
    for (Tab tab = 0; tab < TAB_COUNT; tab++) {
        g_autoptr(Page) page = tab_page(dossier, tab);
        assert_lacks(page->text->str, "SECRET");
        ck_assert(tab_has_content(dossier, tab) == (tab != TAB_CLAIMS));
    }
    dossier->confidential = true;
    g_autoptr(Page) page = tab_page(dossier, TAB_REPORTS);
    assert_in_order(page->text->str, (const char *[]){"SECRET", "Runs are added.", nullptr});
}

TEST(a_sign_is_never_parted_from_its_words)
{
    g_autoptr(Page) page = page_new();
    page_paragraph(page, "It is in the table");
    page_add(page, STYLE_GOOD, " ✓", -1);
    g_autoptr(GArray) lines = wrap_page(page, 19, 19);
    ck_assert_str_eq(page->text->str + g_array_index(lines, ScreenLine, 1).range.start, "table ✓");
}
