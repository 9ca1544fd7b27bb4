#include "../support/reviews.h"
#include "refdesk/page/tabs.h"
#include "refdesk/page/wrap.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Review *review = review_parse((const char *)data, size, nullptr);
    g_autoptr(Dossier) dossier = review ? dossier_new(review) : nullptr;
    for (Tab tab = 0; dossier && tab < TAB_COUNT; tab++) {
        g_autoptr(Page) page = tab_page(dossier, tab);
        g_autoptr(GArray) lines = wrap_page(page, (int)(size % 90), 100);
        g_assert(g_utf8_validate(page->text->str, (gssize)page->text->len, nullptr));
        g_assert(lines->len >= page->blocks->len);
    }
    return 0;
}
