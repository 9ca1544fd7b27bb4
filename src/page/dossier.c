#include "refdesk/page/dossier.h"

#include <string.h>

Dossier *dossier_new(Review *review)
{
    Dossier *dossier = g_new0(Dossier, 1);
    dossier->review = review;
    dossier->mentions = mentions_find(review);
    dossier->maths = true;
    return dossier;
}

void dossier_free(Dossier *dossier)
{
    if (!dossier)
        return;
    review_free(dossier->review);
    review_free(dossier->other);
    mark_sheet_free(dossier->sheet);
    g_array_unref(dossier->mentions);
    g_free(dossier);
}

const Mention *dossier_mention(const Dossier *dossier, int index)
{
    GArray *mentions = dossier->mentions;
    return (guint)index < mentions->len ? &g_array_index(mentions, Mention, index) : nullptr;
}

int dossier_first_mention(const Dossier *dossier, int passage)
{
    int low = 0;
    for (int high = (int)dossier->mentions->len; low < high;) {
        const int middle = low + (high - low) / 2;
        if (dossier_mention(dossier, middle)->passage < passage)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const PaperMarks *dossier_marks(const Dossier *dossier)
{
    const char *key = facts_paper_key(&dossier->review->facts);
    return dossier->marks ? marks_paper(dossier->marks, key) : nullptr;
}

CommentMarks dossier_comment_marks(const Dossier *dossier, int comment)
{
    const Review *review = dossier->review;
    if (!dossier->marks)
        return (CommentMarks){COMMENT_OPEN, ""};
    g_autofree char *key = marks_comment_key(review, review_comment(review, comment));
    return marks_comment(dossier->marks, facts_paper_key(&review->facts), key);
}

char *dossier_comment_name(const Comment *comment)
{
    return g_strdup_printf("%s %d", comment->major ? "Major" : "Minor", comment->number);
}

char *dossier_name(const Dossier *dossier)
{
    const Facts *facts = &dossier->review->facts;
    if (!*facts->arxiv_id)
        return g_strdup(*facts->id ? facts->id : "A review with no id");
    if (facts->version > 0)
        return g_strdup_printf("arXiv:%sv%d", facts->arxiv_id, facts->version);
    return g_strconcat("arXiv:", facts->arxiv_id, nullptr);
}

/* Adds bytes [from, to) of a passage, which hold no formula. Returns the next mention to place. */
static int add_linked(const Dossier *dossier, Page *page, int passage, TextRange part, int next,
                      Style style)
{
    const char *text = review_passage(dossier->review, passage)->text;
    size_t at = part.start;
    for (const Mention *mention; (mention = dossier_mention(dossier, next)) &&
                                 mention->passage == passage && mention->words.end <= part.end;
         next++) {
        if (mention->words.start < at)
            continue;
        page_add(page, style, text + at, (gssize)(mention->words.start - at));
        const size_t start = page->text->len;
        page_add(page, STYLE_LINK, text + mention->words.start,
                 (gssize)(mention->words.end - mention->words.start));
        page_link(page, start, LINK_PLACE, next, &mention->place);
        at = mention->words.end;
    }
    page_add(page, style, text + at, (gssize)(part.end - at));
    return next;
}

void dossier_add_passage(const Dossier *dossier, Page *page, int index, Style style)
{
    const Passage *passage = review_passage(dossier->review, index);
    g_array_index(page->blocks, Block, page->blocks->len - 1).passage = index;
    int next = dossier_first_mention(dossier, index);
    size_t at = 0;
    for (Formula formula;
         dossier->maths && maths_find(passage->text, passage->length, at, &formula);
         at = formula.whole.end) {
        next = add_linked(dossier, page, index, (TextRange){at, formula.whole.start}, next, style);
        page_add_formula(page, style, passage->text, &formula);
    }
    add_linked(dossier, page, index, (TextRange){at, passage->length}, next, style);
}

bool dossier_has_role(const Dossier *dossier, Role first, Role last)
{
    for (guint i = 0; i < dossier->review->passages->len; i++) {
        const Role role = review_passage(dossier->review, (int)i)->role;
        if (role >= first && role <= last)
            return true;
    }
    return false;
}

void dossier_add_role(const Dossier *dossier, Page *page, Role role, Showing showing)
{
    bool is_first = true;
    for (int i = 0; i < (int)dossier->review->passages->len; i++) {
        if (review_passage(dossier->review, i)->role != role)
            continue;
        if (is_first && showing >= SHOW_HEADED)
            page_heading(page, role_info(role)->heading);
        if (showing == SHOW_RUN_ON && !is_first)
            page_add(page, STYLE_PLAIN, " · ", -1);
        else
            page_block(page, showing == SHOW_LIST ? BLOCK_ITEM : BLOCK_TEXT,
                       showing == SHOW_PARAGRAPH || (!is_first && showing != SHOW_LIST));
        dossier_add_passage(dossier, page, i,
                            showing == SHOW_HEADLINE ? STYLE_STRONG : STYLE_PLAIN);
        is_first = false;
    }
}

char *dossier_member(const Dossier *dossier, const char *path)
{
    size_t length = 0;
    json_object *value = json_at_path(dossier->review->record, path);
    const char *text = json_scalar(value, &length);
    if (json_object_is_type(value, json_type_boolean))
        return g_strdup(json_object_get_boolean(value) ? "yes" : "no");
    if (json_object_is_type(value, json_type_double))
        return g_strdup_printf("%g", json_number(value));
    return text_line(text ? text : "", (gssize)length);
}

void dossier_add_voice(const Dossier *dossier, Page *page, const char *name, const char *block)
{
    g_autofree char *path = g_strconcat(block, ".model", nullptr);
    g_autofree char *model = dossier_member(dossier, path);
    page_heading(page, name);
    if (*model)
        page_addf(page, STYLE_LABEL, " · %s", model);
}

void dossier_add_label(Page *page, const char *label)
{
    g_autofree char *words = g_strdelimit(g_strdup(label), "_", ' ');
    page_add(page, theme_style_of_label(label), words, -1);
}

void dossier_add_typed(Page *page, const char *name, const char *text, int comment)
{
    if (!*text)
        return;
    g_autofree char *clean = g_strstrip(text_clean(text, -1));
    Block *block = page_block(page, BLOCK_TEXT, false);
    block->comment = comment;
    block->hang = 2;
    page_addf(page, STYLE_LABEL, "%s: ", name);
    page_add(page, STYLE_NOTE, clean, -1);
}

void dossier_add_fold(const Dossier *dossier, Page *page)
{
    const size_t start = page->text->len;
    page_add(page, STYLE_LINK, dossier->confidential ? "[hide]" : "[folded: show]", -1);
    page_link(page, start, LINK_FOLD, 0, nullptr);
}
