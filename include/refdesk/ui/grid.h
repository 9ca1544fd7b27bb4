/* The screen as cells. Panes draw here, and only term/ talks to the terminal. */
#pragma once

#include "refdesk/base/glyph.h"
#include "refdesk/page/theme.h"
#include "refdesk/paper/picture/picture.h"

typedef struct {
    int x;
    int y;
    int width;
    int height;
} Rect;

/* The second column of a wide glyph has an empty glyph of width 0. */
typedef struct {
    Glyph glyph;
    Style style;
    guint8 ink; /* where `paper` is not 0, these numbers of the palette replace the style */
    guint8 paper;
    bool is_picture;
} Cell;

/* Some rows of a picture, and where they stand. */
typedef struct {
    Picture *picture;
    Rect area;
    int first_row;
} GridPicture;

typedef struct {
    int width;
    int height;
    Cell *cells;
    int cursor_x; /* of the text cursor; -1 hides it */
    int cursor_y;
    GArray *pictures; /* GridPicture, each held; or nullptr */
} Grid;

/* Makes the grid blank at this size. */
void grid_reset(Grid *grid, int width, int height);
void grid_clear(Grid *grid);
Cell *grid_cell(const Grid *grid, int x, int y);

/* Shows the picture from `first_row` on, as far as the area has room. Whatever is drawn over it
 * later hides the rows that it touches. */
void grid_add_picture(Grid *grid, Rect area, Picture *picture, int first_row);
/* What is left of those that are not made of characters: GridPicture, borrowed from the grid. */
[[nodiscard]] GArray *grid_pictures_in_sight(const Grid *grid);

/* Draws along one line, and nowhere outside the grid or past `end`. */
typedef struct {
    Grid *grid;
    int x;
    int y;
    int end;
} Pen;

Pen grid_pen(Grid *grid, Rect area, int line);

/* Both take one line of clean text. A negative length means up to the first NUL. */
void pen_write(Pen *pen, Style style, const char *text, gssize length);
void pen_printf(Pen *pen, Style style, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Ends in an ellipsis where the text would pass column `end`. */
void pen_fit(Pen *pen, Style style, const char *text, int end);
/* Repeats a one-column sign up to column `end`. */
void pen_fill(Pen *pen, Style style, const char *sign, int end);

bool rect_holds(Rect area, int x, int y);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grid, grid_clear)
