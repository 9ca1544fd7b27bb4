/* An author's response: each comment quoted, and then the reply. Nothing in it is about refdesk. */
#include "writing.h"

#include <string.h>

constexpr glong EXCERPT_LENGTH = 60;

static char *reply_to(const Dossier *dossier, int comment)
{
    return g_strstrip(text_clean(mark_sheet_answer(dossier->sheet, comment)->answer.reply, -1));
}

static void add_passage(const Dossier *dossier, Page *page, int index, Style style)
{
    const Passage *passage = review_passage(dossier->review, index);
    page_add_rich(
        page, &(RichText){passage->text, passage->length, style, .markdown = passage->markdown});
}

static void add_quoted(const Dossier *dossier, Page *page, int index, Style style)
{
    if (index < 0)
        return;
    page_block(page, BLOCK_QUOTE, true);
    add_passage(dossier, page, index, style);
}

static void add_reply(Page *page, const char *reply)
{
    if (!*reply)
        return;
    page_block(page, BLOCK_TEXT, true);
    page_add(page, STYLE_STRONG, "Reply:", -1);
    page_add(page, STYLE_PLAIN, " ", -1);
    page_add_rich(page, &(RichText){reply, strlen(reply), STYLE_PLAIN, .markdown = true});
}

static void add_comment(const Dossier *dossier, Page *page, int index)
{
    const Comment *comment = review_comment(dossier->review, index);
    const Comment *before = review_comment(dossier->review, index - 1);
    const bool has_sections = dossier->reviewers > 1;
    if (has_sections && (!before || before->voice != comment->voice))
        page_heading(page, review_voice(dossier->review, comment->voice)->name);
    page_block(page, BLOCK_HEADING, true)->indent = has_sections;
    g_autofree char *name = dossier_comment_name(comment);
    page_add(page, STYLE_HEADING, name, -1);
    if (comment->marker)
        page_addf(page, STYLE_HEADING, " (%s)", comment->marker);
    if (comment->locator >= 0) {
        page_add(page, STYLE_HEADING, ": ", -1);
        add_passage(dossier, page, comment->locator, STYLE_HEADING);
    }
    add_quoted(dossier, page, comment->quote, STYLE_EMPHASIS);
    add_quoted(dossier, page, comment->body, STYLE_PLAIN);
    g_autofree char *reply = reply_to(dossier, index);
    add_reply(page, reply);
}

/* The critique asks for no answer, so it is there only where it has one. */
static void add_critique(const Dossier *dossier, Page *page)
{
    const int index = critique_index(dossier->review);
    g_autofree char *reply = index >= 0 ? reply_to(dossier, index) : nullptr;
    if (!reply || !*reply)
        return;
    page_heading(page, "The critique");
    for (int i = 0; i < (int)dossier->review->passages->len; i++) {
        const Role role = review_passage(dossier->review, i)->role;
        if (role == ROLE_SKEPTIC_HEADLINE || role == ROLE_ATTACK || role == ROLE_TEST)
            add_quoted(dossier, page, i, STYLE_PLAIN);
    }
    add_reply(page, reply);
}

Writing letter_write(const Dossier *dossier, const PaperCard *card)
{
    Writing writing = writing_new();
    writing.has_tex = true;
    Page *page = writing.page;
    g_autofree char *name = card_name(card);
    page_block(page, BLOCK_TITLE, true);
    page_addf(page, STYLE_HEADING, "Response to the review%s", text_plural(dossier->reviewers));
    if (*card->arxiv.text)
        page_addf(page, STYLE_HEADING, " of %s", name);
    if (*card->title)
        page_paragraph(page, card->title);
    for (int i = 0; i < (int)dossier->review->comments->len; i++)
        add_comment(dossier, page, i);
    add_critique(dossier, page);
    return writing;
}

static void add_to_list(GString *list, char *item)
{
    g_string_append(g_string_append(list, list->len ? ", " : ""), item);
    g_free(item);
}

static char *excerpt(const char *text)
{
    g_autofree char *line = text_line(text, -1);
    return g_utf8_strlen(line, -1) > EXCERPT_LENGTH
               ? g_strdup_printf("\"%.*s…\"",
                                 (int)(g_utf8_offset_to_pointer(line, EXCERPT_LENGTH) - line), line)
               : g_strdup_printf("\"%s\"", line);
}

void letter_check(const Dossier *dossier, const PaperCard *card, GPtrArray *notices)
{
    g_autofree char *name = card_name(card);
    g_autoptr(GString) unanswered = g_string_new(nullptr);
    g_autoptr(GString) reworded = g_string_new(nullptr);
    g_autoptr(GString) gone = g_string_new(nullptr);
    const int count = (int)dossier->review->comments->len;
    for (int i = 0; i < count + (critique_index(dossier->review) >= 0); i++) {
        g_autofree char *reply = reply_to(dossier, i);
        if (!*reply && i < count)
            add_to_list(unanswered, dossier_comment_title(dossier, i));
        else if (*reply && mark_sheet_answer(dossier->sheet, i)->fate == FATE_REWORDED)
            add_to_list(reworded,
                        i < count ? dossier_comment_title(dossier, i) : g_strdup("the critique"));
    }
    for (guint i = 0; mark_sheet_gone(dossier->sheet, i); i++)
        add_to_list(gone, excerpt(mark_sheet_gone(dossier->sheet, i)->reply));
    if (count == 0)
        g_ptr_array_add(notices, g_strdup_printf("%s: the review has no comments", name));
    if (unanswered->len)
        g_ptr_array_add(notices, g_strdup_printf("%s: unanswered: %s", name, unanswered->str));
    if (reworded->len)
        g_ptr_array_add(notices,
                        g_strdup_printf("%s: reworded since your reply: %s", name, reworded->str));
    if (gone->len)
        g_ptr_array_add(notices,
                        g_strdup_printf("%s: replies left out because their comment is gone: %s",
                                        name, gone->str));
}
