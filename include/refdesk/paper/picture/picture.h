/* A clipping drawn to fit a terminal's cells, and encoded so that any run of its rows can be shown
 * without further work. */
#pragma once

#include "refdesk/paper/picture/clipping.h"

/* Drawing is refused past any of these. */
constexpr int PICTURE_SECONDS = 4;
constexpr int PICTURE_RENDER_MEGABYTES = 1024;
constexpr int PICTURE_MEGAPIXELS = 16;
constexpr int PICTURE_PAGE_POINTS = 7200;

constexpr int PICTURE_ROWS = 100; /* a taller one is drawn smaller */
constexpr int SIXEL_BAND = 6;     /* pixels */

typedef enum {
    PROTOCOL_BLOCKS, /* characters, which are enough only for a figure's shape */
    PROTOCOL_COLOURED_BLOCKS,
    PROTOCOL_KITTY,
    PROTOCOL_SIXEL,
    PROTOCOL_ITERM2,
} PictureProtocol;

typedef struct {
    guint8 rgb[3];
    bool is_known;
} Colour;

/* What a terminal can show. All zero is one without pictures. It has no padding. */
typedef struct {
    PictureProtocol protocol;
    int cell_width; /* in pixels, as are the next two */
    int cell_height;
    int widest; /* or 0 for no limit */
    Colour ink;
    Colour paper;
} Graphics;

bool graphics_are_sharp(const Graphics *graphics);
/* Whether such a terminal shows the clipping in place of its text. */
bool graphics_can_show(const Graphics *graphics, const Clipping *clipping);

/* It has no padding. */
typedef struct {
    Clipping clipping;
    Graphics graphics;
    int columns; /* of the pane */
    int rows;
} PictureOrder;

/* About how many rows the picture will take. */
int picture_expected_rows(const PictureOrder *order);
/* The fewest columns in which its type can still be read. */
int picture_least_columns(const PictureOrder *order);
/* The row of a page's picture on which its first mark starts, or 0. */
int picture_row_of_mark(const PictureOrder *order);

/* Colours are numbers in the palette of 256, and 0 where the terminal's own are meant. */
typedef struct {
    gunichar character;
    guint8 ink;
    guint8 paper;
} MosaicCell;

/* Counted by reference, and never changed. */
typedef struct {
    Graphics graphics;
    guint32 serial; /* differs between all pictures of a process */
    int columns;
    int rows;
    size_t bytes; /* that it takes in memory */
    /* Strings. For kitty a PNG file in base 64; for iTerm2 one such for each row; for sixel the
     * palette, and then each band of six pixels. */
    GPtrArray *parts;
    MosaicCell *cells; /* instead, for block characters: row by row */
    char *failure;     /* instead of either */
} Picture;

/* Blocks, and may run on any thread. Only a stop makes it return nullptr. */
[[nodiscard]] Picture *picture_make(const char *path, const PictureOrder *order, const Stop *stop);
Picture *picture_ref(Picture *picture);
void picture_unref(Picture *picture);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Picture, picture_unref)
