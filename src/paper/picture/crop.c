#include "refdesk/paper/picture/crop.h"

#include "refdesk/base/error.h"
#include "refdesk/paper/picture/bitmap.h"

#include <math.h>

bool crop_exists(const Paper *paper, guint block)
{
    const ClippingKind kind = clipping_of_block(paper, block).kind;
    return kind != CLIPPING_NONE && kind != CLIPPING_PAGE;
}

static GBytes *png_of(const Paper *paper, Clipping clipping, int dpi, const Stop *stop,
                      GError **error)
{
    constexpr double margin_points = 4;
    if (clipping.kind == CLIPPING_NONE) {
        fail(error, ERROR_FAILED, "%s",
             paper->sheets->len ? "that place has no extent on a page"
                                : "only a PDF has printed pages to cut from");
        return nullptr;
    }
    /* A poster is drawn coarser. */
    const double area = (double)clipping.box.width * clipping.box.height;
    const double scale = MIN(dpi / 72.0, sqrt(PICTURE_MEGAPIXELS * 0.99e6 / area));
    g_autoptr(Bitmap) drawn = bitmap_render(paper->path, clipping.box, scale, stop, error);
    if (!drawn)
        return nullptr;
    if (clipping.kind == CLIPPING_PAGE)
        return bitmap_png(drawn, 0, drawn->height, false);
    g_autoptr(Bitmap) upright = bitmap_turn(drawn, clipping.turn);
    const PixelBox ink = bitmap_ink(upright);
    const int margins = 2 * (int)(margin_points * scale);
    g_autoptr(Bitmap) cut = bitmap_mount(upright, ink, ink.width + margins, ink.height + margins);
    return bitmap_png(cut, 0, cut->height, false);
}

GBytes *crop_png(const Paper *paper, guint block, int dpi, const Stop *stop, GError **error)
{
    const PaperFloat *whole = paper_float_at(paper, block);
    const Clipping clipping = clipping_of_box(paper, CLIPPING_FIGURE, paper_whole_box(paper, block),
                                              whole ? whole->turn : 0);
    return png_of(paper, clipping, dpi, stop, error);
}

GBytes *crop_page_png(const Paper *paper, int page, int dpi, const Stop *stop, GError **error)
{
    return png_of(paper, clipping_of_page(paper, page, nullptr), dpi, stop, error);
}
