#include "columns.h"

#include "refdesk/page/maths.h"
#include "snippet.h"
#include "ui/widget/title.h"

#include <string.h>

enum {
    GUTTER = 4,
    COLUMN_MOST = 20,
    LAST_COLUMN_LEAST = 18,
    SNIPPET_MICROSECONDS = 3000,
    SNIPPETS_KEPT = 1000,
};

typedef struct {
    Field field;
    int width; /* only grows, so that columns hold still while scrolling */
} Column;

struct Columns {
    GArray *each;
    size_t top;
    GHashTable *snippets; /* Row to Snippet */
    unsigned query_count; /* of the list, when they were made */
};

static bool parse_columns(const char *names, GArray *columns, GError **error)
{
    g_auto(GStrv) words = g_strsplit_set(names, ", ", -1);
    for (char **word = words; *word; word++) {
        Column column = {0};
        if (!**word)
            continue;
        if (!field_parse(*word, &column.field, error))
            return false;
        const FieldInfo *info = field_info(column.field);
        column.width = (int)strlen(info->heading);
        for (const char *const *label = info->scale; label && *label; label++)
            column.width = MAX(column.width, (int)strlen(*label));
        g_array_append_val(columns, column);
    }
    return columns->len > 0;
}

Columns *columns_new(const Settings *settings, GPtrArray *problems)
{
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(Column));
    g_autoptr(GError) error = nullptr;
    if (!parse_columns(settings->values[SETTING_COLUMNS], columns, &error)) {
        g_ptr_array_add(problems,
                        settings_problem(settings, settings->lines[SETTING_COLUMNS],
                                         error ? error->message : "the list needs a column"));
        parse_columns(setting_default(SETTING_COLUMNS), g_array_set_size(columns, 0), nullptr);
    }
    GHashTable *snippets = g_hash_table_new_full(nullptr, nullptr, nullptr, snippet_free);
    return g_memdup2(&(Columns){.each = columns, .snippets = snippets}, sizeof(Columns));
}

void columns_free(Columns *columns)
{
    g_array_unref(columns->each);
    g_hash_table_unref(columns->snippets);
    g_free(columns);
}

size_t columns_top(const Columns *columns)
{
    return columns->top;
}

typedef struct {
    Columns *columns;
    const ListScene *scene;
    GString *cell;
    guint leading; /* how many columns fit before the last */
    gint64 deadline;
    bool unfinished;
} Painter;

/* Each one costs a parse, so a frame makes only as many as it has time for. */
static const Snippet *snippet_for(Painter *painter, Row row, int columns)
{
    const Query *query = list_query(painter->scene->list);
    GHashTable *snippets = painter->columns->snippets;
    Snippet *snippet = g_hash_table_lookup(snippets, GUINT_TO_POINTER(row));
    const uint64_t stamp = desk_record_stamp(painter->scene->desk, row);
    if (!query_needs_words(query) ||
        (snippet && snippet->columns == columns && snippet->stamp == stamp))
        return snippet;
    if (g_get_monotonic_time() > painter->deadline) {
        painter->unfinished = true;
        return snippet;
    }
    if (g_hash_table_size(snippets) > SNIPPETS_KEPT)
        g_hash_table_remove_all(snippets);

    g_autoptr(Review) review = desk_review(painter->scene->desk, row, nullptr);
    snippet = snippet_new(query, review, columns, painter->scene->maths);
    snippet->stamp = stamp;
    g_hash_table_insert(snippets, GUINT_TO_POINTER(row), snippet);
    return snippet;
}

const char *columns_cell_text(Desk *desk, Row row, Field field, bool maths, GString *cell)
{
    desk_append_field(desk, row, field, g_string_truncate(cell, 0));
    if (cell->len == 0 && field == FIELD_TITLE)
        desk_append_field(desk, row, FIELD_SUMMARY, cell);
    if (cell->len == 0 && field == FIELD_ARXIV_ID) {
        desk_append_field(desk, row, FIELD_ID, cell);
        g_autofree char *id = g_strdup(cell->str);
        glyph_append(g_string_truncate(cell, 0), id, -1, 10);
    }
    if (maths && field_info(field)->type == TYPE_TEXT && strpbrk(cell->str, "$\\")) {
        g_autofree char *source = g_strdup(cell->str);
        maths_append_prose(g_string_truncate(cell, 0), source, strlen(source));
    }
    return cell->str;
}

