#include "paper_margin.h"

#include "refdesk/page/paper_page.h"

bool paper_margin_has(const Dossier *dossier, guint block, const Target *target)
{
    return target->spot.found && paper_spot_blocks(dossier->paper, &target->spot).first == block;
}

GHashTable *margin_targets(const Dossier *dossier)
{
    GHashTable *table =
        g_hash_table_new_full(nullptr, nullptr, nullptr, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < dossier->targets->len; i++) {
        Target *target = &g_array_index(dossier->targets, Target, i);
        if (!target->spot.found)
            continue;
        void *block = GUINT_TO_POINTER(paper_spot_blocks(dossier->paper, &target->spot).first);
        if (!g_hash_table_contains(table, block))
            g_hash_table_insert(table, block, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(table, block), target);
    }
    return table;
}

/* "M2" for Major 2 and "m2" for Minor 2, with a question mark where it is only likely. */
static void add_comment(const Comment *comment, bool is_sure, Page *page)
{
    g_autofree char *note =
        g_strdup_printf("%c%d%s", comment->major ? 'M' : 'm', comment->number, is_sure ? "" : "?");
    page_add_note(&page->notes, page->text->len, note);
}

void margin_add(const Dossier *dossier, GHashTable *targets, guint block, Page *page)
{
    const GPtrArray *here = g_hash_table_lookup(targets, GUINT_TO_POINTER(block));
    if (!here)
        return;
    const Target *sure = nullptr;
    for (guint i = 0; i < here->len && !sure; i++)
        sure = ((const Target *)here->pdata[i])->how == HOW_LIKELY ? nullptr : here->pdata[i];
    page_link(page, page->text->len, LINK_MARGIN, (int)block,
              sure ? &sure->mention.place : nullptr);
    g_autofree char *count = g_strdup_printf("%s%u", sure ? "●" : "○", MIN(here->len, 99));
    page_add_note(&page->notes, page->text->len, count);
    /* A comment's targets follow one another, and the likely ones stand last. */
    for (int i = 0, named = -1; i < (int)here->len; i++) {
        const Target *target = here->pdata[i];
        const Comment *comment = review_comment(dossier->review, target->comment);
        if (comment && target->comment != named)
            add_comment(comment, target->how != HOW_LIKELY, page);
        named = comment ? target->comment : named;
    }
}
