#include "writing.h"

Writing writing_new(void)
{
    return (Writing){.page = page_new(), .addresses = g_ptr_array_new_with_free_func(g_free)};
}

void writing_clear(Writing *writing)
{
    page_free(writing->page);
    g_clear_pointer(&writing->addresses, g_ptr_array_unref);
}

void writing_add_link(Writing *writing, const char *text, char *address)
{
    const size_t start = writing->page->text->len;
    page_add(writing->page, STYLE_PLAIN, text, -1);
    if (!address)
        return;
    page_link(writing->page, start, LINK_CHOICE, (int)writing->addresses->len, nullptr);
    g_ptr_array_add(writing->addresses, address);
}

static void add_source(Writing *writing, const char *text, char *address)
{
    Page *page = writing->page;
    if (!address)
        return;
    if (page_block_of(page, page->blocks->len - 1)->range.start < page->text->len)
        page_add(page, STYLE_PLAIN, " · ", -1);
    writing_add_link(writing, text, address);
}

void writing_add_sources(Writing *writing, const PaperCard *card, bool with_id)
{
    g_autofree char *name = card_name(card);
    add_source(writing,
               !*card->arxiv.text ? "OpenReview"
               : with_id          ? name
                                  : "arXiv",
               card_address(card));
    add_source(writing, "Pith", card_review_address(card));
}

char *writing_anchor(size_t number)
{
    return g_strdup_printf("#paper-%zu", number + 1);
}

const char *writing_address(const Writing *writing, const PageRun *run)
{
    const Link *link = page_link_of(writing->page, run->link);
    return link && link->kind == LINK_CHOICE ? writing->addresses->pdata[link->value] : nullptr;
}

int writing_level(const Block *block)
{
    return block->kind == BLOCK_HEADING ? 2 + (block->indent > 0) : block->kind == BLOCK_TITLE;
}
