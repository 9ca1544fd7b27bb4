/* The paper pane in a terminal that shows pictures. */
#include "support/browser.h"

static Browser *open_with_pictures(const char *path, int width, int height)
{
    need_program("pdftoppm");
    Browser *browser = browser_open(path, width, height);
    app_set_graphics(browser->app,
                     &(Graphics){PROTOCOL_KITTY, .cell_width = 10, .cell_height = 20});
    return browser;
}

static guint count_pictures(const Browser *browser)
{
    g_autoptr(GArray) parts = grid_pictures_in_sight(&browser->grid);
    return parts->len;
}

static GridPicture first_picture(const Browser *browser)
{
    g_autoptr(GArray) parts = grid_pictures_in_sight(&browser->grid);
    ck_assert_msg(parts->len > 0, "no picture in:\n%.3500s", browser->screen->str);
    return g_array_index(parts, GridPicture, 0);
}

/* The frame that follows a key, before any background work can have ended. */
static void press_without_waiting(Browser *browser, Key key)
{
    app_key(browser->app, key);
    app_paint(browser->app, &browser->grid);
}

TEST(a_table_is_a_picture_whose_text_is_found_and_copied)
{
    g_autoptr(Browser) browser = open_with_pictures(SAMPLES, 120, 36);
    browser_keys(browser, "2 ] Enter");
    const GridPicture table = first_picture(browser);
    ck_assert(table.first_row == 0 && table.area.height == table.picture->rows);
    ck_assert_int_gt(table.area.y, browser_find(browser, "▌Table 1").y);
    assert_lacks(browser->screen->str, "Packages");
    browser_type(browser, ":copy-passage\n");
    assert_contains(browser->copied->str, "Packages  12.5");
    browser_type(browser, "/34.8\n");
    assert_contains(browser->screen->str, "Maps ");
    assert_lacks(browser->screen->str, "Packages");
    browser_keys(browser, "Esc");
    assert_lacks(browser->screen->str, "Maps ");
}

TEST(a_picture_scrolls_by_rows_and_follows_the_panes_size)
{
    g_autoptr(Browser) browser = open_with_pictures(SAMPLES, 80, 24);
    browser_keys(browser, "2 ] Enter");
    const int above = first_picture(browser).area.y - browser_find(browser, "▌Table 1").y;
    for (int i = 0; i < above + 2; i++)
        browser_keys(browser, "j");
    ck_assert_int_eq(first_picture(browser).first_row, 2);
    browser_resize(browser, 24, 24);
    const Rect area = first_picture(browser).area;
    ck_assert_int_le(area.x + area.width, 24);
    browser_keys(browser, "?");
    ck_assert_uint_eq(count_pictures(browser), 0);
}

TEST(a_figure_lands_with_its_top_in_view_at_any_size)
{
    g_autoptr(Browser) browser = open_with_pictures(SAMPLES, 80, 24);
    browser_keys(browser, "2 ] ] ] ] Enter");
    ck_assert_int_eq(first_picture(browser).first_row, 0);
    browser_keys(browser, "z");
    const GridPicture figure = first_picture(browser);
    ck_assert_int_eq(figure.first_row, 0);
    ck_assert_int_eq(browser_find(browser, "▌Figure 1").y, figure.area.y + figure.picture->rows);
}

TEST(no_key_waits_and_the_next_comments_picture_is_ready)
{
    g_autoptr(Browser) browser = open_with_pictures(SAMPLES, 80, 24);
    browser_keys(browser, "2 ] ] ] ]");
    press_without_waiting(browser, PRESS_ENTER);
    ck_assert_uint_gt(count_pictures(browser), 0);
    browser_keys(browser, "q [ [ [ [ Enter");
    press_without_waiting(browser, ']');
    ck_assert_uint_gt(count_pictures(browser), 0);
    press_without_waiting(browser, 'V');
    ck_assert_uint_eq(count_pictures(browser), 0);
    browser_settle(browser);
    press_without_waiting(browser, '<');
    ck_assert_uint_eq(count_pictures(browser), 1);
}

