/* Lays a table or listing out in characters. The columns of a table are found from its cells,
 * those of full rows and the narrowest first: a cell that overlaps no column starts one, and one
 * that overlaps two spans them.
 */
#include "draft.h"

#include <stdlib.h>

constexpr int WIDTH_LIMIT = 200;
constexpr guint COLUMN_LIMIT = 64;
constexpr int GUTTER = 2;
constexpr size_t SPAN_BYTES = 400; /* a longer one is no row of cells */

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

/* About how wide the text is, in tenths of its size. */
static gint64 natural_width(const char *text, size_t length)
{
    gint64 width = 0;
    for (size_t i = 0; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80)
            width += strchr(".,:;()[]-ijlft", text[i])              ? 3
                     : (text[i] & 0x80) || g_ascii_isupper(text[i]) ? 7
                                                                    : 5;
    }
    return width;
}

/* About where a byte of the line is printed, as the start of what follows or the end of what
 * precedes. Poppler gives only the ends of a span. */
static int position_of(const Layout *layout, const Line *line, size_t offset, bool as_end)
{
    const Span *span = layout_span(layout, line->first_span);
    const Span *last = span + line->spans - 1;
    while (span < last && span[1].offset + as_end <= offset && (as_end || span->offset < offset))
        span++;
    const size_t length = strnlen(span->text, SPAN_BYTES);
    const size_t done = MIN(offset - MIN(offset, span->offset), length);
    return span->left + (int)((span->right - span->left) * natural_width(span->text, done) /
                              MAX(natural_width(span->text, length), 1));
}

static void add_cell(const Layout *layout, const Line *line, TextRange part, GArray *cells)
{
    g_autofree char *clean = text_clean(line->text + part.start, (gssize)(part.end - part.start));
    RowCell cell = {.line = line,
                    .part = part,
                    .left = position_of(layout, line, part.start, false),
                    .right = position_of(layout, line, part.end, true)};
    cell.right = MAX(cell.right, cell.left + 1);
    for (const char *at = clean; *at; at = text_next(at)) {
        const gunichar character = g_utf8_get_char(at);
        cell.width += character < 0x300                  ? 1
                      : g_unichar_iszerowidth(character) ? 0
                                                         : 1 + g_unichar_iswide(character);
    }
    if (cell.width > 0)
        g_array_append_val(cells, cell);
}

/* True where a cell of results could start: "-2.90", ".5", "✓", "–". */
static bool starts_value(const char *text)
{
    static const char *const marks[] = {"✓", "✗", "–", "—", "-"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        if (g_str_has_prefix(text, marks[i]) && strchr(" \t", text[strlen(marks[i])]))
            return true;
    }
    text += g_str_has_prefix(text, "−") ? strlen("−") : strspn(text, "+-");
    return g_ascii_isdigit(text[*text == '.']);
}

/* In a tight table the gap between two cells is no wider than a space may be in prose. */
static bool parts_cells(const Layout *layout, const Line *line, size_t word, size_t space)
{
    const char *next = line->text + space + 1;
    const size_t next_length = strcspn(next, " \t");
    const bool is_thousands = next_length == 3 && !memchr(line->text + word, '.', space - word) &&
                              strspn(next, G_CSET_DIGITS) == 3;
    const char *last = line->text + word;
    const bool ends_value =
        word_is_value(last, space - word) ||
        (space > word && g_ascii_isdigit(next[-2]) && g_strstr_len(last, next - last, "±"));
    if (ends_value && starts_value(next) &&
        strcspn(next, G_CSET_a_2_z G_CSET_A_2_Z) >= next_length && !is_thousands)
        return true;
    return position_of(layout, line, space + 1, false) - position_of(layout, line, space, true) >
           line->size * 7 / 10;
}

static void add_cells(const Layout *layout, const Line *line, bool is_table, GArray *cells)
{
    size_t start = 0;
    for (size_t word = 0;;) {
        const size_t end = word + strcspn(line->text + word, " \t");
        if (line->text[end] != ' ' || (is_table && parts_cells(layout, line, word, end))) {
            add_cell(layout, line, (TextRange){start, end}, cells);
            start = end + 1;
        }
        if (!line->text[end])
            return;
        word = end + 1;
    }
}

static RowCell *cell_at(const GArray *cells, guint position)
{
    return &g_array_index(cells, RowCell, position);
}

static TableColumn *column_at(const GArray *columns, guint position)
{
    return &g_array_index(columns, TableColumn, position);
}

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

