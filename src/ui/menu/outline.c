#include "refdesk/page/paper_page.h"
#include "ui/feature/features.h"
#include "ui/stage/trail.h"

static void build_outline(void *owner, Menu *menu, Page *page)
{
    Stage *stage = owner;
    const PaperFile *file = lectern_file(stage->lectern);
    const Paper *paper = file->paper;
    guint listed = G_MAXUINT;
    for (guint i = 0; paper && i < paper->anchors->len; i++) {
        const PaperAnchor *anchor = &g_array_index(paper->anchors, PaperAnchor, i);
        if (anchor->level == 0 || anchor->block == listed)
            continue;
        listed = anchor->block;
        page_block(page, BLOCK_TEXT, false)->indent = 2 * (anchor->level - 1);
        g_autofree char *name = paper_anchor_name(anchor, stage->maths);
        const size_t start = page->text->len;
        page_add(page, anchor->level == 1 ? STYLE_STRONG : STYLE_PLAIN, name, -1);
        menu_link(menu, page, start,
                  (MenuEntry){.number = (int)i + 1, .value = g_strdup(anchor->place.key)});
        if (paper->pages)
            page_addf(page, STYLE_LABEL, "  p. %d", anchor->page);
    }
    if (page->blocks->len == 0)
        page_paragraph(page, file->is_reading ? "Reading the paper…"
                             : file->failure  ? file->failure
                                              : "No headings were found in this paper.");
}

static Outcome choose_heading(void *owner, const MenuEntry *entry)
{
    Stage *stage = owner;
    Aim aim = {.mode = AIM_PAPER, .anchor = (guint)entry->number};
    g_strlcpy(aim.place.key, entry->value, sizeof aim.place.key);
    menu_close(stage->menu);
    return trail_jump(stage, aim);
}

static Outcome show_outline(Stage *stage, int)
{
    static const MenuKind outline = {.title = "Outline",
                                     .choose_hint = "go there",
                                     .build = build_outline,
                                     .choose = choose_heading};
    lectern_read(stage->lectern, 0);
    if (lectern_file(stage->lectern)->path)
        return menu_open(stage->menu, &outline, stage);
    return trail_jump(stage, (Aim){.mode = AIM_PAPER});
}

static const Action actions[] = {
    {"outline", "O", "The paper's outline", show_outline, 0, ON_REVIEW},
    {},
};

const Feature outline_menu = {.heading = "The paper", .actions = actions};
