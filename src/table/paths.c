/* Reads a JSON path as a field, from the column that the index makes for it. */
#include "private.h"
#include "refdesk/base/error.h"
#include "refdesk/base/text.h"

#include <string.h>

typedef struct {
    bool is_wanted;
    IndexPath path;
    unsigned version; /* of the values that were last told of */
} PathColumn;

static PathColumn *column_of(Table *table, Field field)
{
    const guint place = field - FIELD_COUNT;
    if (place >= table->paths->len)
        g_array_set_size(table->paths, place + 1);
    PathColumn *column = &g_array_index(table->paths, PathColumn, place);
    if (!column->is_wanted)
        *column = (PathColumn){true, index_want_path(table->index, field_argument(field)), 0};
    return column;
}

static const char *read_text(void *table, Row row, Field field, GString *)
{
    return index_path_text(table_index(table), row, column_of(table, field)->path);
}

static FieldProgress advance(void *table, Field field, int)
{
    PathColumn *column = column_of(table, field);
    const PathProgress progress = index_path_progress(table_index(table), column->path);
    const bool changed = progress.version != column->version;
    column->version = progress.version;
    return (FieldProgress){.changed = changed, .pending = !progress.is_whole};
}

static bool check(void *table, Field field, GError **error)
{
    const Index *index = table_index(table);
    const PathProgress progress = index_path_progress(index, column_of(table, field)->path);
    if (!progress.is_whole || progress.occurs || index_progress(index).reviews == 0)
        return true;
    const char *path = field_argument(field);
    if (strpbrk(path, ".["))
        return fail(error, ERROR_USAGE, "no record has the path \"%s\"", path);
    g_autofree char *complaint = text_unknown("field", path, field_names());
    return fail(error, ERROR_USAGE, "%s", complaint);
}

void paths_supply_fields(Table *table)
{
    table->paths = g_array_new(FALSE, TRUE, sizeof(PathColumn));
    table_supply(
        table, FIELD_COUNT,
        &(FieldReader){.text = read_text, .advance = advance, .check = check, .data = table});
}
