#include "title.h"

#include <string.h>

static void draw_rule(Pen *pen, int end, bool focused)
{
    const char *heavy = glyph_locale_is_utf8() ? "━" : "=";
    pen_fill(pen, focused ? STYLE_FOCUS : STYLE_RULE, focused ? heavy : "─", end);
}

Pen title_start(Grid *grid, Rect pane, bool focused)
{
    Pen pen = grid_pen(grid, pane, 0);
    draw_rule(&pen, pen.x + 1, focused);
    pen_write(&pen, STYLE_PLAIN, " ", -1);
    return pen;
}

void title_finish(Pen *pen, const char *position, bool focused)
{
    const int start = pen->end - (int)strlen(position) - 3;
    draw_rule(pen, start, focused);
    if (pen->x <= start)
        pen_printf(pen, STYLE_LABEL, " %s ", position);
    draw_rule(pen, pen->end, focused);
}

void title_paint(Grid *grid, Rect pane, const char *name, const char *position, bool focused)
{
    if (pane.height < 2)
        return;
    Pen pen = title_start(grid, pane, focused);
    pen_fit(&pen, STYLE_STRONG, name, pen.end - (int)strlen(position) - 4);
    pen_write(&pen, STYLE_PLAIN, " ", -1);
    title_finish(&pen, position, focused);
}

Rect rect_cut_top(Rect *area, int lines)
{
    const Rect piece = {area->x, area->y, area->width, CLAMP(lines, 0, area->height)};
    area->y += piece.height;
    area->height -= piece.height;
    return piece;
}

Rect rect_cut_left(Rect *area, int columns)
{
    const Rect piece = {area->x, area->y, CLAMP(columns, 0, area->width), area->height};
    area->x += piece.width;
    area->width -= piece.width;
    return piece;
}

Rect rect_below_title(Rect pane)
{
    rect_cut_top(&pane, pane.height > 1);
    return pane;
}
