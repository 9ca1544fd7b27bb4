#include "refdesk/page/tabs.h"

#include "refdesk/marks/sheet.h"

#include <string.h>

enum { DATE_LENGTH = 10, COMMENTS_LISTED = 50 };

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
    const bool judged_another = marks && marks->decision != DECISION_NONE && *marks->judged.id &&
                                strcmp(marks->judged.id, facts->id) != 0;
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

static const char *text_of(const Review *review, int passage)
{
    return passage < 0 ? "" : review_passage(review, passage)->text;
}

static GHashTable *comment_texts(const Review *review)
{
    GHashTable *texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    for (int i = 0; i < (int)review->comments->len; i++)
        g_hash_table_add(texts, g_strdup(text_of(review, review_comment(review, i)->body)));
    return texts;
}

/* Lists the comments of `review` that `lacking` does not have, and returns how many it does. */
static guint add_missing(const Dossier *dossier, Page *page, const Review *review,
                         const Review *lacking, const char *fate)
{
    g_autoptr(GHashTable) texts = comment_texts(lacking);
    guint missing = 0;
    for (int i = 0; i < (int)review->comments->len; i++) {
        const Comment *comment = review_comment(review, i);
        const char *body = text_of(review, comment->body);
        if (g_hash_table_contains(texts, body) || ++missing > COMMENTS_LISTED)
            continue;
        g_autofree char *name = dossier_comment_name(comment);
        page_block(page, BLOCK_ITEM, false);
        page_addf(page, STYLE_STRONG, "%s: ", fate);
        page_addf(page, STYLE_LABEL, "%s%s%s", name, comment->locator < 0 ? "" : ", ",
                  text_of(review, comment->locator));
        /* This review's own comments are on the Comments tab. */
        if (review != dossier->review) {
            page_add(page, STYLE_PLAIN, ". ", -1);
            page_add_prose(page, STYLE_PLAIN, body, strlen(body), dossier->maths);
        }
    }
    if (missing > COMMENTS_LISTED) {
        page_block(page, BLOCK_ITEM, false);
        page_addf(page, STYLE_STRONG, "%s: %u more", fate, missing - COMMENTS_LISTED);
    }
    return review->comments->len - missing;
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
    const guint kept = add_missing(dossier, page, after, before, "New");
    add_missing(dossier, page, before, after, "Gone");
    page_block(page, BLOCK_ITEM, false);
    page_add(page, STYLE_STRONG, "Unchanged: ", -1);
    page_addf(page, STYLE_PLAIN, "%u comment%s", kept, text_plural(kept));
}
