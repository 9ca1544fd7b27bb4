#include "refdesk/export/document.h"

#include "refdesk/page/tabs.h"
#include "writing.h"

static const struct {
    void (*append)(GString *out, const Writing *writing, guint first, guint end);
    const char *paper_end;
    const char *end;
} languages[] = {
    [LANGUAGE_MARKDOWN] = {markdown_append_blocks, "", ""},
    [LANGUAGE_HTML] = {html_append_blocks, "</article>\n", "</body>\n</html>\n"},
    [LANGUAGE_LATEX] = {latex_append_blocks, "\\clearpage\n", "\\end{document}\n"},
};

void writing_append(GString *out, const Writing *writing, Language language)
{
    languages[language].append(out, writing, 0, writing->page->blocks->len);
}

static bool has_contents(const Document *document)
{
    return document->kind == DOCUMENT_REVIEWS && document->count > 1;
}

static void append_contents(GString *out, const Document *document)
{
    g_auto(Writing) writing = writing_new();
    page_block(writing.page, BLOCK_TITLE, true);
    page_add(writing.page, STYLE_HEADING, "Contents", -1);
    for (size_t i = 0; i < document->count; i++) {
        const PaperCard *card = &document->cards[i];
        g_autofree char *heading = card_heading(card);
        page_block(writing.page, BLOCK_ITEM, false);
        writing_add_link(&writing, heading, writing_anchor(i));
        writing_add_sources(&writing, card, true);
        if (card->marks->decision)
            page_addf(writing.page, STYLE_PLAIN, " · %s", decision_name(card->marks->decision));
    }
    writing_append(out, &writing, document->language);
}

void document_begin(GString *out, Document *document)
{
    if (document->language == LANGUAGE_HTML)
        html_begin(out, document->kind == DOCUMENT_DIGEST ? "Digest" : "Reviews");
    if (document->language == LANGUAGE_LATEX)
        latex_begin(out);
    if (document->kind == DOCUMENT_DIGEST)
        digest_begin(out, document);
    if (has_contents(document))
        append_contents(out, document);
}

static void append_title(GString *out, const PaperCard *card, Language language)
{
    g_auto(Writing) title = writing_new();
    g_autofree char *name = *card->arxiv.text ? card_name(card) : card_heading(card);
    g_autofree char *address = card_address(card);
    page_block(title.page, BLOCK_TITLE, true);
    page_add(title.page, STYLE_HEADING, name, -1);
    if (address) {
        page_block(title.page, BLOCK_TEXT, true);
        writing_add_sources(&title, card, false);
    }
    writing_append(out, &title, language);
}

/* The page's own title gives way to one with links. A comment's pictures follow its last block. */
static void append_review(GString *out, const Document *document, size_t number,
                          const Dossier *dossier)
{
    const bool is_html = document->language == LANGUAGE_HTML;
    auto append = languages[document->language].append;
    g_auto(Writing) review = {tabs_whole_review(dossier, is_html), .dossier = dossier,
                              .number = number};
    append_title(out, &document->cards[number], document->language);

    const guint count = review.page->blocks->len;
    guint first = 1;
    if (is_html && dossier->paper) {
        g_autofree guint *ends = g_new0(guint, dossier->review->comments->len + 1);
        for (guint i = first; i < count; i++) {
            const int comment = page_block_of(review.page, i)->comment;
            if (comment >= 0)
                ends[comment] = i + 1;
        }
        g_autoptr(GHashTable) crops = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
        for (guint end = first + 1; end <= count; end++) {
            const int comment = page_block_of(review.page, end - 1)->comment;
            if (comment < 0 || ends[comment] != end)
                continue;
            append(out, &review, first, end);
            html_append_crops(out, dossier, comment, crops);
            first = end;
        }
    }
    append(out, &review, first, count);
}

void document_append(GString *out, const Document *document, size_t number, const Dossier *dossier)
{
    const PaperCard *card = &document->cards[number];
    g_autofree char *anchor = writing_anchor(number);
    if (document->preludes && document->preludes[number])
        g_string_append(out, document->preludes[number]);
    if (!dossier)
        return;
    if (document->language == LANGUAGE_HTML)
        g_string_append_printf(out, "<article id=\"%s\">\n", anchor + 1);
    else if (has_contents(document))
        g_string_append_printf(out, "<a id=\"%s\"></a>\n\n", anchor + 1);
    if (document->kind == DOCUMENT_REVIEWS) {
        append_review(out, document, number, dossier);
    } else {
        g_auto(Writing) writing =
            (document->kind == DOCUMENT_LETTER ? letter_write : digest_write)(dossier, card);
        writing_append(out, &writing, document->language);
    }
    g_string_append(out, languages[document->language].paper_end);
}

void document_end(GString *out, const Document *document)
{
    if (document->preludes && document->preludes[document->count])
        g_string_append(out, document->preludes[document->count]);
    g_string_append(out, languages[document->language].end);
}

void document_clear(Document *document)
{
    for (size_t i = 0; document->preludes && i <= document->count; i++)
        g_free(document->preludes[i]);
    g_free((void *)document->preludes);
}
