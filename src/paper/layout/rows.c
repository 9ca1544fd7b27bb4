/* Lays a table or listing out in characters, each cell near the column where it was printed. */
#include "layout.h"

enum { COLUMN_LIMIT = 200, GUTTER = 2 };

typedef struct {
    int row;
    int base;
    int left;
    int column; /* in characters */
    int width;
    const char *text;
    size_t length;
} Cell;

static void add_cells(const Layout *layout, const Line *line, GArray *cells)
{
    const Span *span = layout_span(layout, line->first_span);
    const Span *last = span + line->spans - 1;
    for (const char *at = line->text; *at; at += *at == '\t') {
        while (span < last && span->offset < (size_t)(at - line->text))
            span++;
        const size_t length = strcspn(at, "\t");
        const Cell cell = {.base = line->base,
                           .left = at == line->text ? line->left : span->left,
                           .width = (int)g_utf8_strlen(at, (gssize)length),
                           .text = at,
                           .length = length};
        g_array_append_val(cells, cell);
        at += length;
    }
}

static int compare_bases(const void *a, const void *b)
{
    return ((const Cell *)a)->base - ((const Cell *)b)->base;
}

static int compare_lefts(const void *a, const void *b)
{
    return ((const Cell *)a)->left - ((const Cell *)b)->left;
}

static int compare_rows(const void *a, const void *b)
{
    return ((const Cell *)a)->row - ((const Cell *)b)->row;
}

/* Cells that start within a character or two of each other share a column, which is pushed
 * right until it clears what stands before it in each of their rows. */
static void assign_columns(GArray *cells, int rows, int size)
{
    g_array_sort(cells, compare_lefts);
    Cell *all = (Cell *)(void *)cells->data;
    g_autofree int *used = g_new0(int, (guint)rows);
    int column = 0;
    for (guint first = 0, end = 0; first < cells->len; first = end) {
        column = MAX(column, (all[first].left - all[0].left) * 5 / (3 * size));
        for (; end < cells->len && all[end].left - all[first].left < size * 3 / 4 + 1; end++)
            column = MAX(column, used[all[end].row]);
        column = MIN(column, COLUMN_LIMIT);
        for (guint i = first; i < end; i++) {
            all[i].column = MAX(column, used[all[i].row]);
            used[all[i].row] = all[i].column + all[i].width + GUTTER;
        }
    }
    g_array_sort(cells, compare_rows);
}

void layout_append_rows(const Layout *layout, guint first, guint end, GString *out)
{
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(Cell));
    const int size = MAX(layout_line(layout, first)->size, layout->body.size / 2 + 1);
    for (guint i = first; i < end; i++)
        add_cells(layout, layout_line(layout, i), cells);
    g_array_sort(cells, compare_bases);
    Cell *all = (Cell *)(void *)cells->data;
    int rows = 1;
    for (guint i = 0, row_start = 0; i < cells->len; i++) {
        if (all[i].base - all[row_start].base > size * 2 / 5) {
            rows++;
            row_start = i;
        }
        all[i].row = rows - 1;
    }
    assign_columns(cells, rows, size);
    int column = 0;
    for (guint i = 0; i < cells->len; i++) {
        if (i > 0 && all[i].row != all[i - 1].row) {
            g_string_append_c(out, '\n');
            column = 0;
        }
        for (; column < all[i].column; column++)
            g_string_append_c(out, ' ');
        g_string_append_len(out, all[i].text, (gssize)all[i].length);
        column += all[i].width;
    }
}
