/* Any record or report, joined as one paper's and drawn. */
#include "refdesk/page/tabs.h"
#include "refdesk/record/record.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_auto(Record) record = {};
    if (!record_load(&record, g_string_new_len((const char *)data, (gssize)size), nullptr))
        return 0;
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func((GDestroyNotify)review_free);
    gint reviews = 0;
    for (guint i = 0; i < record.items->len; i++) {
        g_autoptr(Review) item = record_read_review(&record, i);
        if (item->facts.item_kind == ITEM_REVIEW)
            g_ptr_array_insert(parts, reviews++, g_steal_pointer(&item));
        else if (item->facts.item_kind != ITEM_NOTHING)
            g_ptr_array_add(parts, g_steal_pointer(&item));
    }
    g_autoptr(Dossier) dossier = reviews ? dossier_join(g_steal_pointer(&parts)) : nullptr;
    for (Tab tab = 0; dossier && tab < TAB_COUNT; tab++) {
        dossier->maths = size % 2;
        dossier->confidential = size % 3;
        g_autoptr(Page) page = tab_page(dossier, tab);
        g_assert(g_utf8_validate(page->text->str, (gssize)page->text->len, nullptr));
    }
    return 0;
}
