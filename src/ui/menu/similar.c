#include "refdesk/desk/facets.h"
#include "ui/feature/features.h"
#include "ui/stage/trail.h"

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

static void add_paper(const Stage *stage, Menu *menu, Page *page, const Similar *similar)
{
    g_autoptr(GString) cell = g_string_new(nullptr);
    page_block(page, BLOCK_TEXT, true)->hang = 2;
    const size_t start = page->text->len;
    page_add(page, STYLE_LINK,
             columns_cell_text(stage->desk, similar->row, FIELD_ARXIV_ID, stage->maths, cell), -1);
    menu_link(menu, page, start, (MenuEntry){.number = (int)similar->row});
    page_add(page, STYLE_PLAIN, "  ", -1);
    dossier_add_label(
        page, columns_cell_text(stage->desk, similar->row, FIELD_VERDICT, stage->maths, cell));
    page_addf(page, STYLE_PLAIN, "  %s",
              columns_cell_text(stage->desk, similar->row, FIELD_TITLE, stage->maths, cell));
    add_shared(page, "shared keywords", similar->keywords);
    add_shared(page, "both cite", similar->citations);
}

static void build(void *owner, Menu *menu, Page *page)
{
    Stage *stage = owner;
    g_autoptr(GArray) papers =
        list_row(stage->list) == ROW_NONE
            ? nullptr
            : facets_similar(stage->desk, list_row(stage->list), PAPERS_LISTED);
    for (guint i = 0; papers && i < papers->len; i++)
        add_paper(stage, menu, page, &g_array_index(papers, Similar, i));
    const IndexProgress progress = desk_progress(stage->desk);
    if (progress.loading || progress.indexing)
        page_paragraph(page, "More may appear while the reviews are still being read.");
    else if (page->blocks->len == 0)
        page_paragraph(page, "No other paper shares a keyword or a citation with this one. Try a "
                             "word from its summary as a query.");
}

static Outcome choose(void *owner, const MenuEntry *entry)
{
    Stage *stage = owner;
    menu_close(stage->menu);
    trail_push(stage);
    list_go_to_row(stage->list, (Row)entry->number);
    return DONE;
}

static Outcome show_similar(Stage *stage, int)
{
    static const MenuKind menu = {.title = "Most like this paper",
                                  .choose_hint = "go there",
                                  .build = build,
                                  .choose = choose};
    return menu_open(stage->menu, &menu, stage);
}

static const Action actions[] = {
    {"similar", "S", "The papers most like this one", show_similar, 0, IN_MENUS | ON_REVIEW},
    {},
};

const Feature similar_menu = {.heading = "Finding", .actions = actions};