/* Sets the columns that the cell overlaps. False where it lies before `first` and overlaps none. */
static bool find_overlap(const GArray *columns, RowCell *cell)
{
    for (cell->first = 0;
         cell->first < columns->len && column_at(columns, cell->first)->right <= cell->left;)
        cell->first++;
    for (cell->last = cell->first;
         cell->last + 1 < columns->len && column_at(columns, cell->last + 1)->left < cell->right;)
        cell->last++;
    return cell->first < columns->len && column_at(columns, cell->first)->left < cell->right;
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
        if (!find_overlap(columns, cell)) {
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
        (void)find_overlap(columns, cell);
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

static bool is_value_cell(const RowCell *cell)
{
    return starts_value(cell->line->text + cell->part.start);
}

/* True where the cell has a word for each of its columns. In a row of values it must fill them,
 * and in a row of heads it must not stand over other heads. */
static bool has_word_each(const GArray *cells, guint position, const GArray *columns)
{
    const RowCell *cell = cell_at(cells, position);
    guint words = 1;
    for (size_t at = cell->part.start; at < cell->part.end; at++)
        words += cell->line->text[at] == ' ';
    if (words == 1 || words != cell->last - cell->first + 1)
        return false;
    for (guint i = position + 1; i < MIN(cells->len, position + 3 * COLUMN_LIMIT); i++) {
        const RowCell *other = cell_at(cells, i);
        if (other->row == cell->row && is_value_cell(other))
            return cell->left < column_at(columns, cell->first)->left + cell->line->size &&
                   cell->right > column_at(columns, cell->last)->right - cell->line->size;
        if (other->row <= cell->row + 2 && other->first > 0 && other->right > cell->left &&
            other->left < cell->right && !is_value_cell(other))
            return false;
    }
    return true;
}

/* The space at which the cell passes into the column: the next, or else the nearest to its edge
 * that has a value after it. 0 where there is none. */
static size_t find_cut(const Layout *layout, const RowCell *cell, size_t from,
                       const TableColumn *column, bool at_each_word)
{
    size_t best = 0;
    int least = at_each_word ? G_MAXINT : cell->line->size;
    for (size_t at = from + 1; at < cell->part.end && !(best && at_each_word); at++) {
        if (cell->line->text[at] != ' ' ||
            !(at_each_word || starts_value(cell->line->text + at + 1)))
            continue;
        const int space = position_of(layout, cell->line, at + 1, false);
        const int miss =
            MAX(MAX(column[-1].right - space, space - (column->left + column->right) / 2), 0);
        if (miss < least) {
            best = at;
            least = miss;
        }
    }
    return best;
}

static void add_part(const Layout *layout, const RowCell *whole, TextRange part, Area room,
                     GArray *cells)
{
    const guint added = cells->len;
    add_cell(layout, whole->line, part, cells);
    if (cells->len == added)
        return;
    RowCell *cell = cell_at(cells, added);
    cell->row = whole->row;
    cell->left = room.left;
    cell->right = room.right;
}

/* Poppler runs cells together that stand close, so those that span columns are cut again. */
static void part_spanning(const Layout *layout, GArray *cells, const GArray *columns)
{
    g_autoptr(GArray) parted = g_array_new(FALSE, FALSE, sizeof(RowCell));
    for (guint i = 0; i < cells->len; i++)
        (void)find_overlap(columns, cell_at(cells, i));
    for (guint i = 0; i < cells->len; i++) {
        const RowCell *cell = cell_at(cells, i);
        const bool is_alone = (i == 0 || cell[-1].row != cell->row) &&
                              (i + 1 == cells->len || cell[1].row != cell->row);
        const bool ends_in_value = strchr(G_CSET_DIGITS "%", cell->line->text[cell->part.end - 1]);
        const bool at_each_word = (!is_alone || cell->row == 0) && has_word_each(cells, i, columns);
        const TableColumn *first = column_at(columns, cell->first);
        size_t from = cell->part.start;
        for (guint next = cell->first + 1;
             next <= cell->last && (!is_alone || at_each_word || ends_in_value); next++) {
            const TableColumn *column = column_at(columns, next);
            const size_t cut = find_cut(layout, cell, from, column, at_each_word);
            if (!cut)
                continue;
            add_part(layout, cell, (TextRange){from, cut},
                     (Area){.left = first->left, .right = column[-1].right}, parted);
            from = cut + 1;
            first = column;
        }
        if (from == cell->part.start)
            g_array_append_vals(parted, cell, 1);
        else
            add_part(layout, cell, (TextRange){from, cell->part.end},
                     (Area){.left = first->left, .right = column_at(columns, cell->last)->right},
                     parted);
    }
    g_array_set_size(cells, 0);
    g_array_append_vals(cells, parted->data, parted->len);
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
    part_spanning(layout, cells, columns);
    for (guint i = 0; i < cells->len; i++)
        (void)find_overlap(columns, cell_at(cells, i));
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
        add_cells(layout, layout_line(layout, i), is_table, cells);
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
