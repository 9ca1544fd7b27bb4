#include "refdesk/page/tabs.h"

/* A comment's label or body is several passages where the record gives it as a list. */
static bool continues(const Review *review, int passage, int first)
{
    if (first < 0 || passage >= (int)review->passages->len)
        return false;
    const Passage *start = review_passage(review, first);
    const Passage *next = review_passage(review, passage);
    return next->role == start->role && next->item == start->item;
}

static void add_comment(const Dossier *dossier, Page *page, int index, int total, BlockKind body)
{
    const Review *review = dossier->review;
    const Comment *comment = review_comment(review, index);
    g_autofree char *name = dossier_comment_name(comment);
    Block *heading = page_block(page, BLOCK_HEADING, true);
    heading->comment = index;
    heading->hang = 2;
    page_addf(page, STYLE_HEADING, "%s of %d", name, total);
    for (int i = comment->locator; continues(review, i, comment->locator); i++) {
        page_add(page, STYLE_PLAIN, "  ", -1);
        dossier_add_passage(dossier, page, i, STYLE_PLAIN);
    }
    const CommentState state = dossier_comment_marks(dossier, index).state;
    if (state != COMMENT_OPEN) {
        page_add(page, STYLE_PLAIN, "  ", -1);
        page_addf(page, theme_style_of_label(comment_state_name(state)), "[%s]",
                  comment_state_name(state));
    }
    for (int i = comment->body; continues(review, i, comment->body); i++) {
        page_block(page, body, false)->comment = index;
        dossier_add_passage(dossier, page, i, STYLE_PLAIN);
    }
}

int comments_major_count(const Review *review)
{
    const Comment *last = review_comment(review, (int)review->comments->len - 1);
    return (int)review->comments->len - (last && !last->major ? last->number : 0);
}

static int count_like(const Review *review, int index)
{
    const int majors = comments_major_count(review);
    return index < majors ? majors : (int)review->comments->len - majors;
}

Page *comments_response_page(const Dossier *dossier)
{
    Page *page = page_new();
    g_autofree char *name = dossier_name(dossier);
    page_block(page, BLOCK_TITLE, true);
    page_addf(page, STYLE_HEADING, "Response to the review of %s", name);
    if (dossier->entry)
        page_paragraph(page, dossier->entry->title);
    if (dossier->review->comments->len == 0)
        page_paragraph(page, "The review has no referee comments.");
    for (int i = 0; i < (int)dossier->review->comments->len; i++) {
        add_comment(dossier, page, i, count_like(dossier->review, i), BLOCK_QUOTE);
        g_autofree char *reply =
            g_strstrip(text_clean(dossier_comment_marks(dossier, i).reply, -1));
        page_block(page, BLOCK_TEXT, true);
        page_add(page, STYLE_STRONG, "Reply:", -1);
        page_addf(page, STYLE_PLAIN, " %s", *reply ? reply : "(none yet)");
    }
    return page;
}
