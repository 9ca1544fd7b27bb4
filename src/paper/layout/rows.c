/* Lays a table or listing out in characters. The columns of a table are found from its cells,
 * those of full rows and the narrowest first: a cell that overlaps no column starts one, and one
 * that overlaps two spans them.
 */
#include "cells.h"
#include "draft.h"

#include <stdlib.h>

constexpr int WIDTH_LIMIT = 200;
constexpr int GUTTER = 2;

static int compare_bases(const void *a, const void *b)
{
    return ((const RowCell *)a)->line->base - ((const RowCell *)b)->line->base;
}

static int compare_lefts(const void *a, const void *b)
{
    return ((const RowCell *)a)->left - ((const RowCell *)b)->left;
}

static int compare_widths(const void *a, const void *b)
{
    const RowCell *first = a;
    const RowCell *second = b;
    if (first->is_sparse != second->is_sparse)
        return first->is_sparse - second->is_sparse;
    return (first->right - first->left) - (second->right - second->left);
}

static int compare_in_reading_order(const void *a, const void *b)
{
    const int rows = ((const RowCell *)a)->row - ((const RowCell *)b)->row;
    return rows ? rows : compare_lefts(a, b);
}

static void number_rows(GArray *cells)
{
    g_array_sort(cells, compare_bases);
    for (guint i = 1, first = 0; i < cells->len; i++) {
        const Line *line = cell_at(cells, i)->line;
        const bool is_below = line->base - cell_at(cells, first)->line->base > line->size * 2 / 5;
        cell_at(cells, i)->row = cell_at(cells, first)->row + is_below;
        first = is_below ? i : first;
    }
}

static void find_sparse_rows(const GArray *cells)
{
    const guint rows = (guint)cell_at(cells, cells->len - 1)->row + 1;
    g_autofree int *counts = g_new0(int, rows);
    for (guint i = 0; i < cells->len; i++)
        counts[cell_at(cells, i)->row]++;
    g_autofree int *sorted = g_memdup2(counts, rows * sizeof *counts);
    qsort(sorted, rows, sizeof *sorted, compare_lengths);
    for (guint i = 0; i < cells->len; i++)
        cell_at(cells, i)->is_sparse = counts[cell_at(cells, i)->row] < sorted[rows * 2 / 3];
}

static void grow_columns(GArray *cells, GArray *columns)
{
    find_sparse_rows(cells);
    g_array_sort(cells, compare_widths);
    for (guint i = 0; i < cells->len && columns->len <= COLUMN_LIMIT; i++) {
        RowCell *cell = cell_at(cells, i);
        if (!cell_find_columns(columns, cell)) {
            const TableColumn column = {.left = cell->left, .right = cell->right};
            g_array_insert_val(columns, cell->first, column);
        } else if (cell->first == cell->last) {
            TableColumn *column = column_at(columns, cell->first);
            column->left = MIN(column->left, cell->left);
            column->right = MAX(column->right, cell->right);
        }
    }
    g_array_sort(cells, compare_in_reading_order);
}

/* A centred dash and a digit at the right start two columns where the table has one. Those are
 * columns that some cell spans and that no row tells apart. Cells are in reading order. */
static void merge_columns(const GArray *cells, GArray *columns)
{
    bool is_spanned[COLUMN_LIMIT + 1] = {};
    bool is_parted[COLUMN_LIMIT + 1] = {};
    for (guint i = 0; i < cells->len; i++) {
        RowCell *cell = cell_at(cells, i);
        (void)cell_find_columns(columns, cell);
        for (guint column = cell->first; column < cell->last; column++)
            is_spanned[column] = true;
        if (i > 0 && cell[-1].row == cell->row && cell[-1].last + 1 == cell->first)
            is_parted[cell[-1].last] = true;
    }
    for (guint i = columns->len - 1; i-- > 0;) {
        if (is_spanned[i] && !is_parted[i]) {
            column_at(columns, i)->right = column_at(columns, i + 1)->right;
            g_array_remove_index(columns, i + 1);
        }
    }
}

static bool shares_column(const GArray *cells, guint position)
{
    const RowCell *cell = cell_at(cells, position);
    return position > 0 && cell[-1].row == cell->row && cell[-1].last >= cell->first;
}

