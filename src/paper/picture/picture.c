#include "refdesk/paper/picture/picture.h"

#include "encode.h"

#include <math.h>

/* At this many points to a row, a paper's type is as large as the terminal's. */
static constexpr double POINTS_PER_ROW = 12;
/* Shares of that size. A figure's labels are smaller than the text. */
static constexpr double FIGURE_LARGEST = 1.25;
static constexpr double SMALLEST_READABLE = 0.72;
/* Pixels on each side. Sixels leave out up to a band at the foot. */
static constexpr int MARGIN = SIXEL_BAND - 1;
static constexpr int PREVIEW_COLUMNS = 72;
static constexpr int PREVIEW_ROWS = 20;

bool graphics_are_sharp(const Graphics *graphics)
{
    return graphics->protocol >= PROTOCOL_KITTY;
}

bool graphics_can_show(const Graphics *graphics, const Clipping *clipping)
{
    return graphics_are_sharp(graphics) ? clipping->kind != CLIPPING_NONE
                                        : clipping->kind == CLIPPING_FIGURE;
}

static Graphics graphics_of(const PictureOrder *order)
{
    return graphics_are_sharp(&order->graphics)
               ? order->graphics
               : (Graphics){order->graphics.protocol, .cell_width = 8, .cell_height = 16};
}

/* In points, once it is upright. */
typedef struct {
    double width;
    double height;
} PictureExtent;

static PictureExtent extent_of(const Clipping *clipping)
{
    const PaperBox *box = &clipping->box;
    return clipping->turn % 180 ? (PictureExtent){box->height, box->width}
                                : (PictureExtent){box->width, box->height};
}

static int columns_for(const PictureOrder *order)
{
    const Graphics graphics = graphics_of(order);
    const int most = !graphics_are_sharp(&graphics) ? PREVIEW_COLUMNS
                     : graphics.widest              ? graphics.widest / graphics.cell_width
                                                    : order->columns;
    return MAX(MIN(order->columns, most), 1);
}

/* The pixels to the point at which its type is as large as the terminal's. */
static double natural_scale(const PictureOrder *order)
{
    const float size = order->clipping.type_size;
    return graphics_of(order).cell_height / POINTS_PER_ROW *
           (size > 0 ? CLIPPING_TEXT_POINTS / size : 1);
}

/* Pixels to the point. Everything fits the width, and a figure the height while it can be read. */
static double scale_for(const PictureOrder *order, PictureExtent extent)
{
    const Graphics graphics = graphics_of(order);
    const double natural = natural_scale(order);
    const bool is_sharp = graphics_are_sharp(&graphics);
    /* Rounding outwards can add a pixel on each side. */
    const double across = columns_for(order) * graphics.cell_width - 2 * MARGIN - 2;
    const int rows = is_sharp ? order->rows - 3 : CLAMP(order->rows - 3, 4, PREVIEW_ROWS);
    const double down = (rows * graphics.cell_height - 2 * MARGIN - 2) / extent.height;
    double scale = order->clipping.kind == CLIPPING_PAGE ? natural * FIGURE_LARGEST : natural;
    if (order->clipping.kind == CLIPPING_FIGURE)
        scale = CLAMP(down, is_sharp ? natural * SMALLEST_READABLE : 0, natural * FIGURE_LARGEST);
    scale = MIN(scale, (PICTURE_ROWS - 2) * graphics.cell_height / extent.height);
    return MIN(scale, MAX(across, 1) / extent.width);
}

static int cells_for(double pixels, int cell)
{
    return (int)ceil((pixels + 2 * MARGIN) / cell);
}

int picture_expected_rows(const PictureOrder *order)
{
    const PictureExtent extent = extent_of(&order->clipping);
    return cells_for(extent.height * scale_for(order, extent), graphics_of(order).cell_height);
}

int picture_least_columns(const PictureOrder *order)
{
    const Graphics *graphics = &order->graphics;
    if (!graphics_are_sharp(graphics))
        return 0;
    const double scale = natural_scale(order) * SMALLEST_READABLE;
    return cells_for(extent_of(&order->clipping).width * scale, graphics->cell_width);
}

int picture_row_of_mark(const PictureOrder *order)
{
    const Clipping *clipping = &order->clipping;
    const double down = clipping->marks[0].page ? clipping->marks[0].y - clipping->box.y : 0;
    return (int)(MAX(down, 0) * scale_for(order, extent_of(clipping)) /
                 graphics_of(order).cell_height);
}