static const char *cell_text(const Painter *painter, Row row, Field field)
{
    return columns_cell_text(painter->scene->desk, row, field, painter->scene->maths,
                             painter->cell);
}

static Column *column_at(const Painter *painter, guint index)
{
    return &g_array_index(painter->columns->each, Column, index);
}

static void fit_columns(Painter *painter, Rect rows)
{
    const List *list = painter->scene->list;
    int room = rows.width - GUTTER - LAST_COLUMN_LEAST;
    for (; painter->leading + 1 < painter->columns->each->len; painter->leading++) {
        Column *column = column_at(painter, painter->leading);
        for (size_t i = painter->columns->top;
             i < MIN(painter->columns->top + (size_t)rows.height, list_length(list)); i++) {
            const int width =
                glyph_width(cell_text(painter, list_row_at(list, i), column->field), -1);
            column->width = MAX(column->width, MIN(width, COLUMN_MOST));
        }
        room -= column->width + 1;
        /* The first two, which name and judge the paper, come before the last one's room. */
        if (room < (painter->leading < 2 ? -LAST_COLUMN_LEAST - 1 : 0))
            break;
    }
}

static void paint_cell(Pen *pen, const Column *column, Style style, const char *text, int gap)
{
    const int end = pen->x + column->width;
    if (field_info(column->field)->type == TYPE_NUMBER)
        pen->x += MAX(column->width - glyph_width(text, -1), 0);
    pen_fit(pen, style, text, end);
    pen->x = end + gap;
}

static int column_gap(const Painter *painter)
{
    return painter->scene->area.width >= 100 ? 2 : 1;
}

static void paint_heading(const Painter *painter, Grid *grid)
{
    const ListScene *scene = painter->scene;
    const List *list = scene->list;
    Pen pen = grid_pen(grid, scene->area, 0);
    g_autofree char *position = g_strdup_printf(" %zu/%zu ", (size_t)(list_position(list) + 1),
                                                selection_count(list_selection(list)));
    pen.x += GUTTER;
    for (guint i = 0; i < painter->leading; i++)
        paint_cell(&pen, column_at(painter, i), STYLE_LABEL,
                   field_info(column_at(painter, i)->field)->heading, column_gap(painter));
    const Field last = column_at(painter, painter->columns->each->len - 1)->field;
    const int position_x = pen.end - (int)strlen(position);
    if (pen.x + 8 <= position_x)
        pen_fit(&pen, STYLE_LABEL, field_info(last == FIELD_TITLE ? FIELD_SUMMARY : last)->heading,
                position_x);
    pen.x = MAX(position_x, scene->area.x);
    pen_write(&pen, scene->focused ? STYLE_FOCUS : STYLE_LABEL, position, -1);
}

static void paint_gutter(const ListScene *scene, Pen *pen, Row row, const PaperMarks *marks)
{
    static const char *const signs[] = {[DECISION_NONE] = " ",
                                        [DECISION_KEEP] = "✓",
                                        [DECISION_MAYBE] = "?",
                                        [DECISION_DROP] = "✗"};
    const bool only_read = marks->read && marks->decision == DECISION_NONE;
    pen_write(pen, STYLE_FOCUS, row == list_row(scene->list) ? "▸" : " ", -1);
    pen_write(pen, theme_style_of_label(decision_name(marks->decision)),
              only_read ? "·" : signs[marks->decision], -1);
    if (desk_is_changed(scene->desk, row))
        pen_write(pen, STYLE_FAIR, "↻ ", -1);
    else
        pen_write(pen, STYLE_BAD, desk_is_disputed(scene->desk, row) ? "! " : "  ", -1);
}

static void paint_snippet(Pen *pen, const Snippet *snippet)
{
    size_t at = 0;
    for (guint i = 0; i < snippet->hits->len; i++) {
        const TextRange hit = g_array_index(snippet->hits, TextRange, i);
        pen_write(pen, STYLE_PLAIN, snippet->text->str + at, (gssize)(hit.start - at));
        pen_write(pen, STYLE_HIT, snippet->text->str + hit.start, (gssize)(hit.end - hit.start));
        at = hit.end;
    }
    pen_fit(pen, STYLE_PLAIN, snippet->text->str + at, pen->end);
}

