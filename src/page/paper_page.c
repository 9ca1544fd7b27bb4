#include "refdesk/page/paper_page.h"
#include "refdesk/paper/locate.h"

#include <string.h>

enum { ANCHOR_WORDS_BYTES = 90 };

typedef struct {
    const Place *place;
    int count;
} Margin;

static Margin *find_margins(const Dossier *dossier)
{
    Margin *margins = g_new0(Margin, dossier->paper->blocks->len);
    for (int i = 0; i < (int)dossier->mentions->len; i++) {
        const Place *place = &dossier_mention(dossier, i)->place;
        const PaperSpot target = paper_locate(dossier->paper, place);
        if (target.found && margins[target.block].count++ == 0)
            margins[target.block].place = place;
    }
    return margins;
}

Page *paper_page(const Dossier *dossier)
{
    static const struct {
        BlockKind kind;
        Style style;
    } looks[] = {
        [PAPER_HEADING] = {BLOCK_HEADING, STYLE_HEADING},
        [PAPER_PARAGRAPH] = {BLOCK_TEXT, STYLE_PLAIN},
        [PAPER_CAPTION] = {BLOCK_TEXT, STYLE_LABEL},
        [PAPER_LINES] = {BLOCK_LINES, STYLE_PLAIN},
    };
    const Paper *paper = dossier->paper;
    g_autofree Margin *margins = find_margins(dossier);
    g_autofree bool *is_equation = g_new0(bool, paper->blocks->len);
    for (guint i = 0; i < paper->anchors->len; i++) {
        const PaperAnchor *anchor = &g_array_index(paper->anchors, PaperAnchor, i);
        is_equation[anchor->block] |= place_kind(&anchor->place) == PLACE_EQUATION;
    }
    Page *page = page_new();
    page->has_margin = true;
    for (guint i = 0; i < paper->blocks->len; i++) {
        const PaperBlock *block = &g_array_index(paper->blocks, PaperBlock, i);
        page_block(page, looks[block->kind].kind, true)->unbroken =
            block->kind == PAPER_LINES && !is_equation[i] && strchr(block->text, '\n');
        if (margins[i].count)
            page_link(page, page->text->len, LINK_MARGIN, margins[i].count, margins[i].place);
        /* A PDF holds no LaTeX, so its dollar signs are its own. */
        page_add_prose(page, looks[block->kind].style, block->text, strlen(block->text),
                       dossier->maths && paper->pages == 0);
    }
    return page;
}

char *paper_anchor_name(const PaperAnchor *anchor, bool maths)
{
    if (place_kind(&anchor->place) == PLACE_ABSTRACT)
        return g_strdup("Abstract");
    g_autoptr(GString) words = g_string_new(nullptr);
    if (maths)
        maths_append_prose(words, anchor->title, strlen(anchor->title));
    else
        g_string_append(words, anchor->title);
    if (words->len > ANCHOR_WORDS_BYTES) {
        const char *cut = g_utf8_find_prev_char(words->str, words->str + ANCHOR_WORDS_BYTES);
        g_string_append(g_string_truncate(words, (size_t)(cut - words->str)), "…");
    }
    return g_strdup_printf("%s%s%s", anchor->label, *anchor->label && words->len ? "  " : "",
                           words->str);
}
