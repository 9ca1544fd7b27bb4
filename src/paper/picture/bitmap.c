#include "refdesk/paper/picture/bitmap.h"

#include <math.h>
#include <png.h>
#include <string.h>

static constexpr guint8 WHITE = 255;
/* The paper of a compressed photograph is not quite white. */
static constexpr guint8 LIGHTEST_INK = 247;

Bitmap *bitmap_new(int width, int height)
{
    const size_t size = (size_t)width * (size_t)height * PIXEL_BYTES;
    Bitmap *bitmap = g_malloc(sizeof *bitmap + size);
    *bitmap = (Bitmap){width, height};
    memset(bitmap->pixels, WHITE, size);
    return bitmap;
}

size_t bitmap_row_bytes(const Bitmap *bitmap)
{
    return (size_t)bitmap->width * PIXEL_BYTES;
}

static size_t offset_of(const Bitmap *bitmap, int x, int y)
{
    return (size_t)y * bitmap_row_bytes(bitmap) + (size_t)x * PIXEL_BYTES;
}

const guint8 *bitmap_row(const Bitmap *bitmap, int y)
{
    return bitmap->pixels + offset_of(bitmap, 0, y);
}

static bool is_ink(const Bitmap *bitmap, int x, int y)
{
    const guint8 *pixel = bitmap->pixels + offset_of(bitmap, x, y);
    return pixel[0] <= LIGHTEST_INK || pixel[1] <= LIGHTEST_INK || pixel[2] <= LIGHTEST_INK;
}

PixelBox bitmap_box_of(PaperBox box, double scale)
{
    const int x = (int)floor(box.x * scale);
    const int y = (int)floor(box.y * scale);
    return (PixelBox){x, y, (int)ceil((box.x + box.width) * scale) - x,
                      (int)ceil((box.y + box.height) * scale) - y};
}

PixelBox bitmap_ink(const Bitmap *bitmap)
{
    int left = bitmap->width;
    int right = 0;
    int top = bitmap->height;
    int bottom = 0;
    for (int y = 0; y < bitmap->height; y++) {
        int first = 0;
        while (first < bitmap->width && !is_ink(bitmap, first, y))
            first++;
        if (first == bitmap->width)
            continue;
        int end = bitmap->width;
        while (end > right && !is_ink(bitmap, end - 1, y))
            end--;
        left = MIN(left, first);
        right = end;
        top = MIN(top, y);
        bottom = y + 1;
    }
    return bottom ? (PixelBox){left, top, right - left, bottom - top}
                  : (PixelBox){0, 0, bitmap->width, bitmap->height};
}

static bool row_has_ink(const Bitmap *bitmap, int y)
{
    int x = 0;
    while (x < bitmap->width && !is_ink(bitmap, x, y))
        x++;
    return x < bitmap->width;
}

void bitmap_wipe_slivers(Bitmap *bitmap, int rows)
{
    const int most = MIN(rows, bitmap->height / 4);
    for (int is_foot = 0; is_foot <= 1; is_foot++) {
        int count = 0;
        while (count <= most && row_has_ink(bitmap, is_foot ? bitmap->height - 1 - count : count))
            count++;
        if (count <= most)
            memset(bitmap->pixels + offset_of(bitmap, 0, is_foot ? bitmap->height - count : 0),
                   WHITE, (size_t)count * bitmap_row_bytes(bitmap));
    }
}

static void copy_part(const Bitmap *from, PixelBox part, Bitmap *to, int x, int y)
{
    for (int row = 0; row < part.height; row++)
        memcpy(to->pixels + offset_of(to, x, y + row),
               from->pixels + offset_of(from, part.x, part.y + row),
               (size_t)part.width * PIXEL_BYTES);
}

Bitmap *bitmap_mount(const Bitmap *bitmap, PixelBox part, int width, int height)
{
    Bitmap *mounted = bitmap_new(width, height);
    part.width = MIN(part.width, width);
    part.height = MIN(part.height, height);
    copy_part(bitmap, part, mounted, (width - part.width) / 2, (height - part.height) / 2);
    return mounted;
}

Bitmap *bitmap_turn(const Bitmap *bitmap, int degrees)
{
    const int width = bitmap->width;
    const int height = bitmap->height;
    const bool swaps = degrees % 180 != 0;
    Bitmap *turned = bitmap_new(swaps ? height : width, swaps ? width : height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const int across = degrees >= 180 ? width - 1 - x : x;
            const int down = degrees == 90 || degrees == 180 ? height - 1 - y : y;
            memcpy(turned->pixels + offset_of(turned, swaps ? down : across, swaps ? across : down),
                   bitmap->pixels + offset_of(bitmap, x, y), PIXEL_BYTES);
        }
    }
    return turned;
}

Bitmap *bitmap_close_gaps(const Bitmap *bitmap, int widest)
{
    g_autoptr(Bitmap) closed = bitmap_new(bitmap->width, bitmap->height);
    int kept = 0;
    for (int x = 0, gap = 0; x < bitmap->width; x++) {
        int y = 0;
        while (y < bitmap->height && !is_ink(bitmap, x, y))
            y++;
        gap = y < bitmap->height ? 0 : gap + 1;
        if (gap <= widest)
            copy_part(bitmap, (PixelBox){x, 0, 1, bitmap->height}, closed, kept++, 0);
    }
    return bitmap_mount(closed, (PixelBox){0, 0, kept, closed->height}, kept, closed->height);
}

