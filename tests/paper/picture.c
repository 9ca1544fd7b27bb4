#include "refdesk/base/process.h"
#include "refdesk/paper/picture/bitmap.h"
#include "refdesk/paper/picture/darkroom.h"

#include "support/support.h"

/* One page of the given size, with these drawing operators. Poppler rebuilds the index. */
static void write_drawing(const char *path, const char *size, const char *operators)
{
    need_program("pdftoppm");
    g_autofree char *pdf = g_strdup_printf(
        "%%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n"
        "2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]>> endobj\n"
        "3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 %s]/Contents 4 0 R>> endobj\n"
        "4 0 obj <</Length %zu>> stream\n%s\nendstream endobj\ntrailer <</Root 1 0 R>>\n%%%%EOF\n",
        size, strlen(operators), operators);
    write_file(path, pdf);
}

static PictureOrder order_of(ClippingKind kind, PictureProtocol protocol)
{
    return (PictureOrder){.clipping = {.kind = kind, .box = {1, 0, 0, 400, 200}},
                          .graphics = {protocol, .cell_width = 10, .cell_height = 24},
                          .columns = 100,
                          .rows = 40};
}

static const guint8 *pixel_at(const Bitmap *bitmap, int x, int y)
{
    return bitmap_row(bitmap, y) + x * PIXEL_BYTES;
}

TEST(a_box_is_drawn_and_its_ink_found)
{
    write_drawing("-a b.pdf", "400 200", "1 0 0 rg 100 120 50 30 re f");
    g_autoptr(Bitmap) bitmap =
        bitmap_render("-a b.pdf", (PaperBox){1, 50, 25, 200, 100}, 2, nullptr, nullptr);
    ck_assert(bitmap && bitmap->width == 400 && bitmap->height == 200);
    const PixelBox ink = bitmap_ink(bitmap);
    ck_assert(abs(ink.x - 100) <= 1 && abs(ink.y - 50) <= 1);
    ck_assert(abs(ink.width - 100) <= 2 && abs(ink.height - 60) <= 2);
    ck_assert_mem_eq(pixel_at(bitmap, 150, 80), "\xFF\0\0", 3);
}

static const int corners[][3] = {{0, 0, 0}, {90, 1, 0}, {180, 2, 1}, {270, 0, 2}};

TEST_EACH(turning_is_clockwise, corners)
{
    g_autoptr(Bitmap) bitmap = bitmap_new(3, 2);
    bitmap->pixels[0] = 0;
    g_autoptr(Bitmap) turned = bitmap_turn(bitmap, corners[_i][0]);
    const PixelBox ink = bitmap_ink(turned);
    ck_assert(ink.x == corners[_i][1] && ink.y == corners[_i][2] && ink.width == 1);
}

TEST(on_a_dark_terminal_black_is_its_ink_and_red_stays_red)
{
    g_autoptr(Bitmap) bitmap = bitmap_new(3, 1);
    memcpy(bitmap->pixels, "\0\0\0\xFF\0\0", 6);
    bitmap_recolour(bitmap, (Colour){{200, 210, 220}, true}, (Colour){{10, 20, 30}, true});
    ck_assert_mem_eq(pixel_at(bitmap, 0, 0), ((guint8[]){200, 210, 220}), 3);
    ck_assert_mem_eq(pixel_at(bitmap, 2, 0), ((guint8[]){10, 20, 30}), 3);
    ck_assert_int_gt(pixel_at(bitmap, 1, 0)[0], pixel_at(bitmap, 1, 0)[1] + 100);
}

TEST(the_tips_of_a_neighbours_letters_are_wiped)
{
    write_drawing("a.pdf", "400 200", "100 0 50 2 re 100 60 50 140 re f");
    g_autoptr(Bitmap) bitmap =
        bitmap_render("a.pdf", (PaperBox){1, 0, 0, 400, 200}, 1, nullptr, nullptr);
    bitmap_wipe_slivers(bitmap, 4);
    const PixelBox ink = bitmap_ink(bitmap);
    ck_assert(ink.y == 0 && abs(ink.height - 140) <= 1);
}

