#include "export_rows.h"

#include "export_cards.h"
#include "private.h"
#include "refdesk/base/arxiv_id.h"
#include "refdesk/base/error.h"
#include "refdesk/base/text.h"
#include "refdesk/export/record.h"

#include <string.h>

/* How many reviews are searched for a member before its name is taken for a slip. */
enum { MEMBER_SEARCH_LIMIT = 500 };

typedef enum { SOURCE_FIELD, SOURCE_PATH, SOURCE_URL } SourceKind;

typedef struct {
    SourceKind kind;
    Field field;
    Field fallback; /* shown where the field is missing; FIELD_COUNT for none */
    guint path;     /* its place among the paths */
} CellSource;

struct Cells {
    Desk *desk;
    char **names;
    RowColumn *columns;
    CellSource *sources;
    size_t count;
    GPtrArray *paths;
    Row row;
    json_object *values;
};

static bool is_member(Desk *desk, const ExportRequest *request, const char *name)
{
    for (size_t i = 0; i < MIN(request->count, MEMBER_SEARCH_LIMIT); i++) {
        g_autoptr(Review) review = desk_review(desk, request->rows[i], nullptr);
        if (review && tape_member(review->top, name))
            return true;
    }
    return false;
}

static bool check_path(Desk *desk, const ExportRequest *request, const char *name, GError **error)
{
    if (!*name)
        return fail(error, ERROR_USAGE, "a field's name is missing");

    if (strpbrk(name, ".[") ||
        (request->count ? is_member(desk, request, name) : !text_suggest(name, field_names())))
        return true;
    return field_parse(name, &(Field){FIELD_COUNT}, error);
}

/* People read a table, so there a paper always has a name and a description. */
static Field fallback_for(Field field, ExportFormat format)
{
    if (format != LISTING_TABLE)
        return FIELD_COUNT;
    return field == FIELD_TITLE      ? FIELD_SUMMARY
           : field == FIELD_ARXIV_ID ? FIELD_PAPER
                                     : FIELD_COUNT;
}

static bool add_column(Cells *cells, const ExportRequest *request, const char *name, GError **error)
{
    RowColumn *column = &cells->columns[cells->count];
    CellSource *source = &cells->sources[cells->count++];
    Field field = FIELD_COUNT;
    if (field_find(name, &field)) {
        const FieldInfo *info = field_info(field);
        *source = (CellSource){
            .kind = SOURCE_FIELD, .field = field, .fallback = fallback_for(field, request->format)};
        *column = (RowColumn){info->name, info->heading, info->type,
                              .has_value = info->type == TYPE_LIST || field == FIELD_NOTE};
        return true;
    }
    if (g_str_equal(name, "url")) {
        source->kind = SOURCE_URL;
        *column = (RowColumn){.name = name, .heading = "Address", .type = TYPE_ID};
        return true;
    }
    source->kind = SOURCE_PATH;
    *column = (RowColumn){.name = name, .heading = name, .type = TYPE_TEXT, .has_value = true};
    source->path = cells->paths->len;
    g_ptr_array_add(cells->paths, json_path_steps(name));
    return check_path(cells->desk, request, name, error);
}

Cells *cells_new(Desk *desk, const ExportRequest *request, const char *fields, GError **error)
{
    Cells *cells = g_new0(Cells, 1);
    cells->desk = desk;
    cells->paths = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    cells->names = g_strsplit(*fields ? fields : " ", ",", -1);
    cells->columns = g_new0(RowColumn, g_strv_length(cells->names));
    cells->sources = g_new0(CellSource, g_strv_length(cells->names));
    for (char **name = cells->names; *name; name++) {
        if (!add_column(cells, request, g_strstrip(*name), error)) {
            cells_free(cells);
            return nullptr;
        }
    }
    return cells;
}

void cells_free(Cells *cells)
{
    g_ptr_array_unref(cells->paths);
    g_strfreev(cells->names);
    g_free(cells->columns);
    g_free(cells->sources);
    g_free(cells);
}

static void append_url(const Cells *cells, GString *out)
{
    const size_t start = out->len;
    desk_append_field(cells->desk, cells->row, FIELD_ARXIV_ID, out);
    ArxivId id;
    if (arxiv_id_parse(out->str + start, &id)) {
        g_string_insert(out, (gssize)start, "https://arxiv.org/abs/");
        return;
    }
    g_auto(PaperCard) card = desk_card(cells->desk, cells->row);
    g_autofree char *address = card_address(&card);
    g_string_append(g_string_truncate(out, start), address ? address : "");
}

static void append_path(const Cells *cells, guint path, GString *out)
{
    json_object *value = json_item(cells->values, path);
    size_t length = 0;
    const char *scalar = json_scalar(value, &length);
    if (scalar)
        text_append_line(out, scalar, (gssize)length);
    else if (value && !json_object_is_type(value, json_type_double))
        json_append(out, value);
}

static void append_line(void *data, size_t column, GString *out)
{
    const Cells *cells = data;
    const CellSource *source = &cells->sources[column];
    if (source->kind == SOURCE_FIELD) {
        const size_t start = out->len;
        desk_append_field(cells->desk, cells->row, source->field, out);
        if (source->fallback != FIELD_COUNT && out->len == start)
            desk_append_field(cells->desk, cells->row, source->fallback, out);
    } else if (source->kind == SOURCE_URL) {
        append_url(cells, out);
    } else {
        append_path(cells, source->path, out);
    }
}

static json_object *cell_value(void *data, size_t column)
{
    const Cells *cells = data;
    const CellSource *source = &cells->sources[column];
    if (source->kind == SOURCE_PATH)
        return json_object_get(json_item(cells->values, source->path));
    if (source->field == FIELD_NOTE) {
        const char *note = desk_paper_marks(cells->desk, cells->row)->note;
        return *note ? json_object_new_string(note) : nullptr;
    }
    g_auto(GStrv) items = desk_field_items(cells->desk, cells->row, source->field);
    return record_new_list((const char *const *)items);
}

void cells_describe(Cells *cells, RowLayout *layout)
{
    layout->columns = cells->columns;
    layout->column_count = cells->count;
    layout->append_line = append_line;
    layout->value = cell_value;
    layout->data = cells;
}

const GPtrArray *cells_paths(const Cells *cells)
{
    return cells->paths;
}

void cells_prefetch(const Cells *cells, const Row *rows, size_t count)
{
    for (size_t i = 0; i < cells->count; i++) {
        if (cells->sources[i].kind == SOURCE_FIELD)
            index_prefetch(cells->desk->index, rows, count, cells->sources[i].field);
    }
}

void cells_move(Cells *cells, Row row, json_object *values)
{
    cells->row = row;
    cells->values = values;
}
