#include "message.h"

struct Message {
    View view;
};

Message *message_new(void)
{
    return g_new0(Message, 1);
}

void message_free(Message *message)
{
    message_show(message, nullptr);
    g_free(message);
}

Page *message_page(void)
{
    Page *page = page_new();
    page_block(page, BLOCK_LINES, false);
    return page;
}

void message_show(Message *message, Page *page)
{
    view_show(&message->view, page);
}

bool message_is_shown(const Message *message)
{
    return message->view.page != nullptr;
}

G_GNUC_PRINTF(3, 0)
static void say(Message *message, Style style, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    g_autofree char *line = text_line(text, -1);
    Page *page = message_page();
    page_add(page, style, line, -1);
    message_show(message, page);
}

Outcome message_say(Message *message, Style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(message, style, format, arguments);
    va_end(arguments);
    return DONE;
}

Outcome message_refuse(Message *message, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(message, STYLE_BAD, format, arguments);
    va_end(arguments);
    return REFUSED;
}

void message_paint(Message *message, Grid *grid, int below)
{
    enum { MOST_LINES = 4 };
    View *view = &message->view;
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
