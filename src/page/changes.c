#include "refdesk/page/tabs.h"

#include <string.h>

constexpr int DATE_LENGTH = 10;
constexpr guint COMMENTS_LISTED = 50;

static void add_move(Page *page, const char *name, const char *before, const char *after)
{
    if (strcmp(before, after) == 0)
        return;
    page_addf(page, STYLE_PLAIN, " %s", name);
    dossier_add_label(page, *before ? before : "none");
    page_add(page, STYLE_PLAIN, " → ", -1);
    dossier_add_label(page, *after ? after : "none");
    page_add(page, STYLE_PLAIN, ",", -1);
}

static bool other_is_later(const Dossier *dossier)
{
    return dossier->other->facts.created > dossier->review->facts.created;
}

void changes_append_brief(const Dossier *dossier, Page *page)
{
    const Facts *facts = &dossier->review->facts;
    const PaperMarks *marks = dossier_marks(dossier);
    const bool judged_another = facts->supersedes && marks && marks->decision != DECISION_NONE &&
                                *marks->judged.id && strcmp(marks->judged.id, facts->id) != 0;
    if (!dossier->other && !judged_another)
        return;
    const JudgedReview here = judged_review(facts);
    const JudgedReview there =
        dossier->other ? judged_review(&dossier->other->facts) : marks->judged;
    const bool later = there.created > here.created;
    const JudgedReview *before = later ? &here : &there;
    const JudgedReview *after = later ? &there : &here;

    page_block(page, BLOCK_TEXT, false)->hang = 2;
    page_add(page, STYLE_FAIR, later ? "↻ In " : "↻ Since ", -1);
    const size_t start = page->text->len;
    const bool was_judged = judged_another && strcmp(marks->judged.id, there.id) == 0;
    page_addf(page, dossier->other ? STYLE_LINK : STYLE_FAIR, "the %s review%s",
              later ? "later" : "earlier", was_judged ? " that you judged" : "");
    if (dossier->other)
        page_link(page, start, LINK_OTHER_REVIEW, 0, nullptr);
    page_add(page, STYLE_PLAIN, ":", -1);
    add_move(page, "", before->verdict, after->verdict);
    add_move(page, "confidence ", before->confidence, after->confidence);
    page_addf(page, STYLE_PLAIN, " major comments %d → %d", MAX(before->majors, 0),
              MAX(after->majors, 0));
}

/* Lists the comments that have this fate, and returns their number. */
static guint add_with_fate(const Dossier *dossier, Page *page, const GArray *fates,
                           const Review *review, Fate fate, const char *word)
{
    g_autoptr(GArray) wordings = review_wordings(review);
    guint count = 0;
    for (guint i = 0; i < review->comments->len; i++) {
        if (g_array_index(fates, Fate, i) != fate || ++count > COMMENTS_LISTED)
            continue;
        const CommentWords *words = &g_array_index(wordings, CommentWords, i);
        g_autofree char *name = dossier_comment_name(review_comment(review, (int)i));
        page_block(page, BLOCK_ITEM, false);
        page_addf(page, STYLE_STRONG, "%s: ", word);
        page_addf(page, STYLE_LABEL, "%s%s%s", name, *words->label ? ", " : "", words->label);
        /* This review's own comments are on the Comments tab. */
        if (review != dossier->review) {
            page_add(page, STYLE_PLAIN, ". ", -1);
            page_add_prose(page, STYLE_PLAIN, words->text, strlen(words->text), dossier->maths);
        }
    }
    if (count > COMMENTS_LISTED) {
        page_block(page, BLOCK_ITEM, false);
        page_addf(page, STYLE_STRONG, "%s: %u more", word, count - COMMENTS_LISTED);
    }
    return count;
}

void changes_append(const Dossier *dossier, Page *page)
{
    if (!dossier->other)
        return;
    const bool later = other_is_later(dossier);
    const Review *before = later ? dossier->review : dossier->other;
    const Review *after = later ? dossier->other : dossier->review;
    page_heading(page,
                 later ? "Comments in the later review" : "Comments since the earlier review");
    if (dossier->other->facts.created != FACTS_NO_TIME) {
        g_autoptr(GString) date = g_string_new(nullptr);
        facts_append_time(date, dossier->other->facts.created);
        page_addf(page, STYLE_HEADING, " of %.*s", DATE_LENGTH, date->str);
    }
    g_autoptr(GArray) of_after = review_fates(after, before);
    g_autoptr(GArray) of_before = review_fates(before, after);
    guint kept = after->comments->len;
    kept -= add_with_fate(dossier, page, of_after, after, FATE_UNMATCHED, "New");
    kept -= add_with_fate(dossier, page, of_after, after, FATE_REWORDED, "Reworded");
    add_with_fate(dossier, page, of_before, before, FATE_UNMATCHED, "Gone");
    page_block(page, BLOCK_ITEM, false);
    page_add(page, STYLE_STRONG, "Unchanged: ", -1);
    page_addf(page, STYLE_PLAIN, "%u comment%s", kept, text_plural(kept));
}
