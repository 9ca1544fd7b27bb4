#include "parts.h"

static bool has_guest(const List *list)
{
    return list->row != ROW_NONE && list->position < 0;
}

size_t list_length(const List *list)
{
    return selection_count(list->selection) + has_guest(list);
}

size_t list_cursor(const List *list)
{
    return (size_t)MAX(list->position, 0);
}

Row list_row_at(const List *list, size_t index)
{
    if (index >= list_length(list))
        return ROW_NONE;
    return has_guest(list) && index == 0 ? list->row
                                         : selection_rows(list->selection)[index - has_guest(list)];
}

static void select_position(App *app, gssize position)
{
    List *list = &app->list;
    const gssize count = (gssize)selection_count(list->selection);
    list->position = count ? CLAMP(position, 0, count - 1) : -1;
    list->row = count ? selection_rows(list->selection)[list->position] : ROW_NONE;
    list->fallback = list->position;
    reader_follow_list(app);
}

void list_move_to(App *app, gssize index)
{
    const bool guest = has_guest(&app->list);
    if (!guest || index > 0)
        select_position(app, index - guest);
}

void list_go_to_row(App *app, Row row)
{
    List *list = &app->list;
    list->row = row;
    list->position = selection_position(list->selection, row);
    list->fallback = list->position;
    reader_follow_list(app);
}

/* Finds the current row in a selection that is new or has grown. */
static void settle_cursor(App *app)
{
    List *list = &app->list;
    list->position = list->row == ROW_NONE ? -1 : selection_position(list->selection, list->row);
    if (list->position >= 0)
        select_position(app, list->position);
    else if (list->row == ROW_NONE || (list->fallback >= 0 && !list->confirming))
        select_position(app, list->fallback);
    else
        reader_follow_list(app);
}

static void take_selection(App *app, Selection *selection)
{
    List *list = &app->list;
    g_clear_pointer(&list->selection, selection_free);
    list->selection = selection;
    list->confirming = true;
    list_advance(app);
}

void list_advance(App *app)
{
    if (!app->list.confirming)
        return;
    app->list.confirming = !selection_advance(app->list.selection, CONFIRM_MICROSECONDS);
    settle_cursor(app);
}

static bool select_anew(App *app, const char *text, const char *sort, Row preferred, GError **error)
{
    List *list = &app->list;
    g_autoptr(Query) query = desk_compile(app->desk, text, error);
    Selection *selection = query ? selection_new(app->desk, query, sort, error) : nullptr;
    if (!selection)
        return false;
    G_GNUC_UNUSED g_autoptr(Query) former_query = list->query;
    G_GNUC_UNUSED g_autofree char *former_text = list->query_text;
    G_GNUC_UNUSED g_autofree char *former_sort = list->sort;
    list->query = g_steal_pointer(&query);
    list->query_text = text_line(text, -1);
    list->sort = text_line(sort, -1);
    list->row = selection_position(selection, preferred) >= 0 ? preferred : ROW_NONE;
    list->fallback = 0;
    g_hash_table_remove_all(list->snippets);
    take_selection(app, selection);
    find_mark_hits(app, &app->reader.view);
    return true;
}

bool list_init(App *app, const char *query, const char *sort, GError **error)
{
    return select_anew(app, query ? query : "", sort ? sort : "", ROW_NONE, error);
}

bool list_set_query(App *app, const char *text, Row preferred, GError **error)
{
    return select_anew(app, text, app->list.sort, preferred, error);
}

bool list_set_sort(App *app, const char *sort, GError **error)
{
    return select_anew(app, app->list.query_text, sort, ROW_NONE, error);
}

void list_reselect(App *app)
{
    List *list = &app->list;
    /* While a sorted list fills, its first row keeps changing. */
    if (!app->touched && *list->sort) {
        list->row = ROW_NONE;
        list->fallback = 0;
    }
    list->triage_is_stale = true;
    take_selection(app, selection_new(app->desk, list->query, list->sort, nullptr));
}

bool list_is_whole(App *app)
{
    const bool whole =
        !selection_is_partial(app->list.selection) && !desk_progress(app->desk).loading;
    if (!whole)
        message_say(app, STYLE_FAIR,
                    "The list is still filling. Try again when the header says it is done.");
    return whole;
}

void list_clear(List *list)
{
    g_clear_pointer(&list->selection, selection_free);
    g_clear_pointer(&list->query, query_free);
    g_free(list->query_text);
    g_free(list->sort);
    g_array_unref(list->columns);
    g_hash_table_unref(list->snippets);
}
