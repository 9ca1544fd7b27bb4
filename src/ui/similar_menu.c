#include "actions.h"
#include "parts.h"

enum { PAPERS_LISTED = 12 };

static void add_shared(Page *page, const char *name, char **shared)
{
    if (!*shared)
        return;
    g_autofree char *joined = g_strjoinv("; ", shared);
    Block *block = page_block(page, BLOCK_TEXT, false);
    block->indent = 2;
    block->hang = 2;
    page_addf(page, STYLE_LABEL, "%s: ", name);
    page_add(page, STYLE_PLAIN, joined, -1);
}

static void add_paper(App *app, Page *page, const Similar *similar)
{
    g_autoptr(GString) cell = g_string_new(nullptr);
    page_block(page, BLOCK_TEXT, true)->hang = 2;
    const size_t start = page->text->len;
    page_add(page, STYLE_LINK, list_cell_text(app, similar->row, FIELD_ARXIV_ID, cell), -1);
    menu_link(app, page, start, (MenuEntry){.number = (int)similar->row});
    page_add(page, STYLE_PLAIN, "  ", -1);
    dossier_add_label(page, list_cell_text(app, similar->row, FIELD_VERDICT, cell));
    page_addf(page, STYLE_PLAIN, "  %s", list_cell_text(app, similar->row, FIELD_TITLE, cell));
    add_shared(page, "shared keywords", similar->keywords);
    add_shared(page, "both cite", similar->citations);
}

static void build(App *app, Page *page)
{
    g_autoptr(GArray) papers = app->list.row == ROW_NONE
                                   ? nullptr
                                   : facets_similar(app->desk, app->list.row, PAPERS_LISTED);
    for (guint i = 0; papers && i < papers->len; i++)
        add_paper(app, page, &g_array_index(papers, Similar, i));
    const IndexProgress progress = desk_progress(app->desk);
    if (progress.loading || progress.indexing)
        page_paragraph(page, "More may appear while the reviews are still being read.");
    else if (page->blocks->len == 0)
        page_paragraph(page, "No other paper shares a keyword or a citation with this one. Try a "
                             "word from its summary as a query.");
}

static void choose(App *app, const MenuEntry *entry)
{
    menu_close(app);
    trail_push(app);
    list_go_to_row(app, (Row)entry->number);
}

void show_similar(App *app)
{
    static const MenuKind menu = {.title = "Most like this paper",
                                  .choose_hint = "go there",
                                  .build = build,
                                  .choose = choose};
    if (reader_has_review(app))
        menu_open(app, &menu);
}
