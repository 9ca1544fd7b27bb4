/* Choosing among a view's links. */
#include "view.h"

#include <stdlib.h>

void view_select(View *view, int link)
{
    view->link = link;
    const TextRange range = view_link(view)->range;
    const Block *block = view_block_at(view, range.start);
    /* What follows a link explains it, and what precedes the first is its heading. */
    view_reveal(view,
                (TextRange){link == 0 && view->page->is_menu ? 0 : range.start, block->range.end});
    view_reveal(view, range);
}

bool view_step_link(View *view, int direction)
{
    int next = view->link + direction;
    if (view->link < 0) {
        const bool aimed = view->target.end > 0 && view_shows(view, view->target.start);
        const size_t from =
            aimed ? view->target.start : view_line(view, view_top_line(view))->range.start;
        next = (int)ranges_search(view->page->links, from) - (direction < 0);
    }
    if (!page_link_of(view->page, next))
        return false;
    view_select(view, next);
    return true;
}

/* The link on the next line that has any, nearest to the selected one's column; or -1. */
static int link_beyond(const View *view, int direction)
{
    const Link *from = view_link(view);
    const int own_line = view_line_at(view, from->range.start);
    const int column = view_column_of(view, from->range.start);
    int best = -1;
    int best_line = -1;
    int best_distance = G_MAXINT;
    const Link *link = nullptr;
    for (int i = view->link + direction; (link = page_link_of(view->page, i)); i += direction) {
        const int line = view_line_at(view, link->range.start);
        if (best >= 0 && line != best_line)
            break;
        const int distance = abs(view_column_of(view, link->range.start) - column);
        if (line != own_line && distance < best_distance) {
            best = i;
            best_line = line;
            best_distance = distance;
        }
    }
    return best;
}

void view_step(View *view, int direction)
{
    const int next = view->page->is_menu && view_link(view) ? link_beyond(view, direction) : -1;
    const int row = next < 0 ? 0
                             : view_line_at(view, page_link_of(view->page, next)->range.start) -
                                   (int)view_top_line(view);
    const int reach = view->area.height / 2;
    if (next >= 0 && row >= -reach && row < view->area.height + reach)
        view_select(view, next);
    else
        view_scroll(view, direction);
}

int view_link_at(const View *view, int x, int y)
{
    const ScreenLine *line = view_line(view, view_top_line(view) + (guint)(y - view->area.y));
    if (!line)
        return -1;
    const int column = x - view->area.x - view_gutter(view);
    const Link *link = nullptr;
    for (int i = (int)ranges_search(view->page->links, line->range.start);
         (link = page_link_of(view->page, i)) && link->range.start <= line->range.end; i++) {
        const size_t start = MAX(link->range.start, line->range.start);
        const int left = view_column_of(view, start);
        const int width = glyph_width(view->page->text->str + start,
                                      (gssize)(MIN(link->range.end, line->range.end) - start));
        if (link->kind == LINK_MARGIN ? column < 0 : column >= left && column < left + width)
            return i;
    }
    return -1;
}
