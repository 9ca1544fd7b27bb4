#include "columns.h"

#include "cell.h"
#include "column_choice.h"
#include "refdesk/desk/relevance.h"
#include "snippet.h"
#include "ui/widget/title.h"

#include <string.h>

constexpr int GUTTER = 4;
constexpr int COLUMN_MOST = 16;
constexpr int SNIPPET_MICROSECONDS = 3000;
constexpr guint SNIPPETS_KEPT = 1000;
constexpr size_t LIFTING_WORDS = 4;

typedef struct {
    Field field;
    int width; /* 0 for one that has no room */
} Column;

struct Columns {
    GArray *named;  /* Field */
    GArray *widths; /* int by field; each only grows, so that columns hold still while scrolling */
    size_t top;
    GHashTable *snippets; /* Row to Snippet */
    unsigned query_count; /* of the list, when they were made */
};

Columns *columns_new(const Settings *settings, GPtrArray *problems)
{
    const Columns columns = {.named = column_choice_read(settings, problems),
                             .widths = g_array_new(FALSE, TRUE, sizeof(int)),
                             .snippets =
                                 g_hash_table_new_full(nullptr, nullptr, nullptr, snippet_free)};
    return g_memdup2(&columns, sizeof columns);
}

void columns_free(Columns *columns)
{
    g_array_unref(columns->named);
    g_array_unref(columns->widths);
    g_hash_table_unref(columns->snippets);
    g_free(columns);
}

const GArray *columns_named(const Columns *columns)
{
    return columns->named;
}

size_t columns_top(const Columns *columns)
{
    return columns->top;
}

typedef struct {
    Columns *columns;
    const ListScene *scene;
    GString *cell;
    GArray *leading; /* Column: all but the last */
    Field last;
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

static const char *text_of(const Painter *painter, Row row, Field field)
{
    return cell_text(painter->scene->desk, row, field, painter->scene->maths, painter->cell);
}

static int column_gap(const Painter *painter)
{
    return painter->scene->area.width >= 100 ? 2 : 1;
}

static int measure(const Painter *painter, Field field, size_t height)
{
    const List *list = painter->scene->list;
    GArray *widths = painter->columns->widths;
    int *width = &g_array_index(g_array_set_size(widths, MAX(widths->len, field + 1U)), int, field);
    *width = MAX(*width, glyph_width(cell_heading(painter->scene->desk, field), -1));
    const size_t top = painter->columns->top;
    for (size_t i = top; i < MIN(top + height, list_length(list)); i++)
        *width = MAX(*width, glyph_width(text_of(painter, list_row_at(list, i), field), -1));
    return *width = MIN(*width, COLUMN_MOST);
}

/* The last column keeps half of the width; or a quarter, where the user has named them all. */
static void fit_columns(Painter *painter, Rect rows)
{
    const ListScene *scene = painter->scene;
    const GArray *named = painter->columns->named;
    g_autoptr(GArray) wishes =
        column_choice_wishes(named, scene->desk, list_selection(scene->list));
    painter->last = g_array_index(wishes, ColumnWish, wishes->len - 1).field;
    g_array_set_size(painter->leading, wishes->len - 1);
    int room = (named->len ? rows.width * 3 / 4 : rows.width / 2) - GUTTER;
    for (int rank = 1, left = (int)painter->leading->len; left > 0; rank++) {
        for (guint i = 0; i < painter->leading->len; i++) {
            const ColumnWish *wish = &g_array_index(wishes, ColumnWish, i);
            if (wish->rank != rank)
                continue;
            left--;
            const int width = measure(painter, wish->field, (size_t)rows.height);
            if (width + column_gap(painter) > room)
                continue;
            room -= width + column_gap(painter);
            g_array_index(painter->leading, Column, i) = (Column){wish->field, width};
        }
    }
}

/* The headings, where `row` is ROW_NONE. */
static void paint_leading(const Painter *painter, Pen *pen, Row row)
{
    Desk *desk = painter->scene->desk;
    for (guint i = 0; i < painter->leading->len; i++) {
        const Column *column = &g_array_index(painter->leading, Column, i);
        if (!column->width)
            continue;
        const char *text = row == ROW_NONE ? cell_heading(desk, column->field)
                                           : text_of(painter, row, column->field);
        const int end = pen->x + column->width;
        if (field_info(column->field)->type == TYPE_NUMBER)
            pen->x += MAX(column->width - glyph_width(text, -1), 0);
        pen_fit(pen, row == ROW_NONE ? STYLE_LABEL : cell_style(desk, row, column->field), text,
                end);
        pen->x = end + column_gap(painter);
    }
}

static void paint_lifting_words(const ListScene *scene, Pen *pen, int end)
{
    if (!list_is_by_relevance(scene->list))
        return;
    g_auto(GStrv) words = desk_lifting_words(scene->desk, list_row(scene->list), LIFTING_WORDS);
    for (char **word = words; *word && pen->x + glyph_width(*word, -1) + 4 <= end; word++)
        pen_printf(pen, STYLE_NOTE, word == words ? "  ↑ %s" : ", %s", *word);
}

static void paint_heading(const Painter *painter, Grid *grid)
{
    const ListScene *scene = painter->scene;
    const List *list = scene->list;
    Pen pen = grid_pen(grid, scene->area, 0);
    g_autofree char *position = g_strdup_printf(" %zu/%zu ", (size_t)(list_position(list) + 1),
                                                selection_count(list_selection(list)));
    pen.x += GUTTER;
    paint_leading(painter, &pen, ROW_NONE);
    const bool lacks_titles =
        painter->last == FIELD_TITLE && !desk_has_field(scene->desk, FIELD_TITLE);
    const int position_x = pen.end - (int)strlen(position);
    if (pen.x + 8 <= position_x)
        pen_fit(&pen, STYLE_LABEL,
                cell_heading(scene->desk, lacks_titles ? FIELD_SUMMARY : painter->last),
                position_x);
    paint_lifting_words(scene, &pen, position_x);
    pen.x = MAX(position_x, scene->area.x);
    pen_write(&pen, scene->focused ? STYLE_FOCUS : STYLE_LABEL, position, -1);
}

static void paint_gutter(const ListScene *scene, Pen *pen, Row row, const PaperMarks *marks)
{
    pen_write(pen, STYLE_FOCUS, row == list_row(scene->list) ? "▸" : " ", -1);
    if (marks->decision != DECISION_NONE)
        pen_write(pen, theme_style_of_label(decision_name(marks->decision)),
                  cell_decision_sign(marks->decision), -1);
    else
        pen_write(pen, STYLE_PLAIN, marks->read ? "·" : " ", -1);
    if (desk_is_changed(scene->desk, row))
        pen_write(pen, STYLE_FAIR, "↻ ", -1);
    else
        pen_write(pen, STYLE_BAD, desk_is_disputed(scene->desk, row) ? "≠ " : "  ", -1);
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
    if (*text_of(painter, row, FIELD_TAG)) {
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
        pen_fit(pen, STYLE_PLAIN, text_of(painter, row, painter->last), pen->end);
}

static void paint_row(Painter *painter, Pen pen, Row row)
{
    const ListScene *scene = painter->scene;
    const int start = pen.x;
    const PaperMarks *marks = desk_paper_marks(scene->desk, row);
    const bool has_note = *marks->note;
    paint_gutter(scene, &pen, row, marks);
    paint_leading(painter, &pen, row);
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
    g_autoptr(GArray) leading = g_array_new(FALSE, TRUE, sizeof(Column));
    Painter painter = {.leading = leading,
                       .columns = columns,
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
