#include "support/desks.h"

Desk *desk_open_whole(const char *path)
{
    Desk *desk = desk_open(&(DeskOptions){.paths = (const char *const[]){path, nullptr}});
    while (!desk_wait(desk, true, 1000))
        continue;
    return desk;
}

char *desk_selected(Desk *desk, const char *query, const char *sort)
{
    g_autoptr(GError) error = nullptr;
    g_autoptr(Query) compiled = desk_compile(desk, query, &error);
    g_autoptr(Selection) selection =
        compiled ? selection_new(desk, compiled, sort, &error) : nullptr;
    if (!selection)
        return g_strdup(error->message);
    while (!selection_advance(selection, 0))
        continue;
    GString *ids = g_string_new(nullptr);
    for (size_t i = 0; i < selection_count(selection); i++) {
        desk_append_field(desk, selection_rows(selection)[i], FIELD_ID, ids);
        g_string_append_c(ids, ' ');
    }
    return g_string_free(ids, FALSE);
}