static void mark_spots(Bitmap *bitmap, const Clipping *clipping, double scale)
{
    /* Yellow over a whole float would change its colours. */
    constexpr float tallest_marked = 30;
    const PixelBox origin = bitmap_box_of(clipping->box, scale);
    const bool framed = !clipping->marks[1].page && clipping->marks[0].height > tallest_marked;
    for (int i = 0; i < CLIPPING_MARKS && clipping->marks[i].page; i++) {
        PixelBox mark = bitmap_box_of(clipping->marks[i], scale);
        mark.x -= origin.x;
        mark.y -= origin.y;
        bitmap_mark(bitmap, mark, framed);
    }
}

/* Upright, and without the white around it or between an equation and its number. */
static Bitmap *draw_at(const char *path, const Clipping *clipping, double scale, const Stop *stop,
                       GError **error)
{
    constexpr double widest_gap_points = 24;
    constexpr double sliver_points = 2.5;
    g_autoptr(Bitmap) drawn = bitmap_render(path, clipping->box, scale, stop, error);
    if (drawn && clipping->kind == CLIPPING_PAGE)
        mark_spots(drawn, clipping, scale);
    if (!drawn || clipping->kind == CLIPPING_PAGE)
        return g_steal_pointer(&drawn);
    g_autoptr(Bitmap) shaped = clipping->kind == CLIPPING_EQUATION
                                   ? bitmap_close_gaps(drawn, (int)(widest_gap_points * scale))
                               : clipping->turn ? bitmap_turn(drawn, clipping->turn)
                                                : g_steal_pointer(&drawn);
    /* A caption's letters can be taller than their font says. On an equation it may be an accent.
     */
    if (clipping->kind == CLIPPING_FIGURE)
        bitmap_wipe_slivers(shaped, (int)ceil(sliver_points * scale));
    const PixelBox ink = bitmap_ink(shaped);
    return bitmap_mount(shaped, ink, ink.width, ink.height);
}

/* How much of a box is white shows only once it is drawn. Where the ink could then be much
 * larger, it is drawn again. */
static Bitmap *draw(const char *path, const PictureOrder *order, const Stop *stop, GError **error)
{
    constexpr double worth_a_second_try = 1.15;
    const double scale = scale_for(order, extent_of(&order->clipping));
    g_autoptr(Bitmap) first = draw_at(path, &order->clipping, scale, stop, error);
    if (!first)
        return nullptr;
    const double better =
        scale_for(order, (PictureExtent){(first->width + 2) / scale, (first->height + 2) / scale});
    Bitmap *second = better > scale * worth_a_second_try
                         ? draw_at(path, &order->clipping, better, stop, nullptr)
                         : nullptr;
    return second ? second : g_steal_pointer(&first);
}

/* A figure keeps its white paper, since its caption may speak of black lines or darker areas. */
static bool takes_the_terminals_colours(const PictureOrder *order, const Bitmap *bitmap)
{
    const ClippingKind kind = order->clipping.kind;
    return order->graphics.ink.is_known && order->graphics.paper.is_known &&
           (kind == CLIPPING_EQUATION || (kind == CLIPPING_TABLE && !bitmap_is_shaded(bitmap)));
}

Picture *picture_make(const char *path, const PictureOrder *order, const Stop *stop)
{
    static atomic_uint serials;
    g_autoptr(GError) error = nullptr;
    g_autoptr(Bitmap) drawn = draw(path, order, stop, &error);
    if (stop_is_raised(stop))
        return nullptr;
    const Graphics graphics = graphics_of(order);
    Picture *picture = g_atomic_rc_box_new(Picture);
    *picture = (Picture){.graphics = graphics, .serial = ++serials, .bytes = sizeof(Picture)};
    if (!drawn) {
        picture->failure = text_line(error->message, -1);
        return picture;
    }
    picture->columns = MIN(cells_for(drawn->width, graphics.cell_width), columns_for(order));
    picture->rows = MIN(cells_for(drawn->height, graphics.cell_height), PICTURE_ROWS);
    g_autoptr(Bitmap) mounted =
        bitmap_mount(drawn, (PixelBox){0, 0, drawn->width, drawn->height},
                     picture->columns * graphics.cell_width, picture->rows * graphics.cell_height);
    if (takes_the_terminals_colours(order, drawn))
        bitmap_recolour(mounted, graphics.ink, graphics.paper);
    if (!graphics_are_sharp(&graphics))
        bitmap_coarsen(mounted, graphics.cell_width / 2, graphics.cell_height / 2);
    picture_encode(picture, mounted);
    return picture;
}

Picture *picture_ref(Picture *picture)
{
    return g_atomic_rc_box_acquire(picture);
}

static void clear_picture(void *data)
{
    Picture *picture = data;
    g_clear_pointer(&picture->parts, g_ptr_array_unref);
    g_free(picture->cells);
    g_free(picture->failure);
}

void picture_unref(Picture *picture)
{
    g_atomic_rc_box_release_full(picture, clear_picture);
}
