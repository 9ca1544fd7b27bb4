#include "actions.h"
#include "parts.h"

#include <string.h>

enum { VALUES_CYCLED = 12 };

static bool try_query(App *app, const char *text, Style mistake_style)
{
    g_autoptr(GError) error = nullptr;
    if (!list_set_query(app, text, app->prompt.row, &error))
        message_say(app, mistake_style, "%s", error->message);
    return !error;
}

/* A half-typed term is no fault yet: the list keeps the last query that made sense. */
static void change_query(App *app, const char *text)
{
    try_query(app, text, STYLE_PLAIN);
}

static bool accept_query(App *app, const char *text)
{
    g_autofree char *line = text_line(text, -1);
    return strcmp(line, app->list.query_text) == 0 || try_query(app, text, STYLE_BAD);
}

static void cancel_query(App *app)
{
    try_query(app, app->prompt.initial, STYLE_BAD);
    if (app->prompt.row != ROW_NONE)
        list_go_to_row(app, app->prompt.row);
}

static GPtrArray *complete_query(App *app, const char *text, size_t cursor, size_t *start)
{
    return desk_complete(app->desk, text, cursor, start);
}

void ask_query(App *app)
{
    static const PromptKind query = {
        .hints = "Enter apply  Tab complete  Up history  ^U clear  Esc cancel",
        .has_history = true,
        .accept = accept_query,
        .change = change_query,
        .cancel = cancel_query,
        .complete = complete_query};
    g_autofree char *text =
        g_strconcat(app->list.query_text, *app->list.query_text ? " " : "", nullptr);
    find_clear(app);
    prompt_open(app, &query, "Query: ", text);
}

void ask_query_or_find(App *app)
{
    if (app_focused_view(app))
        find_ask(app);
    else
        ask_query(app);
}

static bool accept_name(App *app, const char *text)
{
    const char *name = text + (*text == '@');
    const char *query = app->list.query_text;
    g_autoptr(GError) error = nullptr;
    if (!*name || strpbrk(name, " \"():,"))
        message_say(app, STYLE_BAD, "A query's name is one word, such as shortlist.");
    else if (!marks_save_query(desk_marks(app->desk), name, query, &error))
        message_say(app, STYLE_BAD, "Not saved: %s", error->message);
    else {
        message_say(app, STYLE_PLAIN, *query ? "Saved. Use it in a query as @%s." : "Forgot @%s.",
                    name);
        return true;
    }
    return false;
}

void ask_query_name(App *app)
{
    static const PromptKind name = {.hints = "Enter confirm  Esc cancel", .accept = accept_name};
    prompt_open(app, &name,
                *app->list.query_text ? "Save the query as: " : "Forget the saved query: ", "");
}

Selection *filtering_select(App *app, const char *text, Query **query)
{
    *query = desk_compile(app->desk, text, nullptr);
    Selection *selection = *query ? selection_new(app->desk, *query, nullptr, nullptr) : nullptr;
    if (selection)
        selection_advance(selection, CONFIRM_MICROSECONDS);
    return selection;
}

static void add_count(Page *page, const char *value, size_t count, bool chosen)
{
    page_add(page, STYLE_PLAIN, "  ", -1);
    page_addf(page, chosen ? STYLE_CURSOR : theme_style_of_label(value),
              chosen ? "[%s %zu]" : "%s %zu", value, count);
}

void cycle_filter(App *app, int field)
{
    const char *none[] = {nullptr};
    g_auto(GStrv) chosen = query_text_values(app->list.query_text, (Field)field);
    g_autofree char *rest = query_text_with(app->list.query_text, (Field)field, none);
    g_autoptr(Query) query = nullptr;
    g_autoptr(Selection) others = filtering_select(app, rest, &query);
    if (!others)
        return;
    g_autoptr(GArray) counts = facets_count(app->desk, others, (Field)field, VALUES_CYCLED);
    guint next = 0;
    for (guint i = 0; i < counts->len && chosen[0]; i++) {
        if (g_ascii_strcasecmp(chosen[0], g_array_index(counts, FacetCount, i).value) == 0)
            next = i + 1;
    }
    const char *values[] = {
        next < counts->len ? g_array_index(counts, FacetCount, next).value : nullptr, nullptr};
    g_autofree char *text = query_text_with(app->list.query_text, (Field)field, values);
    list_set_query(app, text, app->list.row, nullptr);

    Page *page = message_begin();
    page_addf(page, STYLE_LABEL, "%s:", field_info((Field)field)->name);
    add_count(page, "all", selection_count(others), !values[0]);
    for (guint i = 0; i < counts->len; i++)
        add_count(page, g_array_index(counts, FacetCount, i).value,
                  g_array_index(counts, FacetCount, i).count, i == next);
    page_add(page, STYLE_FAIR, selection_is_partial(others) ? "  so far" : "", -1);
    message_end(app, page);
}
