#include "anchor_row.h"

#include "refdesk/base/glyph.h"
#include "refdesk/cli/output.h"
#include "refdesk/maths/maths.h"

#include <string.h>

char *anchor_words(const PaperAnchor *anchor)
{
    const char *space = *anchor->label && *anchor->title ? " " : "";
    return g_strconcat(anchor->label, space, anchor->title, nullptr);
}

void anchor_row_print(const Place *place, int page, const char *words)
{
    g_autoptr(GString) row = g_string_new(nullptr);
    if (output_is_terminal()) {
        g_autoptr(GString) wide = g_string_new(nullptr);
        g_string_printf(wide, "%-20s %4d  ", place->key, page);
        maths_append_prose(wide, words, strlen(words));
        glyph_append(row, wide->str, (gssize)wide->len, output_columns());
    } else {
        g_string_printf(row, "%s\t%d\t%s", place->key, page, words);
    }
    g_string_append_c(row, '\n');
    output_text(row->str, row->len);
}
