/* Pixels of a printed page: ink on white, three bytes each. */
#pragma once

#include "refdesk/paper/picture/picture.h"

typedef struct {
    int x;
    int y;
    int width;
    int height;
} PixelBox;

typedef struct {
    int width;
    int height;
    guint8 pixels[];
} Bitmap;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bitmap, g_free)

constexpr int PIXEL_BYTES = 3;

/* All white. Each function that returns a bitmap returns a new one, for g_free. */
Bitmap *bitmap_new(int width, int height);
size_t bitmap_row_bytes(const Bitmap *bitmap);
const guint8 *bitmap_row(const Bitmap *bitmap, int y);

/* The box at the pixels' scale, which are `scale` to the point, rounded outwards. */
PixelBox bitmap_box_of(PaperBox box, double scale);

/* A box of the page, drawn by a child process. Blocks. */
[[nodiscard]] Bitmap *bitmap_render(const char *path, PaperBox box, double scale, const Stop *stop,
                                    GError **error);

/* The least box that holds all the ink; the whole where there is none. */
PixelBox bitmap_ink(const Bitmap *bitmap);
/* Wipes ink that reaches in from the top or the foot for no more than `rows`, and then ends. */
void bitmap_wipe_slivers(Bitmap *bitmap, int rows);
/* The part, in the middle of a white bitmap of the given size. */
Bitmap *bitmap_mount(const Bitmap *bitmap, PixelBox part, int width, int height);
/* Clockwise, by a multiple of 90. */
Bitmap *bitmap_turn(const Bitmap *bitmap, int degrees);
/* Narrows each run of white columns to at most `widest`. */
Bitmap *bitmap_close_gaps(const Bitmap *bitmap, int widest);

/* Gives each tile one colour, in which a thin line counts for half of the tile. */
void bitmap_coarsen(Bitmap *bitmap, int tile_width, int tile_height);

/* As with a yellow marker, or for a large box a frame. */
void bitmap_mark(Bitmap *bitmap, PixelBox box, bool framed);
/* Whether much of it is neither paper nor line, so that its shades may carry meaning. */
bool bitmap_is_shaded(const Bitmap *bitmap);
/* Makes black `ink` and white `paper`. Colours keep their hue. */
void bitmap_recolour(Bitmap *bitmap, Colour ink, Colour paper);

/* `count` rows from row `first`, as a PNG file. */
GBytes *bitmap_png(const Bitmap *bitmap, int first, int count, bool quickly);
