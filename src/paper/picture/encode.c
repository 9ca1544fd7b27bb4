/* libchafa writes sixels and chooses block characters. For kitty and iTerm2 it would send raw
 * pixels, twenty times the size of the PNG that both also take. */
#include "encode.h"

#include <chafa.h>
#include <string.h>

static ChafaCanvasConfig *new_config(void)
{
    static gsize once;
    if (g_once_init_enter(&once)) {
        /* Its own threads would take signals. */
        chafa_set_n_threads(1);
        g_once_init_leave(&once, 1);
    }
    ChafaCanvasConfig *config = chafa_canvas_config_new();
    chafa_canvas_config_set_preprocessing_enabled(config, FALSE);
    return config;
}

/* Takes the configuration. */
static ChafaCanvas *draw(ChafaCanvasConfig *config, const Bitmap *bitmap, int height)
{
    ChafaCanvas *canvas = chafa_canvas_new(config);
    chafa_canvas_config_unref(config);
    /* It shears a picture whose rows do not start on multiples of four bytes. */
    const size_t stride = (bitmap_row_bytes(bitmap) + 3) & ~(size_t)3;
    g_autofree guint8 *rows = g_malloc0(stride * (size_t)height);
    for (int y = 0; y < height; y++)
        memcpy(rows + stride * (size_t)y, bitmap_row(bitmap, y), bitmap_row_bytes(bitmap));
    chafa_canvas_draw_all_pixels(canvas, CHAFA_PIXEL_RGB8, rows, bitmap->width, height,
                                 (int)stride);
    return canvas;
}

static void add_part(Picture *picture, char *part)
{
    picture->bytes += strlen(part) + 1;
    g_ptr_array_add(picture->parts, part);
}

static void add_png(Picture *picture, const Bitmap *bitmap, int first, int count)
{
    g_autoptr(GBytes) png = bitmap_png(bitmap, first, count, true);
    add_part(picture, g_base64_encode(g_bytes_get_data(png, nullptr), g_bytes_get_size(png)));
}

/* Past the definitions of colours, each of which is "#number;2;red;green;blue". */
static const char *skip_palette(const char *at)
{
    while (*at == '#' && at[1 + strspn(at + 1, "0123456789")] == ';')
        at += 1 + strspn(at + 1, "0123456789;");
    return at;
}

static void add_sixels(Picture *picture, const Bitmap *bitmap)
{
    /* One cell of a whole number of bands, so that nothing is scaled. */
    const int height = bitmap->height - bitmap->height % SIXEL_BAND;
    ChafaCanvasConfig *config = new_config();
    chafa_canvas_config_set_pixel_mode(config, CHAFA_PIXEL_MODE_SIXELS);
    chafa_canvas_config_set_geometry(config, 1, 1);
    chafa_canvas_config_set_cell_geometry(config, bitmap->width, height);
    ChafaCanvas *canvas = draw(config, bitmap, height);
    g_autoptr(GString) all = chafa_canvas_print(canvas, nullptr);
    chafa_canvas_unref(canvas);
    const char *palette = all->str + strcspn(all->str, "#");
    const char *at = skip_palette(palette);
    add_part(picture, g_strndup(palette, (size_t)(at - palette)));
    while (*at && *at != '\033') {
        const size_t length = strcspn(at, "-\033");
        add_part(picture, g_strndup(at, length));
        at += length + (at[length] == '-');
    }
}

static void add_blocks(Picture *picture, const Bitmap *bitmap)
{
    const bool coloured = picture->graphics.protocol == PROTOCOL_COLOURED_BLOCKS;
    ChafaCanvasConfig *config = new_config();
    ChafaSymbolMap *symbols = chafa_symbol_map_new();
    chafa_symbol_map_add_by_tags(symbols, CHAFA_SYMBOL_TAG_SPACE);
    for (gunichar half = U'▀'; half <= U'▐'; half += 4)
        chafa_symbol_map_add_by_range(symbols, half, half);
    chafa_symbol_map_add_by_range(symbols, U'▖', U'▟');
    chafa_canvas_config_set_symbol_map(config, symbols);
    chafa_symbol_map_unref(symbols);
    chafa_canvas_config_set_geometry(config, picture->columns, picture->rows);
    chafa_canvas_config_set_canvas_mode(config, coloured ? CHAFA_CANVAS_MODE_INDEXED_240
                                                         : CHAFA_CANVAS_MODE_FGBG);
    /* What is darker than the mean of these two is ink. */
    chafa_canvas_config_set_fg_color(config, 0x808080);
    chafa_canvas_config_set_bg_color(config, 0xFFFFFF);
    ChafaCanvas *canvas = draw(config, bitmap, bitmap->height);
    const int count = picture->columns * picture->rows;
    picture->cells = g_new(MosaicCell, (size_t)count);
    picture->bytes += (size_t)count * sizeof(MosaicCell);
    for (int i = 0; i < count; i++) {
        const int x = i % picture->columns;
        const int y = i / picture->columns;
        int ink = 0;
        int paper = 0;
        if (coloured)
            chafa_canvas_get_raw_colors_at(canvas, x, y, &ink, &paper);
        picture->cells[i] = (MosaicCell){chafa_canvas_get_char_at(canvas, x, y),
                                         (guint8)MAX(ink, 0), (guint8)MAX(paper, 0)};
    }
    chafa_canvas_unref(canvas);
}

void picture_encode(Picture *picture, const Bitmap *bitmap)
{
    const Graphics *graphics = &picture->graphics;
    picture->parts = g_ptr_array_new_with_free_func(g_free);
    if (graphics->protocol == PROTOCOL_KITTY) {
        add_png(picture, bitmap, 0, bitmap->height);
    } else if (graphics->protocol == PROTOCOL_ITERM2) {
        for (int row = 0; row < picture->rows; row++)
            add_png(picture, bitmap, row * graphics->cell_height, graphics->cell_height);
    } else if (graphics->protocol == PROTOCOL_SIXEL) {
        add_sixels(picture, bitmap);
    } else {
        add_blocks(picture, bitmap);
    }
}
