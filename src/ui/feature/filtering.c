/* The query: typing it, cycling a filter in it, and saving it. */
#include "features.h"
#include "saving.h"

#include "refdesk/desk/facets.h"
#include "ui/stage/finder.h"

#include <string.h>

constexpr size_t VALUES_CYCLED = 12;

/* The current row when the prompt opened. */
static Row *row_before(Stage *stage)
{
    return stage_state(stage, &filtering_feature);
}

/* A half-typed term is no fault yet: the list keeps the last query that made sense. */
static Outcome change_query(void *owner, const char *text)
{
    Stage *stage = owner;
    g_autoptr(GError) error = nullptr;
    if (list_select(stage->list, text, nullptr, *row_before(stage), &error))
        return STALE_MENU;
    return message_say(stage->message, STYLE_PLAIN, "%s", error->message);
}

static Outcome accept_query(void *owner, const char *text)
{
    Stage *stage = owner;
    g_autofree char *line = text_line(text, -1);
    return strcmp(line, list_query_text(stage->list)) == 0
               ? DONE
               : stage_query(stage, text, *row_before(stage));
}

static Outcome cancel_query(void *owner)
{
    Stage *stage = owner;
    const Outcome outcome = stage_query(stage, prompt_initial(stage->prompt), *row_before(stage));
    if (*row_before(stage) != ROW_NONE)
        list_go_to_row(stage->list, *row_before(stage));
    return outcome;
}

static GPtrArray *complete_query(void *owner, const char *text, size_t cursor, size_t *start)
{
    return desk_complete(((Stage *)owner)->desk, text, cursor, start);
}

static Outcome ask_query(Stage *stage, int)
{
    static const PromptKind query = {
        .hints = "Enter apply  Tab complete  Up history  ^U clear  Esc cancel",
        .has_history = true,
        .accept = accept_query,
        .change = change_query,
        .cancel = cancel_query,
        .complete = complete_query};
    g_autofree char *text = g_strconcat(list_query_text(stage->list),
                                        *list_query_text(stage->list) ? " " : "", nullptr);
    finder_set(stage->finder, stage->desk, "");
    *row_before(stage) = list_row(stage->list);
    return STALE_HITS | prompt_open(stage->prompt, &query, stage, "Query: ", text);
}

static Outcome accept_name(void *owner, const char *text)
{
    Stage *stage = owner;
    const char *name = text + (*text == '@');
    const char *query = list_query_text(stage->list);
    if (!*name || strpbrk(name, " \"():,"))
        return message_refuse(stage->message, "A query's name is one word, such as shortlist.");
    g_autofree char *success =
        g_strdup_printf(*query ? "Saved. Use it in a query as @%s." : "Forgot @%s.", name);
    return saving_set(stage, &(MarkEdit){.kind = EDIT_QUERY, .name = name, .text = query}, success);
}

static Outcome ask_query_name(Stage *stage, int)
{
    static const PromptKind name = {.hints = "Enter confirm  Esc cancel", .accept = accept_name};
    return prompt_open(
        stage->prompt, &name, stage,
        *list_query_text(stage->list) ? "Save the query as: " : "Forget the saved query: ", "");
}

static void add_count(Page *page, const char *value, size_t count, bool chosen)
{
    page_add(page, STYLE_PLAIN, "  ", -1);
    page_addf(page, chosen ? STYLE_CURSOR : theme_style_of_label(value),
              chosen ? "[%s %zu]" : "%s %zu", value, count);
}

static Outcome cycle_filter(Stage *stage, int field)
{
    const char *none[] = {nullptr};
    g_auto(GStrv) chosen = query_text_values(list_query_text(stage->list), (Field)field);
    g_autofree char *rest = query_text_with(list_query_text(stage->list), (Field)field, none);
    g_autoptr(Query) query = nullptr;
    g_autoptr(Selection) others = list_select_aside(stage->list, rest, &query);
    if (!others)
        return DONE;
    g_autoptr(GArray) counts = facets_count(stage->desk, others, (Field)field, VALUES_CYCLED);
    guint next = 0;
    for (guint i = 0; i < counts->len && chosen[0]; i++) {
        if (g_ascii_strcasecmp(chosen[0], g_array_index(counts, FacetCount, i).value) == 0)
            next = i + 1;
    }
    const char *values[] = {
        next < counts->len ? g_array_index(counts, FacetCount, next).value : nullptr, nullptr};
    g_autofree char *text = query_text_with(list_query_text(stage->list), (Field)field, values);
    const Outcome outcome = stage_query(stage, text, list_row(stage->list));

    Page *page = message_page();
    page_addf(page, STYLE_LABEL, "%s:", field_info((Field)field)->name);
    add_count(page, "all", selection_count(others), !values[0]);
    for (guint i = 0; i < counts->len; i++)
        add_count(page, g_array_index(counts, FacetCount, i).value,
                  g_array_index(counts, FacetCount, i).count, i == next);
    page_add(page, STYLE_FAIR, selection_is_partial(others) ? "  so far" : "", -1);
    message_show(stage->message, page);
    return outcome;
}

static const Action actions[] = {
    {"query", "\\", "Edit the query, from any pane", ask_query, 0, 0},
    {"verdict", "v", "Cycle the verdict filter", cycle_filter, FIELD_VERDICT, 0},
    {"confidence", "c", "Cycle the confidence filter", cycle_filter, FIELD_CONFIDENCE, 0},
    {"save-query", "W", "Save the query, to use as @name", ask_query_name, 0, 0},
    {},
};

const Feature filtering_feature = {
    .heading = "Finding", .actions = actions, .state_size = sizeof(Row)};
