#include "refdesk/desk/relevance.h"
#include "ui/feature/features.h"
#include "ui/pane/cell.h"
#include "ui/stage/trail.h"

constexpr size_t PAPERS_LISTED = 12;

static void add_paper(const Stage *stage, Menu *menu, Page *page, const Similar *similar)
{
    g_autoptr(GString) cell = g_string_new(nullptr);
    Desk *desk = stage->desk;
    const Row row = similar->row;
    page_block(page, BLOCK_TEXT, true)->hang = 2;
    const size_t start = page->text->len;
    page_add(page, STYLE_LINK, cell_text(desk, row, FIELD_PAPER, stage->maths, cell), -1);
    menu_link(menu, page, start, (MenuEntry){.number = (int)row});
    if (*cell_text(desk, row, FIELD_VERDICT, stage->maths, cell))
        page_addf(page, cell_style(desk, row, FIELD_VERDICT), "  %s", cell->str);
    page_addf(page, STYLE_PLAIN, "  %s", cell_text(desk, row, FIELD_TITLE, stage->maths, cell));
    g_autofree char *words = g_strjoinv(", ", similar->words);
    Block *block = page_block(page, BLOCK_TEXT, false);
    block->indent = block->hang = 2;
    page_addf(page, STYLE_LABEL, "in common: %s", words);
}

static void build(void *owner, Menu *menu, Page *page)
{
    Stage *stage = owner;
    g_autoptr(GArray) papers = desk_similar(stage->desk, list_row(stage->list), PAPERS_LISTED);
    for (guint i = 0; papers && i < papers->len; i++)
        add_paper(stage, menu, page, &g_array_index(papers, Similar, i));
    if (!papers && list_row(stage->list) != ROW_NONE)
        page_paragraph(page, "They will appear once all the reviews' words have been read.");
    else if (page->blocks->len == 0)
        page_paragraph(page, "No other paper shares a word with this one.");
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
