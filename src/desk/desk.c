#include "private.h"
#include "refdesk/base/hash.h"
#include "refdesk/base/text.h"
#include "refdesk/query/query.h"

#include <math.h>

Desk *desk_open(const DeskOptions *options)
{
    Desk *desk = g_new0(Desk, 1);
    desk->options = *options;
    desk->marks = marks_new(&(MarksOptions){.path = options->marks_path,
                                            .screener = options->screener,
                                            .live = options->live,
                                            .sync_folder = options->sync_folder,
                                            .waker = {options->wake, options->wake_data}});
    desk->index = index_open(&(IndexOptions){.paths = options->paths,
                                             .store = marks_path(desk->marks),
                                             .live = options->live,
                                             .thorough = options->thorough,
                                             .starts_later = options->starts_later,
                                             .wake = options->wake,
                                             .wake_data = options->wake_data});
    desk->table = table_new(desk->index);
    table_set_by_paper(desk->table, options->by_paper);
    desk->shelf = shelf_new();
    verify_open(desk);
    titles_open(desk);
    relevance_open(desk);
    arrivals_open(desk);
    marked_open(desk);
    desk->input_folders = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *path = options->paths; *path; path++) {
        if (g_file_test(*path, G_FILE_TEST_IS_DIR))
            g_ptr_array_add(desk->input_folders, g_strdup(*path));
    }
    return desk;
}

void desk_start(Desk *desk)
{
    /* The summary stands in for a missing title. */
    bool needs_prose = table_uses(desk->table, FIELD_TITLE);
    for (Field field = 0; field < RECORD_FIELD_COUNT; field++)
        needs_prose |= facts_field_needs_prose(field) && table_uses(desk->table, field);
    index_start(desk->index, needs_prose);
}

void desk_free(Desk *desk)
{
    if (!desk)
        return;
    review_reader_clear(&desk->reader);
    g_ptr_array_unref(desk->input_folders);
    shelf_free(desk->shelf);
    g_free(desk->given_path);
    relevance_close(desk);
    arrivals_close(desk);
    desk_reload_catalog(desk);
    verify_close(desk);
    marked_close(desk);
    editions_close(desk);
    table_free(desk->table);
    marks_free(desk->marks);
    index_free(desk->index);
    g_free(desk);
}

bool desk_update(Desk *desk)
{
    const bool remarked = marks_update(desk->marks);
    const bool has_news = index_update(desk->index);
    return table_advance(desk->table, 0).changed || has_news || remarked;
}

bool desk_wait(Desk *desk, bool words, int milliseconds)
{
    return index_wait(desk->index, words, milliseconds) &&
           !table_advance(desk->table, milliseconds).pending;
}

IndexProgress desk_progress(const Desk *desk)
{
    IndexProgress progress = index_progress(desk->index);
    progress.loading |= marks_are_arriving(desk->marks);
    return progress;
}

const GArray *desk_problems(Desk *desk)
{
    return index_problems(desk->index);
}

bool desk_sweep_cache(const Desk *desk, GError **error)
{
    return index_sweep_cache(desk->index, error);
}

bool desk_field(Desk *desk, const char *name, Field *field, GError **error)
{
    return field_parse(name, field, error) && table_check(desk->table, *field, error);
}

void desk_use_field(Desk *desk, Field field)
{
    table_use(desk->table, field);
}

bool desk_is_computing(const Desk *desk)
{
    return table_is_pending(desk->table);
}

bool desk_has_field(Desk *desk, Field field)
{
    return !table_is_blank(desk->table, field);
}

void desk_set_by_paper(Desk *desk, bool by_paper)
{
    table_set_by_paper(desk->table, by_paper);
}

size_t desk_row_count(Desk *desk)
{
    return table_rows(desk->table).count;
}

bool desk_is_by_paper(const Desk *desk)
{
    return table_is_by_paper(desk->table);
}

double desk_number(Desk *desk, Row row, Field field)
{
    return field_info(field)->type == TYPE_FLAG ? table_flag(desk->table, row, field)
                                                : table_number(desk->table, row, field);
}

void desk_append_field(Desk *desk, Row row, Field field, GString *out)
{
    table_append_field(desk->table, row, field, out);
}

char **desk_field_items(Desk *desk, Row row, Field field)
{
    return g_strsplit(table_text(desk->table, row, field), "\n", -1);
}

void desk_append_file_name(const Desk *desk, Row row, GString *out)
{
    const Source *source = index_source(desk->index, row);
    g_autofree char *name =
        source && !source->is_pipe ? g_path_get_basename(source->path) : nullptr;
    if (name)
        text_append_line(out, name, -1);
}

uint64_t desk_record_stamp(const Desk *desk, Row row)
{
    return index_hash(desk->index, row);
}

bool desk_is_disputed(Desk *desk, Row row)
{
    return table_flag(desk->table, row, FIELD_IS_DISPUTED);
}

bool desk_is_changed(Desk *desk, Row row)
{
    return table_flag(desk->table, row, FIELD_IS_CHANGED);
}

Review *desk_review(Desk *desk, Row row, GError **error)
{
    return index_review(desk->index, row, &desk->reader, error);
}

Row desk_find(Desk *desk, const char *id)
{
    g_autofree char *text = text_line(id, -1);
    const Row record = index_find_record(desk->index, hash_text(text));
    if (record != ROW_NONE)
        return record;
    int wanted = 0;
    g_autofree char *key = query_pasted_key(text, &wanted);
    const Row lead = papers_find(desk->table, hash_text(key ? key : text));
    if (lead == ROW_NONE || !wanted)
        return lead;
    /* A review that names no version may be of any. */
    Row unversioned = ROW_NONE;
    const RowSpan history = papers_history(desk->table, lead);
    for (size_t i = history.count; i-- > 0;) {
        const double version = index_number(desk->index, history.rows[i], FIELD_VERSION);
        if (version == wanted)
            return history.rows[i];
        if (isnan(version) && unversioned == ROW_NONE)
            unversioned = history.rows[i];
    }
    return unversioned;
}

static GArray *copy_rows(RowSpan span)
{
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Row)), span.rows,
                               (guint)span.count);
}

GArray *desk_reviews_of_paper(Desk *desk, Row row)
{
    return copy_rows(papers_history(desk->table, row));
}

GArray *desk_current_reviews(Desk *desk, Row row)
{
    return copy_rows(papers_current(desk->table, row));
}

bool desk_is_input(Desk *desk, const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && index_has_file(desk->index, &status);
}