static void paint_last_column(Painter *painter, Pen *pen, Row row, bool has_note)
{
    const List *list = painter->scene->list;
    if (row == list_row(list) && list_position(list) < 0 && !list_is_confirming(list))
        pen_write(pen, STYLE_FAIR, "(not in the query) ", -1);
    pen_write(pen, STYLE_NOTE, has_note ? "✎ " : "", -1);
    if (*cell_text(painter, row, FIELD_TAG)) {
        pen_fit(pen, STYLE_NOTE,
                g_string_append_c(g_string_prepend_c(painter->cell, '['), ']')->str,
                pen->x + (pen->end - pen->x) / 2);
        pen_write(pen, STYLE_PLAIN, " ", -1);
    }
    const Snippet *snippet =
        pen->x < pen->end ? snippet_for(painter, row, pen->end - pen->x) : nullptr;
    if (snippet && snippet->text->len)
        paint_snippet(pen, snippet);
    else
        pen_fit(pen, STYLE_PLAIN,
                cell_text(painter, row, column_at(painter, painter->columns->each->len - 1)->field),
                pen->end);
}

static void paint_row(Painter *painter, Pen pen, Row row)
{
    const ListScene *scene = painter->scene;
    const int start = pen.x;
    const PaperMarks *marks = desk_paper_marks(scene->desk, row);
    const bool has_note = *marks->note;
    paint_gutter(scene, &pen, row, marks);
    for (guint i = 0; i < painter->leading; i++) {
        const Column *column = column_at(painter, i);
        const char *text = cell_text(painter, row, column->field);
        paint_cell(&pen, column, theme_style_of_label(text), text, column_gap(painter));
    }
    paint_last_column(painter, &pen, row, has_note);
    const bool focused = scene->focused;
    for (int x = start; row == list_row(scene->list) && x < pen.end; x++) {
        Cell *cell = grid_cell(pen.grid, x, pen.y);
        if (focused ? cell->style != STYLE_HIT : cell->style == STYLE_PLAIN)
            cell->style = focused ? STYLE_CURSOR : STYLE_STRONG;
    }
}

static void scroll_to_cursor(Columns *columns, const List *list, size_t height)
{
    const size_t cursor = list_cursor(list);
    const size_t ahead = MIN((height - 1) / 2, 2);
    columns->top = MIN(columns->top, cursor - MIN(cursor, ahead));
    columns->top = MAX(columns->top + height, cursor + ahead + 1) - height;
    columns->top = MIN(columns->top, MAX(list_length(list), height) - height);
}

bool columns_paint(Columns *columns, const ListScene *scene, Grid *grid)
{
    const Rect rows = rect_below_title(scene->area);
    if (rows.height == 0 || rows.width == 0)
        return false;
    const List *list = scene->list;
    if (columns->query_count != list_query_count(list))
        g_hash_table_remove_all(columns->snippets);
    columns->query_count = list_query_count(list);
    g_autoptr(GString) cell = g_string_new(nullptr);
    Painter painter = {.columns = columns,
                       .scene = scene,
                       .cell = cell,
                       .deadline = g_get_monotonic_time() + SNIPPET_MICROSECONDS};
    scroll_to_cursor(columns, list, (size_t)rows.height);
    fit_columns(&painter, rows);
    if (rows.y > scene->area.y)
        paint_heading(&painter, grid);
    for (int line = 0; line < rows.height && columns->top + (size_t)line < list_length(list);
         line++)
        paint_row(&painter, grid_pen(grid, rows, line),
                  list_row_at(list, columns->top + (size_t)line));
    if (list_length(list) == 0) {
        g_autofree char *advice = list_empty_advice(list, scene->keymap);
        Pen pen = grid_pen(grid, rows, 0);
        pen.x += GUTTER;
        pen_write(&pen, STYLE_FAIR, advice, (gssize)strcspn(advice, "\n"));
    }
    return painter.unfinished;
}