static int lightness(const guint8 *pixel)
{
    return (2 * pixel[0] + 5 * pixel[1] + pixel[2]) / 8;
}

static void coarsen_tile(Bitmap *bitmap, PixelBox tile)
{
    const int count = tile.width * tile.height;
    const guint8 *darkest = bitmap->pixels + offset_of(bitmap, tile.x, tile.y);
    int sums[PIXEL_BYTES] = {};
    for (int i = 0; i < count; i++) {
        const guint8 *pixel =
            bitmap->pixels + offset_of(bitmap, tile.x + i % tile.width, tile.y + i / tile.width);
        darkest = lightness(pixel) < lightness(darkest) ? pixel : darkest;
        for (int k = 0; k < PIXEL_BYTES; k++)
            sums[k] += pixel[k];
    }
    guint8 colour[PIXEL_BYTES];
    for (int k = 0; k < PIXEL_BYTES; k++)
        colour[k] = (guint8)((sums[k] / count + darkest[k]) / 2);
    for (int i = 0; i < count; i++)
        memcpy(bitmap->pixels + offset_of(bitmap, tile.x + i % tile.width, tile.y + i / tile.width),
               colour, PIXEL_BYTES);
}

void bitmap_coarsen(Bitmap *bitmap, int tile_width, int tile_height)
{
    for (int y = 0; y + tile_height <= bitmap->height; y += tile_height) {
        for (int x = 0; x + tile_width <= bitmap->width; x += tile_width)
            coarsen_tile(bitmap, (PixelBox){x, y, tile_width, tile_height});
    }
}

void bitmap_mark(Bitmap *bitmap, PixelBox box, bool framed)
{
    static const guint8 marker[PIXEL_BYTES] = {255, 232, 110};
    static const guint8 frame[PIXEL_BYTES] = {240, 130, 0};
    const int rim = framed ? 3 : 1;
    for (int y = MAX(box.y - rim, 0); y < MIN(box.y + box.height + rim, bitmap->height); y++) {
        for (int x = MAX(box.x - rim, 0); x < MIN(box.x + box.width + rim, bitmap->width); x++) {
            if (framed && x >= box.x && x < box.x + box.width && y >= box.y &&
                y < box.y + box.height)
                continue;
            guint8 *pixel = bitmap->pixels + offset_of(bitmap, x, y);
            for (int i = 0; i < PIXEL_BYTES; i++)
                pixel[i] = MIN(pixel[i], (framed ? frame : marker)[i]);
        }
    }
}

/* Type and rules are thin, so a pixel of theirs is seldom like those a few steps away. */
bool bitmap_is_shaded(const Bitmap *bitmap)
{
    constexpr int step = 4;
    int samples = 0;
    int shaded = 0;
    for (int y = 0; y + step < bitmap->height; y += step) {
        for (int x = 0; x + step < bitmap->width; x += step, samples++)
            shaded += is_ink(bitmap, x, y) && is_ink(bitmap, x + step, y) &&
                      is_ink(bitmap, x, y + step) && is_ink(bitmap, x + step, y + step) &&
                      is_ink(bitmap, x + step / 2, y + step / 2);
    }
    return shaded > samples / 20;
}

void bitmap_recolour(Bitmap *bitmap, Colour ink, Colour paper)
{
    /* Hairlines fade on a dark ground unless their edges are lifted. */
    const double power = lightness(ink.rgb) > lightness(paper.rgb) ? 0.7 : 1;
    guint8 greys[WHITE + 1][PIXEL_BYTES];
    for (int light = 0; light <= WHITE; light++) {
        const double share = pow(1 - (double)light / WHITE, power);
        for (int i = 0; i < PIXEL_BYTES; i++)
            greys[light][i] = (guint8)lround(paper.rgb[i] + (ink.rgb[i] - paper.rgb[i]) * share);
    }
    const guint8 *end = bitmap_row(bitmap, bitmap->height);
    for (guint8 *pixel = bitmap->pixels; pixel < end; pixel += PIXEL_BYTES) {
        const int light = lightness(pixel);
        for (int i = 0; i < PIXEL_BYTES; i++)
            pixel[i] = (guint8)CLAMP(greys[light][i] + pixel[i] - light, 0, WHITE);
    }
}

GBytes *bitmap_png(const Bitmap *bitmap, int first, int count, bool quickly)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)bitmap->width,
                       .height = (png_uint_32)count,
                       .format = PNG_FORMAT_RGB,
                       .flags = quickly ? PNG_IMAGE_FLAG_FAST : 0};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *file = g_malloc(size);
    if (!png_image_write_to_memory(&image, file, &size, 0, bitmap_row(bitmap, first), 0, nullptr))
        size = 0;
    return g_bytes_new_take(g_realloc(file, size), size);
}
