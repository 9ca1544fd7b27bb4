#include "refdesk/ui/grid.h"

#include <string.h>

static const Glyph blank = {.bytes = " ", .width = 1};

void grid_reset(Grid *grid, int width, int height)
{
    const size_t count = (size_t)width * (size_t)height;
    g_clear_pointer(&grid->pictures, g_array_unref);
    *grid = (Grid){width, height, g_renew(Cell, grid->cells, count), -1, -1, nullptr};
    for (size_t i = 0; i < count; i++)
        grid->cells[i] = (Cell){.glyph = blank};
}

void grid_clear(Grid *grid)
{
    g_clear_pointer(&grid->cells, g_free);
    g_clear_pointer(&grid->pictures, g_array_unref);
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
    *cell = (Cell){.glyph = glyph, .style = style};
}

/* Outside UTF-8, a block is a sign of about its weight. */
static Glyph glyph_of_block(gunichar block)
{
    Glyph glyph = blank;
    if (glyph_locale_is_utf8())
        g_unichar_to_utf8(block, glyph.bytes);
    else if (block != ' ')
        glyph.bytes[0] = block == U'█' ? '#' : ':';
    return glyph;
}

static void release_picture(void *part)
{
    picture_unref(((GridPicture *)part)->picture);
}

void grid_add_picture(Grid *grid, Rect area, Picture *picture, int first_row)
{
    area.height = MIN(MIN(area.height, picture->rows - first_row), grid->height - area.y);
    if (area.x < 0 || area.y < 0 || area.height <= 0 ||
        picture->columns > MIN(area.width, grid->width - area.x))
        return;
    area.width = picture->columns;
    for (int row = 0; row < area.height; row++) {
        Pen pen = grid_pen(grid, area, row);
        for (int column = 0; column < area.width; column++) {
            const MosaicCell tile = picture->cells
                                        ? picture->cells[(first_row + row) * area.width + column]
                                        : (MosaicCell){.character = ' '};
            Cell *cell = grid_cell(grid, pen.x, pen.y);
            put_cell(&pen, glyph_of_block(tile.character), STYLE_PLAIN);
            cell->ink = tile.ink;
            cell->paper = tile.paper;
            cell->is_picture = !picture->cells;
        }
    }
    if (picture->cells)
        return;
    if (!grid->pictures) {
        grid->pictures = g_array_new(FALSE, FALSE, sizeof(GridPicture));
        g_array_set_clear_func(grid->pictures, release_picture);
    }
    const GridPicture part = {picture_ref(picture), area, first_row};
    g_array_append_val(grid->pictures, part);
}

static bool row_is_whole(const Grid *grid, Rect area, int row)
{
    int x = 0;
    while (row < area.height && x < area.width &&
           grid_cell(grid, area.x + x, area.y + row)->is_picture)
        x++;
    return x == area.width;
}

GArray *grid_pictures_in_sight(const Grid *grid)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(GridPicture));
    for (guint i = 0; grid->pictures && i < grid->pictures->len; i++) {
        const GridPicture *whole = &g_array_index(grid->pictures, GridPicture, i);
        for (int first = 0, end = 0; first < whole->area.height; first = ++end) {
            while (row_is_whole(grid, whole->area, end))
                end++;
            const GridPicture part = {
                whole->picture,
                {whole->area.x, whole->area.y + first, whole->area.width, end - first},
                whole->first_row + first};
            if (end > first)
                g_array_append_val(parts, part);
        }
    }
    return parts;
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