TEST(shading_is_told_from_rules)
{
    write_drawing("rules.pdf", "400 200", "0 20 400 1 re 0 100 400 1 re 200 0 1 200 re f");
    write_drawing("shaded.pdf", "400 200", "0.8 g 0 20 400 30 re f");
    const PaperBox all = {1, 0, 0, 400, 200};
    g_autoptr(Bitmap) rules = bitmap_render("rules.pdf", all, 2, nullptr, nullptr);
    g_autoptr(Bitmap) shaded = bitmap_render("shaded.pdf", all, 2, nullptr, nullptr);
    ck_assert(!bitmap_is_shaded(rules) && bitmap_is_shaded(shaded));
}

TEST(an_equation_stands_close_to_its_number)
{
    write_drawing("a.pdf", "400 200", "10 100 100 10 re 380 100 10 10 re f");
    PictureOrder order = order_of(CLIPPING_EQUATION, PROTOCOL_KITTY);
    order.columns = 30;
    g_autoptr(Picture) picture = picture_make("a.pdf", &order, nullptr);
    /* 110 points of ink and a gap of 24, at two pixels to the point. */
    ck_assert(picture->columns >= 27 && picture->columns <= 29);
    ck_assert_int_eq(picture->rows, 2);
}

static const PictureProtocol protocols[] = {PROTOCOL_BLOCKS, PROTOCOL_COLOURED_BLOCKS,
                                            PROTOCOL_KITTY, PROTOCOL_SIXEL, PROTOCOL_ITERM2};

TEST_EACH(a_picture_fits_its_pane_and_can_be_cut_into_rows, protocols)
{
    write_drawing("a.pdf", "400 200", "0 0 1 rg 0 0 400 200 re f");
    PictureOrder order = order_of(CLIPPING_FIGURE, protocols[_i]);
    order.columns = 50;
    g_autoptr(Picture) picture = picture_make("a.pdf", &order, nullptr);
    ck_assert_int_eq(picture->columns, 50);
    ck_assert_int_le(abs(picture->rows - picture_expected_rows(&order)), 1);
    if (protocols[_i] == PROTOCOL_SIXEL)
        ck_assert_int_eq(picture->parts->len, 1 + picture->rows * 24 / SIXEL_BAND);
    else if (graphics_are_sharp(&order.graphics))
        assert_contains(
            (char *)picture->parts->pdata[protocols[_i] == PROTOCOL_KITTY ? 0 : picture->rows - 1],
            "iVBORw0KGgo");
    else if (protocols[_i] == PROTOCOL_BLOCKS)
        ck_assert_int_eq(picture->cells[3 * 50 + 25].character, U'█');
    else
        ck_assert(picture->cells[3 * 50 + 25].paper == 21 || picture->cells[3 * 50 + 25].ink == 21);
}

TEST_TIMES(an_upright_line_stays_upright_in_sixels_of_any_width, 4)
{
    write_drawing("a.pdf", "400 200", "0 0 10 200 re 390 0 10 200 re f");
    PictureOrder order = order_of(CLIPPING_TABLE, PROTOCOL_SIXEL);
    order.graphics.cell_width = 9;
    order.columns = 40 + _i;
    g_autoptr(Picture) picture = picture_make("a.pdf", &order, nullptr);
    ck_assert_str_eq(picture->parts->pdata[5], picture->parts->pdata[20]);
}

TEST(a_huge_or_damaged_page_is_refused)
{
    write_drawing("huge.pdf", "900000 900000", "0 0 900000 900000 re f");
    write_file("damaged.pdf", "%PDF-1.4\n");
    PictureOrder order = order_of(CLIPPING_PAGE, PROTOCOL_SIXEL);
    g_autoptr(Picture) damaged = picture_make("damaged.pdf", &order, nullptr);
    assert_contains(damaged->failure, "page 1 is damaged");
    order.clipping.box = (PaperBox){1, 0, 0, 900000, 900000};
    g_autoptr(Picture) huge = picture_make("huge.pdf", &order, nullptr);
    assert_contains(huge->failure, "limit of 7200 points");
}

static void wake(void *stop)
{
    stop_raise(stop);
}

