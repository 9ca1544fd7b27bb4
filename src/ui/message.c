#include "parts.h"

Page *message_begin(void)
{
    Page *page = page_new();
    page_block(page, BLOCK_LINES, false);
    return page;
}

void message_end(App *app, Page *page)
{
    view_show(&app->message, page);
}

void message_say(App *app, Style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = text_line(text, -1);
    Page *page = message_begin();
    page_add(page, style, line, -1);
    message_end(app, page);
}

void message_clear(App *app)
{
    view_show(&app->message, nullptr);
}

void message_paint(App *app, Grid *grid, int below)
{
    enum { MOST_LINES = 4 };
    View *view = &app->message;
    if (!view->page)
        return;
    view_place(view, (Rect){0, 0, grid->width, 0}, grid->width);
    const int height = MIN(MIN((int)view->lines->len, MOST_LINES), below);
    const Rect area = {0, below - height, grid->width, height};
    view_place(view, area, grid->width);
    view->target = (TextRange){0, view->page->text->len};
    for (int line = 0; line < height; line++) {
        Pen pen = grid_pen(grid, area, line);
        pen_fill(&pen, STYLE_PLAIN, " ", pen.end);
    }
    view_paint(view, grid, false);
}