TEST(one_key_shows_the_printed_page_and_returns_to_the_same_place)
{
    g_autoptr(Browser) browser = open_with_pictures(SAMPLES, 160, 45);
    g_autofree char *reflowed = g_strdup(browser_keys(browser, "2 ] Enter"));
    browser_keys(browser, "V");
    assert_contains(browser->screen->str, "p. 2 of");
    ck_assert_int_gt(first_picture(browser).picture->rows, 40);
    browser_keys(browser, "V");
    ck_assert_str_eq(browser->screen->str, reflowed);
    browser_keys(browser, "V <");
    assert_contains(browser->screen->str, "p. 1 of");
    ck_assert_int_eq(first_picture(browser).first_row, 0);
    browser_keys(browser, "V");
    assert_contains(browser->screen->str, "Abstract");
}

TEST(a_page_without_text_is_shown_as_a_page)
{
    write_file("r.json", "{\"arxiv_id\":\"0000.00009\",\"verdict\":\"ACCEPT\"}");
    write_file("papers/0000.00009.pdf",
               "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n"
               "2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]>> endobj\n"
               "3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R>> endobj\n"
               "4 0 obj <</Length 20>> stream\n90 90 400 600 re f  \nendstream endobj\n"
               "trailer <</Root 1 0 R>>\n%%EOF\n");
    g_autoptr(Browser) browser = open_with_pictures("r.json", 120, 36);
    browser_keys(browser, "p");
    ck_assert_int_gt(first_picture(browser).picture->rows, 30);
}

TEST(without_pictures_a_figure_has_a_preview_and_the_page_is_offered_outside)
{
    need_program("pdftoppm");
    g_autoptr(Browser) browser = browser_open(SAMPLES, 120, 36);
    browser_keys(browser, "2 ] ] ] ] Enter");
    ck_assert_uint_eq(count_pictures(browser), 0);
    const Rect caption = browser_find(browser, "▌Figure 1");
    int blocks = 0;
    for (int y = caption.y - 6; y < caption.y; y++) {
        for (int x = caption.x + 1; x < 120; x++)
            blocks += g_str_has_prefix(grid_cell(&browser->grid, x, y)->glyph.bytes, "\xE2\x96");
    }
    ck_assert_int_gt(blocks, 20);
    browser_keys(browser, "V");
    assert_contains(browser->screen->str, "shows no pictures. o opens");
}

TEST_TIMES(pictures_stay_apart_and_on_the_screen_whatever_is_pressed, 3)
{
    static const char keys[] = "]][[\r\r\r\x7f\tjjk gGllhVV||<>zpPBqJKnO$}y";
    g_autoptr(GRand) dice = g_rand_new_with_seed((guint32)_i);
    g_autoptr(Browser) browser = open_with_pictures(SAMPLES, 100, 30);
    browser_keys(browser, "2 Enter");
    for (int step = 0; step < 400; step++) {
        const char key = keys[g_rand_int_range(dice, 0, sizeof keys - 1)];
        if (step % 9 == 0)
            app_resize(browser->app, g_rand_int_range(dice, 1, 170), g_rand_int_range(dice, 1, 50));
        if (step % 40 == 0)
            browser_settle(browser);
        if (key == 'J')
            press_without_waiting(browser, key);
        press_without_waiting(browser, key == 'J' ? 'K' : (Key)key);
        g_autoptr(GArray) parts = grid_pictures_in_sight(&browser->grid);
        for (guint i = 0, bottom = 0; i < parts->len; i++) {
            const Rect area = g_array_index(parts, GridPicture, i).area;
            ck_assert_int_ge(area.y, bottom);
            bottom = (guint)(area.y + area.height);
            ck_assert_int_le(bottom, browser->grid.height);
            ck_assert_int_le(area.x + area.width, browser->grid.width);
        }
    }
}
