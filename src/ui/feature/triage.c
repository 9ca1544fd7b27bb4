/* Which rows to go through, and in what order: the new ones, the likeliest keeps, or each review.
 */
#include "features.h"

#include "refdesk/desk/facets.h"
#include "refdesk/desk/relevance.h"

#include <string.h>

typedef struct {
    bool has_greeted;
    bool has_checked_columns;
} TriageState;

static bool has_term(const char *query, const char *term)
{
    g_auto(GStrv) terms = g_strsplit(query, " ", -1);
    return g_strv_contains((const char *const *)terms, term);
}

/* The query with the term, or without it where it has it. */
static char *toggle_term(const char *query, const char *term)
{
    g_autofree char *padded = g_strconcat(" ", term, " ", nullptr);
    GString *text = g_string_new(nullptr);
    g_string_printf(text, strstr(query, " OR ") && !has_term(query, term) ? " (%s) " : " %s ",
                    query);
    if (!g_string_replace(text, padded, " ", 1))
        g_string_append(text, term);
    return g_strstrip(g_string_free(text, FALSE));
}

/* "Tuesday" within the week, else the date. The caller frees it. */
static char *name_day(int64_t time)
{
    g_autoptr(GDateTime) then = g_date_time_new_from_unix_local(time / G_USEC_PER_SEC);
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    if (!then)
        return g_strdup("your last visit");
    const GTimeSpan ago = g_date_time_difference(now, then);
    const bool is_today = ago < G_TIME_SPAN_DAY &&
                          g_date_time_get_day_of_week(then) == g_date_time_get_day_of_week(now);
    return g_date_time_format(then, is_today                    ? "%H:%M"
                                    : ago < 6 * G_TIME_SPAN_DAY ? "%A"
                                                                : "%-d %B");
}

static void greet(Stage *stage)
{
    const Arrivals arrivals = desk_arrivals(stage->desk);
    if (!arrivals.papers && !arrivals.reviewed_again)
        return;
    g_autofree char *day = name_day(arrivals.since);
    g_autoptr(GString) news = g_string_new(nullptr);
    if (arrivals.papers)
        g_string_printf(news, "%zu new%s", arrivals.papers, arrivals.reviewed_again ? ", " : "");
    if (arrivals.reviewed_again)
        g_string_append_printf(news, "%zu reviewed again", arrivals.reviewed_again);
    message_say(stage->message, STYLE_FOCUS, "%s since %s. %s lists them.", news->str, day,
                keymap_hint(stage->keymap, "new"));
}

/* Whether any record has a column's path is known only once all have been read. */
static bool check_columns(Stage *stage)
{
    const GArray *named = columns_named(stage->columns);
    if (named->len && desk_is_computing(stage->desk))
        return false;
    for (guint i = 0; i < named->len; i++) {
        g_autoptr(GError) error = nullptr;
        const Settings *settings = stage->options->settings;
        if (!desk_field(stage->desk, field_info(g_array_index(named, Field, i))->name, &(Field){},
                        &error))
            g_ptr_array_add(
                stage->settings_problems,
                settings_problem(settings, settings->lines[SETTING_COLUMNS], error->message));
    }
    return true;
}

static Outcome work(Stage *stage)
{
    TriageState *state = stage_state(stage, &triage_feature);
    const GArray *named = columns_named(stage->columns);
    for (guint i = 0; !state->has_checked_columns && i < named->len; i++)
        desk_use_field(stage->desk, g_array_index(named, Field, i));
    if (desk_progress(stage->desk).loading)
        return DONE;
    if (!state->has_greeted && !prompt_kind(stage->prompt))
        greet(stage);
    state->has_greeted = true;
    state->has_checked_columns = state->has_checked_columns || check_columns(stage);
    return DONE;
}

static Outcome list_new_ones(Stage *stage, int)
{
    const char *query = list_query_text(stage->list);
    if (!desk_arrivals(stage->desk).since && !has_term(query, "is:new"))
        return message_say(
            stage->message, STYLE_PLAIN,
            "All is new on a first visit. Next time, this lists what has come since.");
    g_autofree char *text = toggle_term(query, "is:new");
    return stage_query(stage, text, has_term(query, "is:new") ? list_row(stage->list) : ROW_NONE);
}

static Outcome rank(Stage *stage, int)
{
    const bool stops = list_is_by_relevance(stage->list);
    const char *query = list_query_text(stage->list);
    const bool toggles = stops ? has_term(query, "mark:none") : !strstr(query, "mark:");
    g_autofree char *text = toggles ? toggle_term(query, "mark:none") : g_strdup(query);
    g_autoptr(GError) error = nullptr;
    if (!list_select(stage->list, text, stops ? "" : "-relevance",
                     stops ? list_row(stage->list) : ROW_NONE, &error))
        return message_refuse(stage->message, "%s", error->message);
    if (!stops && !facets_triage(stage->desk).of[DECISION_KEEP])
        return message_say(stage->message, STYLE_FAIR,
                           "Ranking needs one keep to start: press %s on a paper that you like.",
                           keymap_hint(stage->keymap, "keep"));
    return DONE;
}

static Outcome switch_rows(Stage *stage, int)
{
    const bool by_paper = !desk_is_by_paper(stage->desk);
    desk_set_by_paper(stage->desk, by_paper);
    message_say(stage->message, STYLE_PLAIN, "A row for each %s.", by_paper ? "paper" : "review");
    return STALE_DESK | STALE_PAGES;
}

static void add_status(Stage *stage, GPtrArray *words)
{
    static const char *const bars[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇"};
    if (!list_is_by_relevance(stage->list))
        return;
    const KeepRate rate = desk_keep_rate(stage->desk);
    if (!rate.keeps && !desk_is_computing(stage->desk))
        g_ptr_array_add(words, g_strdup("needs one keep"));
    if (!rate.keeps || !rate.run_count)
        return;
    size_t most = 1;
    for (size_t i = 0; i < rate.run_count; i++)
        most = MAX(most, rate.runs[i]);
    GString *text = g_string_new("keeps ");
    for (size_t i = 0; rate.run_count > 1 && i < rate.run_count; i++)
        g_string_append(text, bars[(rate.runs[i] * (G_N_ELEMENTS(bars) - 1) + most - 1) / most]);
    g_string_append_printf(text, "%s%zu of last %zu", rate.run_count > 1 ? " " : "",
                           rate.runs[rate.run_count - 1], KEEP_RUN);
    g_ptr_array_add(words, g_string_free(text, FALSE));
}

static bool is_busy(Stage *stage)
{
    return desk_is_computing(stage->desk);
}

static const Action actions[] = {
    {"new", "w", "List what is new since last time", list_new_ones, 0, 0},
    {"relevance", "R", "Put the likeliest keeps first", rank, 0, 0},
    {"by", "b", "A row for each paper, or each review", switch_rows, 0, 0},
    {},
};

const Feature triage_feature = {.heading = "Finding",
                                .actions = actions,
                                .state_size = sizeof(TriageState),
                                .work = work,
                                .is_busy = is_busy,
                                .add_status = add_status};
