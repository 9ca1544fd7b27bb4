#include "refdesk/cli/load.h"

#include "refdesk/cli/output.h"
#include "refdesk/desk/papers.h"

constexpr int PROGRESS_MILLISECONDS = 100;

static void wait_for(Load *load, bool words)
{
    while (!desk_wait(load->desk, words, PROGRESS_MILLISECONDS)) {
        const IndexProgress progress = desk_progress(load->desk);
        g_autoptr(GString) text = g_string_new(nullptr);
        g_string_printf(text,
                        progress.loading    ? "Reading: %zu reviews"
                        : progress.indexing ? "Indexing %zu reviews"
                                            : "Working through %zu reviews",
                        progress.reviews);
        if (progress.percent >= 0 && (progress.loading || progress.indexing))
            g_string_append_printf(text, ", %d%%", progress.percent);
        output_progress(text->str);
    }
    output_progress(nullptr);
}

static void report_problems(Load *load, bool as_result)
{
    const GArray *problems = desk_problems(load->desk);
    for (guint i = 0; i < problems->len; i++) {
        const IndexProblem *problem = &g_array_index(problems, IndexProblem, i);
        g_autofree char *line = g_strconcat(problem->message, "\n", nullptr);
        if (as_result)
            output_text(line, strlen(line));
        else
            output_message("%s", problem->message);
        if (problem->failure)
            load->status = MAX(load->status, STATUS_FAILED);
    }
}

/* False, with the cause printed, for a mistake in -q or -s. */
static bool select_rows(Load *load, const Invocation *invocation)
{
    const char *text = invocation_value(invocation, OPTION_QUERY);
    g_autoptr(GError) error = nullptr;
    g_clear_pointer(&load->selection, selection_free);
    g_clear_pointer(&load->query, query_free);
    load->query = desk_compile(load->desk, text ? text : "", &error);
    if (load->query)
        load->selection = selection_new(load->desk, load->query,
                                        invocation_value(invocation, OPTION_SORT), &error);
    else
        g_prefix_error(&error, "in the query, ");
    if (error)
        load->status = output_error(error);
    return !error;
}

static void confirm_phrases(Load *load)
{
    while (!selection_advance(load->selection, PROGRESS_MILLISECONDS * INT64_C(1000))) {
        g_autofree char *text =
            g_strdup_printf("Searching: %zu found", selection_count(load->selection));
        output_progress(text);
    }
    output_progress(nullptr);
    if (selection_failure(load->selection)) {
        output_message("%s, so the search may miss some reviews",
                       selection_failure(load->selection));
        load->status = STATUS_FAILED;
    }
}

/* Starts the work for the computed fields of --fields, so that it is waited for with the input. */
static void use_fields(Load *load, const Invocation *invocation)
{
    const GPtrArray *values = invocation->values[OPTION_FIELDS];
    for (guint i = 0; i < values->len; i++) {
        g_auto(GStrv) names = g_strsplit(values->pdata[i], ",", -1);
        Field field = FIELD_COUNT;
        for (char **name = names; *name; name++) {
            if (field_find(g_strstrip(*name), &field))
                desk_use_field(load->desk, field);
        }
    }
}

static bool read_by(const Invocation *invocation, bool *by_paper)
{
    const char *by = invocation_value(invocation, OPTION_BY);
    *by_paper = by ? g_ascii_strcasecmp(by, "paper") == 0 : *by_paper;
    if (!by || *by_paper || g_ascii_strcasecmp(by, "review") == 0)
        return true;
    output_message("--by takes paper or review, not \"%s\"", by);
    return false;
}

static void settle_selection(Load *load, const Invocation *invocation, LoadDepth depth)
{
    /* A search that meets a damaged cache is partial, and has that part built again. */
    do {
        wait_for(load, depth == LOAD_WORDS || query_needs_words(load->query));
        if (!select_rows(load, invocation))
            break;
        confirm_phrases(load);
    } while (selection_is_partial(load->selection));
}

