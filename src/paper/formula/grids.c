/* Matrices, binomials and cases: rows that one bracket spans. */
#include "ink.h"

#include <math.h>

/* Columns stand at least this many sizes apart. */
constexpr double COLUMN_GAP = 0.7;

/* Where the bracket's partner stands, or else the first mark that it does not span. */
static guint find_partner(const GArray *inks, guint at, bool *is_closed)
{
    const Ink *open = ink_at(inks, at);
    guint end = at + 1;
    for (int depth = 0; end < inks->len; end++) {
        const Ink *ink = ink_at(inks, end);
        const double middle = (ink->top + ink->bottom) / 2;
        if (ink->left < ink_middle(open) || middle < open->top - 0.3 * open->size ||
            middle > open->bottom + 0.3 * open->size)
            break;
        if (fabs(ink->top - open->top) + fabs(ink->bottom - open->bottom) > 0.3 * open->size)
            continue;
        depth += (ink->kind == INK_OPEN) -
                 (ink->kind == INK_CLOSE || (ink->kind == INK_BAR && open->kind == INK_BAR));
        *is_closed = depth < 0;
        if (*is_closed)
            break;
    }
    return end;
}

/* The first gap that all rows share, to the right of `from`; INFINITY where there is none. */
static double column_end(const GArray *inks, guint first, guint end, double from, double em)
{
    for (double right = -INFINITY;;) {
        double next = INFINITY;
        double reach = right;
        for (guint i = first; i < end; i++) {
            const Ink *ink = ink_at(inks, i);
            if (ink->left >= from && ink->left < right + COLUMN_GAP * em)
                reach = MAX(reach, ink->right);
            else if (ink->left >= from)
                next = MIN(next, ink->left);
        }
        if (isinf(next) || (reach <= right && !isinf(right)))
            return next;
        right = isinf(right) ? next : reach;
    }
}

static const char *spell_grid(FormulaReader *reader, const GArray *inks, guint first, guint end,
                              const char *environment)
{
    g_autoptr(GArray) borders = g_array_new(FALSE, FALSE, sizeof(double));
    const double em = inks_span(inks, first, end).size;
    for (double x = -INFINITY; x < INFINITY;) {
        x = column_end(inks, first, end, x, em);
        g_array_append_val(borders, x);
    }
    g_autoptr(GString) tex = g_string_new(nullptr);
    for (guint row = first, next = 0; row < end; row = next) {
        next = row_end(reader, inks, row, end);
        for (guint column = 0; column < borders->len; column++) {
            const double *to = &g_array_index(borders, double, column);
            row_append(reader,
                       g_string_append(tex, column        ? "&"
                                            : row > first ? "\\\\ "
                                                          : ""),
                       inks, row, next, column ? to[-1] : -INFINITY, *to);
        }
    }
    return reader_keep(reader, "\\begin{%s}%s\\end{%s}", environment, tex->str, environment);
}

void stack_grid(FormulaReader *reader, GArray *inks, guint at)
{
    Ink grid = *ink_at(inks, at);
    if (!grid.is_centred || (grid.kind != INK_OPEN && grid.kind != INK_BAR))
        return;
    bool is_closed = false;
    const guint limit = find_partner(inks, at, &is_closed);
    guint end = at + 1;
    int rows = 0;
    for (guint row = end; end < limit && (rows == 0 || row_follows(inks, row, end, limit));
         rows++) {
        row = end;
        end = row_end(reader, inks, row, limit);
    }
    if (rows < 2 || (is_closed && end < limit))
        return;
    const bool is_cases = !is_closed && g_str_equal(grid.tex, "\\{");
    const char *cells = spell_grid(reader, inks, at + 1, end, is_cases ? "cases" : "matrix");
    grid.tex = is_cases ? cells
                        : reader_keep(reader, "\\left%s%s\\right%s", grid.tex, cells,
                                      is_closed ? ink_at(inks, end)->tex : ".");
    grid.kind = INK_OPERAND;
    grid.size = inks_span(inks, at + 1, end).size;
    inks_replace(inks, at, end + is_closed, grid);
}
