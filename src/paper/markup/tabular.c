#include "tabular.h"

#include "refdesk/maths/maths.h"

#include <string.h>

constexpr int COLUMN_WIDTH_LIMIT = 120;
constexpr int GUTTER = 2;

typedef struct {
    char *text;
    TextRange bold;
    guint row;
    int column;
    int end; /* one past its last column */
    int width;
} TableCell;

static void clear_cell(void *data)
{
    const TableCell *cell = data;
    g_free(cell->text);
}

GArray *tabular_new(void)
{
    GArray *cells = g_array_new(FALSE, FALSE, sizeof(TableCell));
    g_array_set_clear_func(cells, clear_cell);
    return cells;
}

static char *render(const char *text)
{
    GString *seen = g_string_new(nullptr);
    maths_append_prose(seen, text, strlen(text));
    return g_string_free(seen, FALSE);
}

static bool is_bold_formula(const char *text)
{
    static const char *const commands[] = {"$\\mathbf{", "$\\textbf{", "$\\bm{", "$\\boldsymbol{"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_has_prefix(text, commands[i]) && !g_ascii_isalpha(text[strlen(commands[i])]))
            return true;
    }
    return false;
}

void tabular_add(GArray *cells, guint row, int column, int span, const char *text, const char *bold)
{
    column = MIN(column, TABULAR_COLUMN_LIMIT - 1);
    TableCell cell = {render(text), {}, row, column, MIN(column + span, TABULAR_COLUMN_LIMIT), 0};
    for (const char *at = cell.text; *at; at = text_next(at)) {
        const gunichar character = g_utf8_get_char(at);
        cell.width += g_unichar_iszerowidth(character) ? 0 : 1 + g_unichar_iswide(character);
    }
    g_autofree char *strong = render(is_bold_formula(text) ? text : bold);
    const char *start = strstr(cell.text, strong);
    cell.bold.start = start ? (size_t)(start - cell.text) : 0;
    cell.bold.end = cell.bold.start + strlen(start ? strong : cell.text);
    g_array_append_val(cells, cell);
}

/* Each column starts after the widest cell that ends before it. */
static void find_starts(const GArray *cells, int starts[static TABULAR_COLUMN_LIMIT + 1])
{
    for (int column = 1; column <= TABULAR_COLUMN_LIMIT; column++) {
        starts[column] = starts[column - 1];
        for (guint i = 0; i < cells->len; i++) {
            const TableCell *cell = &g_array_index(cells, TableCell, i);
            if (cell->end == column && cell->width > 0)
                starts[column] = MAX(starts[column], starts[cell->column] + GUTTER +
                                                         MIN(cell->width, COLUMN_WIDTH_LIMIT));
        }
    }
}

void tabular_append(const GArray *cells, GString *out, GArray *bold)
{
    int starts[TABULAR_COLUMN_LIMIT + 1] = {};
    find_starts(cells, starts);
    guint row = 0;
    int used = 0;
    for (guint i = 0; i < cells->len; i++) {
        const TableCell *cell = &g_array_index(cells, TableCell, i);
        if (!*cell->text)
            continue;
        if (cell->row != row && used > 0) {
            g_string_append_c(out, '\n');
            used = 0;
        }
        row = cell->row;
        const int start = MAX(starts[cell->column], used > 0 ? used + GUTTER : 0);
        g_string_append_printf(out, "%*s", start - used, "");
        const TextRange strong = {out->len + cell->bold.start, out->len + cell->bold.end};
        if (strong.end > strong.start)
            g_array_append_val(bold, strong);
        g_string_append(out, cell->text);
        used = start + cell->width;
    }
}
