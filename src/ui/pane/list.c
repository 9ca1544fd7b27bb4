#include "list.h"

#include <math.h>

struct List {
    Desk *desk;
    char *query_text;
    char *sort;
    Query *query;
    unsigned query_count;
    Selection *selection;
    bool is_ranked;  /* by a relevance that had been learnt */
    bool confirming; /* the selection has work left */
    Row row;
    gssize position;
    gssize fallback; /* where the cursor goes if confirming ends without the row; -1 keeps it */
};

List *list_new(Desk *desk)
{
    const List list = {.desk = desk, .query_text = g_strdup(""), .sort = g_strdup("")};
    return g_memdup2(&list, sizeof list);
}

void list_free(List *list)
{
    g_clear_pointer(&list->selection, selection_free);
    g_clear_pointer(&list->query, query_free);
    g_free(list->query_text);
    g_free(list->sort);
    g_free(list);
}

bool list_is_confirming(const List *list)
{
    return list->confirming;
}

const char *list_query_text(const List *list)
{
    return list->query_text;
}

const char *list_sort(const List *list)
{
    return list->sort;
}

const Query *list_query(const List *list)
{
    return list->query;
}

const Selection *list_selection(const List *list)
{
    return list->selection;
}

unsigned list_query_count(const List *list)
{
    return list->query_count;
}

Row list_row(const List *list)
{
    return list->row;
}

gssize list_position(const List *list)
{
    return list->position;
}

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

static void select_position(List *list, gssize position)
{
    const gssize count = (gssize)selection_count(list->selection);
    list->position = count ? CLAMP(position, 0, count - 1) : -1;
    list->row = count ? selection_rows(list->selection)[list->position] : ROW_NONE;
    list->fallback = list->position;
}

void list_move_to(List *list, gssize index)
{
    const bool guest = has_guest(list);
    if (!guest || index > 0)
        select_position(list, index - guest);
}

void list_go_to_row(List *list, Row row)
{
    list->row = row;
    list->position = selection_position(list->selection, row);
    list->fallback = list->position;
}

/* Finds the current row in a selection that is new or has grown. */
static void settle_cursor(List *list)
{
    list->position = list->row == ROW_NONE ? -1 : selection_position(list->selection, list->row);
    if (list->position >= 0)
        select_position(list, list->position);
    else if (list->row == ROW_NONE || (list->fallback >= 0 && !list->confirming))
        select_position(list, list->fallback);
}

bool list_is_by_relevance(const List *list)
{
    return selection_sort_field(list->selection) == FIELD_RELEVANCE;
}

static void take_selection(List *list, Selection *selection)
{
    g_clear_pointer(&list->selection, selection_free);
    list->selection = selection;
    list->confirming = true;
    list_advance(list);
    list->is_ranked =
        list_is_by_relevance(list) && !isnan(desk_number(list->desk, list->row, FIELD_RELEVANCE));
}

void list_advance(List *list)
{
    if (!list->confirming)
        return;
    list->confirming = !selection_advance(list->selection, CONFIRM_MICROSECONDS);
    settle_cursor(list);
}

void list_reselect(List *list, bool keeps_row)
{
    Selection *selection = selection_new(list->desk, list->query, list->sort, nullptr);
    /* While a sorted list fills, or awaits its first ranking, its first row keeps changing. */
    const bool awaits_ranking = list_is_by_relevance(list) && !list->is_ranked &&
                                !isnan(desk_number(list->desk, list->row, FIELD_RELEVANCE));
    if ((!keeps_row || awaits_ranking) && *list->sort) {
        list->row = ROW_NONE;
        list->fallback = 0;
    } else if (list->is_ranked) {
        selection_put_first(selection, selection_rows(list->selection),
                            (size_t)(list->position + 1));
    }
    take_selection(list, selection);
}

bool list_select(List *list, const char *typed, const char *sort, Row preferred, GError **error)
{
    const char *text = typed ? typed : list->query_text;
    sort = sort ? sort : list->sort;
    g_autoptr(Query) query = desk_compile(list->desk, text, error);
    Selection *selection = query ? selection_new(list->desk, query, sort, error) : nullptr;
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
    list->query_count++;
    take_selection(list, selection);
    return true;
}

char *list_empty_advice(const List *list, const Keymap *keymap)
{
    const IndexProgress progress = desk_progress(list->desk);
    const char *search = keymap_hint(keymap, "search");
    const char *cancel = keymap_hint(keymap, "cancel");
    const char *problems = keymap_hint(keymap, "problems");
    if (progress.loading)
        return g_strdup("Loading…\nReviews appear as they are read.");
    if (progress.reviews == 0)
        return g_strdup_printf("No reviews were found.\nPress %s to see why. To see what reviews "
                               "look like, run: refdesk --demo",
                               problems);
    if (selection_is_partial(list->selection))
        return g_strdup("Searching…\nMatches appear as they are found.");
    /* A mistyped label passes while reviews are loading, since one of them might have it. */
    g_autoptr(GError) mistake = nullptr;
    query_free(desk_compile(list->desk, list->query_text, &mistake));
    return g_strdup_printf("%s%s\nPress %s to change the query, or %s to clear it.",
                           mistake ? "In the query, " : "No review matches.",
                           mistake ? mistake->message : "", search, cancel);
}

Selection *list_select_aside(const List *list, const char *text, Query **query)
{
    *query = desk_compile(list->desk, text, nullptr);
    Selection *selection = *query ? selection_new(list->desk, *query, nullptr, nullptr) : nullptr;
    if (selection)
        selection_advance(selection, CONFIRM_MICROSECONDS);
    return selection;
}
