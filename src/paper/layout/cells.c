#include "cells.h"

constexpr size_t SPAN_BYTES = 400; /* a longer one is no row of cells */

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
    const FontSpan *span = layout_span(layout, line->first_span);
    const FontSpan *last = span + line->spans - 1;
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

void cells_add_line(const Layout *layout, const Line *line, bool is_table, GArray *cells)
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

bool cell_find_columns(const GArray *columns, RowCell *cell)
{
    for (cell->first = 0;
         cell->first < columns->len && column_at(columns, cell->first)->right <= cell->left;)
        cell->first++;
    for (cell->last = cell->first;
         cell->last + 1 < columns->len && column_at(columns, cell->last + 1)->left < cell->right;)
        cell->last++;
    return cell->first < columns->len && column_at(columns, cell->first)->left < cell->right;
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

void cells_part_spanning(const Layout *layout, GArray *cells, const GArray *columns)
{
    g_autoptr(GArray) parted = g_array_new(FALSE, FALSE, sizeof(RowCell));
    for (guint i = 0; i < cells->len; i++)
        (void)cell_find_columns(columns, cell_at(cells, i));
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