static bool give_paper(Load *load, const Invocation *invocation, LoadDepth depth)
{
    const char *path = invocation_value(invocation, OPTION_PAPER);
    g_autoptr(GError) error = nullptr;
    if (path && !desk_give_paper(load->desk, load->selection, path, &error))
        load->status = output_error(error);
    else if (path)
        settle_selection(load, invocation, depth);
    return !error && load->selection;
}

bool load_open_as(Load *load, const Invocation *invocation, size_t first, LoadDepth depth)
{
    *load = (Load){.status = STATUS_USAGE};
    g_auto(GStrv) paths = invocation_paths(invocation, first);
    bool by_paper = depth == LOAD_PAPERS;
    if (!paths || !read_by(invocation, &by_paper))
        return false;
    load->status = STATUS_DONE;
    load->desk = desk_open(&(DeskOptions){.paths = (const char *const *)paths,
                                          .marks_path = invocation_value(invocation, OPTION_MARKS),
                                          .screener = invocation_screener(invocation),
                                          .papers_folder = invocation_papers_folder(invocation),
                                          .saved_queries = invocation->settings->queries,
                                          .by_paper = by_paper,
                                          .starts_later = depth == LOAD_NAMED,
                                          .thorough = depth == LOAD_THOROUGHLY});
    /* Once before the input is read, so that a slip is told at once, and once on all of it. */
    if (!select_rows(load, invocation))
        return false;
    use_fields(load, invocation);
    if (depth == LOAD_NAMED)
        desk_start(load->desk);
    settle_selection(load, invocation, depth);
    report_problems(load, depth == LOAD_THOROUGHLY);
    return load->selection && give_paper(load, invocation, depth);
}

bool load_open(Load *load, const Invocation *invocation, size_t first)
{
    return load_open_as(load, invocation, first, LOAD_AS_NEEDED);
}

Status load_finish(Load *load)
{
    const char *problem =
        desk_has_read_marks(load->desk) ? desk_marks_problem(load->desk) : nullptr;
    if (problem)
        output_message("%s", problem);
    return problem ? MAX(load->status, STATUS_FAILED) : load->status;
}

void load_clear(Load *load)
{
    g_clear_pointer(&load->selection, selection_free);
    g_clear_pointer(&load->query, query_free);
    g_clear_pointer(&load->desk, desk_free);
}

/* Where the id names a version of a paper that has reviews of others. */
static bool tell_of_versions(Load *load, const char *id)
{
    int version = 0;
    g_autofree char *key = query_pasted_key(id, &version);
    const Row lead = version ? desk_find(load->desk, key) : ROW_NONE;
    if (lead == ROW_NONE)
        return false;
    g_autoptr(GArray) rows = desk_reviews_of_paper(load->desk, lead);
    g_autoptr(GString) present = g_string_new(nullptr);
    for (guint i = 0; i < rows->len; i++) {
        g_autofree char *each = g_strdup_printf(
            " v%g,", desk_number(load->desk, g_array_index(rows, Row, i), FIELD_VERSION));
        if (!strstr(present->str, each))
            g_string_append(present, each);
    }
    output_message("no review of v%d of %s in the input, only of%.*s", version, key,
                   (int)present->len - 1, present->str);
    return true;
}

Row load_find(Load *load, const char *id)
{
    const Row row = desk_find(load->desk, id);
    if (row != ROW_NONE)
        return row;
    if (!tell_of_versions(load, id))
        output_message("no review of \"%s\" in the input; refdesk list shows what is there", id);
    load->status = STATUS_FAILED;
    return row;
}

Review *load_review(Load *load, Row row)
{
    g_autoptr(GError) error = nullptr;
    Review *review = desk_review(load->desk, row, &error);
    if (!review)
        load->status = output_error(error);
    return review;
}