static Picture *wait_for(Darkroom *darkroom, const PictureOrder *order)
{
    darkroom_want(darkroom, order, 1);
    while (darkroom_is_busy(darkroom)) {
        g_thread_yield();
        darkroom_collect(darkroom);
    }
    return darkroom_find(darkroom, order);
}

TEST(the_darkroom_keeps_a_picture_until_its_file_changes)
{
    write_drawing("a.pdf", "400 200", "0 0 400 20 re f");
    g_auto(Stop) woken;
    stop_init(&woken);
    g_autoptr(Darkroom) darkroom = darkroom_new((Waker){wake, &woken});
    const PictureOrder order = order_of(CLIPPING_TABLE, PROTOCOL_KITTY);
    darkroom_use(darkroom, "a.pdf");
    ck_assert_ptr_null(darkroom_find(darkroom, &order));
    const Picture *first = wait_for(darkroom, &order);
    ck_assert(first && stop_is_raised(&woken));
    darkroom_use(darkroom, "a.pdf");
    ck_assert_ptr_eq(wait_for(darkroom, &order), first);
    const int rows = first->rows;
    write_drawing("a.pdf", "400 200", "0 0 400 120 re f");
    darkroom_use(darkroom, "a.pdf");
    ck_assert_int_gt(wait_for(darkroom, &order)->rows, rows);
}

TEST(the_darkroom_forgets_old_pictures_but_none_that_is_wanted)
{
    g_autoptr(Darkroom) darkroom = darkroom_new((Waker){});
    darkroom_use(darkroom, "absent.pdf");
    /* Those that are refused cost nothing to make. */
    PictureOrder orders[2] = {{.clipping.kind = CLIPPING_PAGE}, {.clipping.kind = CLIPPING_PAGE}};
    for (orders[1].columns = 1; orders[1].columns < 600; orders[1].columns++) {
        darkroom_want(darkroom, orders, 2);
        while (darkroom_is_busy(darkroom))
            darkroom_collect(darkroom);
        ck_assert(darkroom_find(darkroom, &orders[0]) && darkroom_find(darkroom, &orders[1]));
    }
    orders[1].columns = 1;
    ck_assert_ptr_null(darkroom_find(darkroom, &orders[1]));
}

#define CROP "refdesk crop \"$SAMPLES\"/papers/0000.00001v1.pdf "

/* The height is the second number of a PNG file's header. */
static guint32 height_of_crop(const char *locator)
{
    g_free(output_of(CROP "'%s' -o out.png", locator));
    g_autofree char *png = read_file("out.png");
    ck_assert(g_str_has_prefix(png, "\x89PNG"));
    guint32 height = 0;
    memcpy(&height, png + 20, sizeof height);
    return GUINT32_FROM_BE(height);
}

TEST(crop_saves_a_place_by_its_locator_or_key)
{
    need_program("pdftoppm");
    const guint32 table = height_of_crop("Table 1");
    ck_assert_uint_eq(height_of_crop("tab:1"), table);
    ck_assert_uint_lt(height_of_crop("Eq. (1)"), table);
    ck_assert_uint_gt(height_of_crop("p. 2"), 4 * table);
}

static const char *const refused_crops[][2] = {
    {CROP "'Table 9' -o out.png", "Table 9 was not found"},
    {CROP "'Eqs. (1) and (2)' -o out.png", "more than one place"},
    {"refdesk crop \"$SAMPLES\"/papers/*.html 'Table 1' -o out.png", "only a PDF"},
};

TEST_EACH(crop_says_why_there_is_no_picture, refused_crops)
{
    g_auto(Run) result = run("%s", refused_crops[_i][0]);
    ck_assert_int_ne(result.status, 0);
    assert_contains(result.err, refused_crops[_i][1]);
    ck_assert(!g_file_test("out.png", G_FILE_TEST_EXISTS));
}

TEST(a_child_gets_no_more_memory_than_its_limit)
{
    const char *const argv[] = {"sh", "-c", "until [ $(ulimit -d) = 65536 ]; do :; done", nullptr};
    g_auto(ProcessResult) result = {};
    ck_assert(process_run(&(ProcessRequest){.argv = argv, .seconds = 20, .megabytes = 64}, &result,
                          nullptr));
}
