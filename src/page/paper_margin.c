#include "paper_margin.h"

#include "refdesk/page/paper_page.h"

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

/* "M2" for Major 2, "m2" for Minor 2 and "C" for the critique, after the initial of one of several
 * reviewers, and with a question mark where it is only likely. */
static void add_comment(const Dossier *dossier, const Target *target, Page *page)
{
    const bool is_critique = target->comment >= (int)dossier->review->comments->len;
    const Comment *comment =
        is_critique ? nullptr : review_comment(dossier->review, target->comment);
    g_autoptr(GString) note = g_string_new(is_critique ? "C" : "");
    if (comment && dossier->reviewers > 1) {
        const char *name = dossier_voice_name(dossier, comment->voice);
        name = strrchr(name, ' ') ? strrchr(name, ' ') + 1 : name;
        g_string_append_len(note, name, g_ascii_isalnum(*name));
    }
    if (comment)
        g_string_append_printf(note, "%c%d", comment->major ? 'M' : 'm', comment->number);
    g_string_append(note, target->how == HOW_LIKELY ? "?" : "");
    page_add_note(&page->notes, page->text->len, note->str);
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
        if (target->comment >= 0 && target->comment != named)
            add_comment(dossier, target, page);
        named = target->comment;
    }
}
