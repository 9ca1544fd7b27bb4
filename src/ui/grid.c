#include "refdesk/ui/grid.h"

#include <string.h>

static const Glyph blank = {.bytes = " ", .width = 1};

void grid_reset(Grid *grid, int width, int height)
{
    const size_t count = (size_t)width * (size_t)height;
    *grid = (Grid){width, height, g_renew(Cell, grid->cells, count), -1, -1};
    for (size_t i = 0; i < count; i++)
        grid->cells[i] = (Cell){blank, STYLE_PLAIN};
}

void grid_clear(Grid *grid)
{
    g_clear_pointer(&grid->cells, g_free);
}

Cell *grid_cell(const Grid *grid, int x, int y)
{
    return &grid->cells[y * grid->width + x];
}

Pen grid_pen(Grid *grid, Rect area, int line)
{
    const int y = area.y + line;
    const bool inside = line >= 0 && line < area.height && y >= 0 && y < grid->height;
    return (Pen){grid, area.x, y, inside ? MIN(area.x + area.width, grid->width) : 0};
}

/* Drawing over half of a wide glyph removes the other half. */
static void put_cell(Pen *pen, Glyph glyph, Style style)
{
    Cell *cell = grid_cell(pen->grid, pen->x++, pen->y);
    if (cell->glyph.width == 0)
        cell[-1].glyph = blank;
    if (cell->glyph.width == 2)
        cell[1].glyph = blank;
    *cell = (Cell){glyph, style};
}

void pen_write(Pen *pen, Style style, const char *text, gssize length)
{
    const char *end = text + (length < 0 ? strlen(text) : (size_t)length);
    while (text < end && pen->x >= 0 && pen->x < pen->end) {
        Glyph glyph;
        text = glyph_next(text, end, &glyph);
        if ((guchar)glyph.bytes[0] < 0x80 && glyph.width > 1) {
            /* An ASCII spelling such as "tau" takes a cell for each letter. */
            pen_write(pen, style, glyph.bytes, -1);
        } else if (pen->x + glyph.width > pen->end) {
            put_cell(pen, blank, style);
        } else if (glyph.width == 2) {
            put_cell(pen, blank, style);
            put_cell(pen, blank, style);
            grid_cell(pen->grid, pen->x - 2, pen->y)->glyph = glyph;
            grid_cell(pen->grid, pen->x - 1, pen->y)->glyph = (Glyph){0};
        } else {
            put_cell(pen, glyph, style);
        }
    }
}

void pen_printf(Pen *pen, Style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    pen_write(pen, style, text, -1);
}

void pen_fit(Pen *pen, Style style, const char *text, int end)
{
    g_autoptr(GString) fitted = g_string_new(nullptr);
    glyph_append(fitted, text, -1, MIN(end, pen->end) - pen->x);
    pen_write(pen, style, fitted->str, -1);
}

void pen_fill(Pen *pen, Style style, const char *sign, int end)
{
    Glyph glyph;
    glyph_next(sign, sign + strlen(sign), &glyph);
    while (pen->x >= 0 && pen->x < MIN(end, pen->end))
        put_cell(pen, glyph, style);
}

bool rect_holds(Rect area, int x, int y)
{
    return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}
