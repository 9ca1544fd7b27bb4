/* Compiles, runs, highlights, completes and edits the input as a query, and sorts by it. */
#include "refdesk/desk/selection.h"

#include <stdint.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static Desk *open_seeds(void)
{
    Desk *desk = desk_open(&(DeskOptions){.paths = (const char *const[]){"../seeds", nullptr}});
    while (!desk_wait(desk, true, 1000))
        continue;
    return desk;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static Desk *desk;
    desk = desk ? desk : open_seeds();
    g_autofree char *text = text_line((const char *)data, (gssize)MIN(size, 300));
    g_ptr_array_unref(desk_complete(desk, text, strlen(text), &(size_t){0}));
    g_autoptr(Query) query = desk_compile(desk, text, nullptr);
    if (!query)
        return 0;
    g_autoptr(Selection) selection = selection_new(desk, query, nullptr, nullptr);
    while (!selection_advance(selection, 1000))
        continue;
    g_autoptr(Selection) sorted = selection_new(desk, query, text, nullptr);
    g_autoptr(GArray) hits = g_array_new(FALSE, FALSE, sizeof(TextRange));
    query_find_hits(query, PART_COUNT, text, strlen(text), hits);

    g_autofree char *edited = query_text_with(text, FIELD_RISK, (const char *[]){"high", nullptr});
    g_auto(GStrv) values = query_text_values(edited, FIELD_RISK);
    g_assert(g_strcmp0(values[0], "high") == 0);
    return 0;
}
