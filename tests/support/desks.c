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

bool desk_edit(Desk *desk, const Row *rows, size_t count, const MarkEdit *edit, GError **error)
{
    g_autoptr(MarksRequest) request = request_new(REQUEST_EDIT, nullptr);
    request_add_edit(request, edit);
    return desk_add_papers(desk, request, rows, count, error) &&
           desk_run_request(desk, request, error);
}

bool desk_save_query(Desk *desk, const char *name, const char *text, GError **error)
{
    g_autoptr(MarksRequest) request =
        request_new_setting(&(MarkEdit){.kind = EDIT_QUERY, .name = name, .text = text});
    return desk_run_request(desk, request, error);
}
