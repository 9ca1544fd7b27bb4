#include "support/browser.h"

#include "refdesk/base/text.h"

enum { PATIENCE_MICROSECONDS = 60 * G_USEC_PER_SEC };

static void wake(void *data)
{
    g_async_queue_push(((Browser *)data)->wakes, data);
}

static bool run_program(void *data, const char *const *argv, GError **error)
{
    Browser *browser = data;
    g_autofree char *line = text_join(argv, "|");
    g_string_assign(browser->ran, line);
    if (browser->editor)
        write_file(strrchr(line, '|') + 1, browser->editor);
    return true;
}

static void copy(void *data, const char *text)
{
    g_string_assign(((Browser *)data)->copied, text);
}

static bool keep_going(void *data)
{
    return true;
}

Browser *browser_open_with(const char *path, int width, int height, const char *settings)
{
    Browser *browser = g_new0(Browser, 1);
    browser->settings = settings_parse("config", settings, strlen(settings));
    browser->paths[0] = g_strdup(path);
    browser->screen = g_string_new(nullptr);
    browser->copied = g_string_new(nullptr);
    browser->ran = g_string_new(nullptr);
    browser->wakes = g_async_queue_new();
    const AppOptions options = {.settings = browser->settings,
                                .paths = (const char *const *)browser->paths,
                                .host = {wake, run_program, copy, keep_going, browser}};
    browser->app = app_new(&options, nullptr);
    ck_assert_ptr_nonnull(browser->app);
    browser_resize(browser, width, height);
    return browser;
}

Browser *browser_open(const char *path, int width, int height)
{
    return browser_open_with(path, width, height, "");
}

void browser_close(Browser *browser)
{
    app_free(browser->app);
    settings_free(browser->settings);
    grid_clear(&browser->grid);
    g_free(browser->paths[0]);
    g_string_free(browser->screen, TRUE);
    g_string_free(browser->copied, TRUE);
    g_string_free(browser->ran, TRUE);
    g_async_queue_unref(browser->wakes);
    g_free(browser);
}

static void read_screen(Browser *browser)
{
    const Grid *grid = &browser->grid;
    g_string_truncate(browser->screen, 0);
    for (int y = 0; y < grid->height; y++) {
        const size_t start = browser->screen->len;
        for (int x = 0; x < grid->width; x++)
            g_string_append(browser->screen, grid_cell(grid, x, y)->glyph.bytes);
        if (glyph_width(browser->screen->str + start, -1) != grid->width)
            ck_abort_msg("row %d is not %d columns wide: %s", y, grid->width,
                         browser->screen->str + start);
        g_string_append_c(browser->screen, '\n');
    }
}

static void await_wake(Browser *browser, const char *what)
{
    if (!g_async_queue_timeout_pop(browser->wakes, PATIENCE_MICROSECONDS))
        ck_abort_msg("waited in vain for %s:\n%.3000s", what, browser->screen->str);
}

bool browser_paint(Browser *browser)
{
    const bool unfinished = app_paint(browser->app, &browser->grid);
    read_screen(browser);
    return unfinished;
}

const char *browser_settle(Browser *browser)
{
    for (;;) {
        const bool more_work = app_work(browser->app);
        const bool was_busy = app_is_busy(browser->app);
        const bool unfinished = browser_paint(browser);
        if (more_work || unfinished)
            continue;
        if (app_is_busy(browser->app))
            await_wake(browser, "background work");
        else if (!was_busy)
            return browser->screen->str;
    }
}

void browser_wait_for(Browser *browser, const char *text)
{
    while (!strstr(browser_settle(browser), text))
        await_wake(browser, text);
}

const char *browser_keys(Browser *browser, const char *names)
{
    g_auto(GStrv) each = g_strsplit(names, " ", -1);
    for (char **name = each; *name; name++) {
        Key key = 0;
        ck_assert_msg(key_parse(*name, &key), "no such key: %s", *name);
        app_key(browser->app, key);
        browser_settle(browser);
    }
    return browser->screen->str;
}

const char *browser_type(Browser *browser, const char *text)
{
    for (; *text; text = g_utf8_next_char(text))
        app_key(browser->app, *text == '\n' ? PRESS_ENTER : g_utf8_get_char(text));
    return browser_settle(browser);
}

const char *browser_resize(Browser *browser, int width, int height)
{
    app_resize(browser->app, width, height);
    return browser_settle(browser);
}

Rect browser_find(const Browser *browser, const char *text)
{
    const char *line = browser->screen->str;
    assert_contains(line, text);
    const char *found = strstr(line, text);
    int y = 0;
    for (const char *end; (end = strchr(line, '\n')) < found; line = end + 1)
        y++;
    return (Rect){glyph_width(line, found - line), y, glyph_width(text, -1), 1};
}

Style browser_style_of(const Browser *browser, const char *text)
{
    const Rect at = browser_find(browser, text);
    return grid_cell(&browser->grid, at.x, at.y)->style;
}

const char *browser_click(Browser *browser, const char *text)
{
    const Rect at = browser_find(browser, text);
    app_mouse(browser->app, MOUSE_PRESS, at.x, at.y);
    app_mouse(browser->app, MOUSE_RELEASE, at.x, at.y);
    return browser_settle(browser);
}
