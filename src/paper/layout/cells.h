/* The cells of a table, and the columns that they stand in. */
#pragma once

#include "layout.h"

constexpr guint COLUMN_LIMIT = 64;

typedef struct {
    const Line *line;
    TextRange part;
    int left;
    int right;
    int row;
    bool is_sparse; /* its row has fewer cells than most, as a head over several columns has */
    int width;      /* in characters, as is `start` */
    int start;
    guint first; /* the columns that it is in */
    guint last;
} RowCell;

typedef struct {
    int left;
    int right;
    int start; /* in characters */
    int end;
    int left_spread; /* how far its cells are from lining up at each edge */
    int right_spread;
    int numbers; /* how many more of its cells are numbers than are not */
} TableColumn;

/* Appends the cells of a line. Unless it is a table's, only wide gaps part them. */
void cells_add_line(const Layout *layout, const Line *line, bool is_table, GArray *cells);
/* Sets the columns that the cell overlaps. False where it lies before `first` and overlaps none. */
bool cell_find_columns(const GArray *columns, RowCell *cell);
/* Poppler runs cells together that stand close, so those that span columns are cut again. */
void cells_part_spanning(const Layout *layout, GArray *cells, const GArray *columns);

static inline RowCell *cell_at(const GArray *cells, guint position)
{
    return &g_array_index(cells, RowCell, position);
}

static inline TableColumn *column_at(const GArray *columns, guint position)
{
    return &g_array_index(columns, TableColumn, position);
}