/* Each column ends where the longest of the cells that end in it does. */
static void size_columns(const GArray *cells, const GArray *columns)
{
    for (guint position = 0; position < columns->len; position++) {
        TableColumn *column = column_at(columns, position);
        column->start = column->end = position ? column[-1].end + GUTTER : 0;
        for (guint i = 0; i < cells->len; i++) {
            RowCell *cell = cell_at(cells, i);
            if (cell->last != position)
                continue;
            cell->start = shares_column(cells, i) ? cell[-1].start + cell[-1].width + 1
                                                  : column_at(columns, cell->first)->start;
            /* A note or a title across the table must not push its last column away. */
            if (cell->first == position || position + 1 < columns->len)
                column->end = MAX(column->end, cell->start + cell->width);
            if (cell->first == position) {
                column->left_spread += cell->left - column->left;
                column->right_spread += column->right - cell->right;
                column->numbers += word_is_value(cell->line->text + cell->part.start,
                                                 cell->part.end - cell->part.start)
                                       ? 1
                                       : -1;
            }
        }
    }
}

static bool set_in_columns(const Layout *layout, GArray *cells)
{
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(TableColumn));
    grow_columns(cells, columns);
    if (columns->len > COLUMN_LIMIT)
        return false;
    for (guint before = 0; before != columns->len;) {
        before = columns->len;
        merge_columns(cells, columns);
    }
    cells_part_spanning(layout, cells, columns);
    for (guint i = 0; i < cells->len; i++)
        (void)cell_find_columns(columns, cell_at(cells, i));
    size_columns(cells, columns);
    for (guint i = 0; i < cells->len; i++) {
        RowCell *cell = cell_at(cells, i);
        const TableColumn *first = column_at(columns, cell->first);
        const TableColumn *last = column_at(columns, cell->last);
        const int spare = MAX(last->end - cell->start - cell->width, 0);
        if (shares_column(cells, i) || (i + 1 < cells->len && shares_column(cells, i + 1)))
            continue;
        if (first == last && (first->right_spread * 2 < first->left_spread ||
                              (first->numbers > 0 && cell->first > 0)))
            cell->start += spare;
        else if (first != last && cell->first > 0)
            cell->start += spare / 2;
    }
    return true;
}

static void set_as_printed(GArray *cells, int size)
{
    g_array_sort(cells, compare_lefts);
    const int margin = cell_at(cells, 0)->left;
    for (guint i = 0; i < cells->len; i++)
        cell_at(cells, i)->start =
            MIN(((cell_at(cells, i)->left - margin) * 5 + size) / (3 * size), WIDTH_LIMIT);
    g_array_sort(cells, compare_in_reading_order);
}

static void append_row(BlockDraft *draft, const Layout *layout, const RowCell *cell,
                       const RowCell *end, int gutter)
{
    Area area = {};
    const Line *numbered = cell->line;
    for (const RowCell *each = cell; each < end; each++) {
        area = area_join(area, line_area(each->line));
        numbered = numbered->number ? numbered : each->line;
    }
    draft_start_line(draft, layout, numbered, area);
    draft->area = area_join(draft->area, area);
    for (int column = 0; cell < end; cell++) {
        const int start = MAX(cell->start, column ? column + gutter : 0);
        g_string_append_printf(draft->text, "%*s", start - column, "");
        draft_append(draft, layout, cell->line, cell->part);
        column = start + cell->width;
    }
    g_string_append_c(draft->text, '\n');
}

void draft_append_rows(BlockDraft *draft, const Layout *layout, guint first, guint end,
                       bool is_table)
{
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(RowCell));
    for (guint i = first; i < end; i++)
        cells_add_line(layout, layout_line(layout, i), is_table, cells);
    if (cells->len == 0)
        return;
    number_rows(cells);
    is_table = is_table && set_in_columns(layout, cells);
    if (!is_table)
        set_as_printed(cells, MAX(layout_line(layout, first)->size, layout->body.size / 2 + 1));
    for (guint row = 0, next = 0; row < cells->len; row = next) {
        while (next < cells->len && cell_at(cells, next)->row == cell_at(cells, row)->row)
            next++;
        append_row(draft, layout, cell_at(cells, row), cell_at(cells, 0) + next,
                   is_table ? 1 : GUTTER);
    }
}
