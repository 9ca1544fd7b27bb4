#include "view.h"

#include <stdlib.h>

enum { MARGIN_COLUMNS = 4, FIRST_COLUMNS = 80, OFF_SCREEN = 1 << 20 };

int view_gutter(const View *view)
{
    const int wanted = view->page->has_margin ? MARGIN_COLUMNS : 1;
    return view->area.width > 2 * wanted + 2 ? wanted : 0;
}

static void wrap(View *view)
{
    g_clear_pointer(&view->lines, g_array_unref);
    if (view->page)
        view->lines =
            wrap_page(view->page, view->area.width - view_gutter(view) - 1, view->prose_width);
}

const Line *view_line(const View *view, guint index)
{
    return index < view->lines->len ? &g_array_index(view->lines, Line, index) : nullptr;
}

static int last_top_line(const View *view)
{
    return MAX((int)view->lines->len - MAX(view->area.height, 1), 0);
}

guint view_top_line(const View *view)
{
    return MIN(wrap_line_at(view->lines, view->top), (guint)last_top_line(view));
}

static int line_at(const View *view, size_t offset)
{
    return (int)wrap_line_at(view->lines, offset);
}

static void set_top_line(View *view, int line)
{
    const Line *top = view_line(view, (guint)CLAMP(line, 0, last_top_line(view)));
    view->top = top ? top->range.start : 0;
}

bool view_shows(const View *view, size_t offset)
{
    const int row = line_at(view, offset) - (int)view_top_line(view);
    return row >= 0 && row < view->area.height;
}

const Link *view_link(const View *view)
{
    return view->page ? page_link_of(view->page, view->link) : nullptr;
}

const Block *view_block_at(const View *view, size_t offset)
{
    GArray *blocks = view->page->blocks;
    return page_block_of(view->page, MIN(ranges_search(blocks, offset), blocks->len - 1));
}

/* Enter must never follow a link that cannot be seen. */
static void keep_link_in_sight(View *view)
{
    const Link *link = view_link(view);
    const Line *top = view_line(view, view_top_line(view));
    if (!top || (link && view_shows(view, link->range.start)))
        return;
    int index = (int)ranges_search(view->page->links, top->range.start);
    if ((link = page_link_of(view->page, index)) && link->range.start < top->range.start)
        link = page_link_of(view->page, ++index);
    view->link = link && view_shows(view, link->range.start) ? index : -1;
}

void view_show(View *view, Page *page)
{
    page_free(view->page);
    g_clear_pointer(&view->hits, g_array_unref);
    *view = (View){.page = page,
                   .lines = view->lines,
                   .area = view->area,
                   .prose_width = view->prose_width,
                   .link = -1,
                   .hit = -1};
    wrap(view);
    if (page)
        keep_link_in_sight(view);
}

void view_place(View *view, Rect area, int prose_width)
{
    const Rect former = view->area;
    const Link *link = view_link(view);
    const bool link_was_shown = link && view_shows(view, link->range.start);
    if (area.width == 0)
        area = (Rect){0, OFF_SCREEN, former.width ? former.width : FIRST_COLUMNS, former.height};
    view->area = area;
    view->prose_width = prose_width;
    if (!view->page || (area.width == former.width && area.height == former.height))
        return;
    if (area.width != former.width)
        wrap(view);
    if (!link_was_shown)
        keep_link_in_sight(view);
}

void view_mark_hits(View *view, GArray *hits)
{
    g_clear_pointer(&view->hits, g_array_unref);
    view->hits = hits;
    view->hit = (guint)view->hit < hits->len ? view->hit : -1;
}

ViewSpot view_spot(const View *view)
{
    const Line *top = view->page ? view_line(view, wrap_line_at(view->lines, view->top)) : nullptr;
    if (!top)
        return (ViewSpot){0};
    const Link *link = view_link(view);
    const size_t start = page_block_of(view->page, top->block)->range.start;
    ViewSpot spot = {.block = top->block,
                     .offset = (gssize)view->top - (gssize)start,
                     .has_link = link != nullptr};
    if (link)
        spot.link = *link;
    return spot;
}

void view_restore(View *view, const ViewSpot *spot)
{
    if (!view->page || view->page->blocks->len == 0)
        return;
    const Block *block = page_block_of(view->page, MIN(spot->block, view->page->blocks->len - 1));
    view->top = MIN((size_t)MAX((gssize)block->range.start + spot->offset, 0), block->range.end);
    view->link = -1;
    const Link *link = nullptr;
    for (int i = 0; spot->has_link && view->link < 0 && (link = page_link_of(view->page, i)); i++) {
        if (link->kind == spot->link.kind && link->value == spot->link.value &&
            place_equal(&link->place, &spot->link.place))
            view->link = i;
    }
    if (view_link(view) && view->area.height > 0)
        view_reveal(view, (TextRange){view_link(view)->range.start, 0});
    keep_link_in_sight(view);
}

void view_scroll(View *view, int lines)
{
    set_top_line(view, (int)view_top_line(view) + lines);
    keep_link_in_sight(view);
}

static int text_columns(const View *view)
{
    return view->area.width - view_gutter(view);
}

int view_overhang(const View *view)
{
    int most = 0;
    const Line *line = nullptr;
    for (int row = 0; view->page && row < view->area.height &&
                      (line = view_line(view, view_top_line(view) + (guint)row));
         row++) {
        if (page_block_of(view->page, line->block)->unbroken)
            most = MAX(most, glyph_width(view->page->text->str + line->range.start,
                                         (gssize)(line->range.end - line->range.start)) -
                                 text_columns(view));
    }
    return most;
}

void view_pan(View *view, int direction)
{
    const int most = view_overhang(view);
    view->pan = CLAMP(MIN(view->pan, most) + direction * MAX(text_columns(view) / 2, 1), 0, most);
}

void view_reveal(View *view, TextRange range)
{
    const int top = (int)view_top_line(view);
    const int first = line_at(view, range.start);
    const int last = line_at(view, range.end > range.start ? range.end - 1 : range.end);
    if (first < top || last >= top + view->area.height)
        set_top_line(view, first < top ? first : MIN(first, last - view->area.height + 1));
}

void view_aim(View *view, TextRange range, int context)
{
    view->target = range;
    view->pan = 0;
    const int line = MAX(line_at(view, range.start) - context, 0);
    view->top = view_line(view, (guint)line)->range.start;
    view->link = -1;
    const int index = (int)ranges_search(view->page->links, range.start);
    const Link *link = page_link_of(view->page, index);
    if (link && link->range.end <= range.end)
        view->link = index;
}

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

static int column_of(const View *view, size_t offset)
{
    const Line *line = view_line(view, (guint)line_at(view, offset));
    return line->indent + glyph_width(view->page->text->str + line->range.start,
                                      (gssize)(MAX(offset, line->range.start) - line->range.start));
}

/* The link on the next line that has any, nearest to the selected one's column; or -1. */
static int link_beyond(const View *view, int direction)
{
    const Link *from = view_link(view);
    const int own_line = line_at(view, from->range.start);
    const int column = column_of(view, from->range.start);
    int best = -1;
    int best_line = -1;
    int best_distance = G_MAXINT;
    const Link *link = nullptr;
    for (int i = view->link + direction; (link = page_link_of(view->page, i)); i += direction) {
        const int line = line_at(view, link->range.start);
        if (best >= 0 && line != best_line)
            break;
        const int distance = abs(column_of(view, link->range.start) - column);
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
                             : line_at(view, page_link_of(view->page, next)->range.start) -
                                   (int)view_top_line(view);
    const int reach = view->area.height / 2;
    if (next >= 0 && row >= -reach && row < view->area.height + reach)
        view_select(view, next);
    else
        view_scroll(view, direction);
}

bool view_step_hit(View *view, int direction)
{
    if (!view->hits || view->hits->len == 0)
        return false;
    int next = view->hit + direction;
    if (view->hit < 0 || !view_shows(view, g_array_index(view->hits, TextRange, view->hit).start))
        next = (int)ranges_search(view->hits, view_line(view, view_top_line(view))->range.start) -
               (direction < 0);
    if ((guint)next >= view->hits->len)
        return false;
    view_go_to_hit(view, next);
    return true;
}

void view_go_to_hit(View *view, int hit)
{
    view->hit = hit;
    const size_t start = g_array_index(view->hits, TextRange, hit).start;
    if (!view_shows(view, start))
        set_top_line(view, line_at(view, start) - view->area.height / 3);
    view->pan = view_block_at(view, start)->unbroken
                    ? MAX(column_of(view, start) - text_columns(view) / 3, 0)
                    : 0;
    keep_link_in_sight(view);
}

int view_link_at(const View *view, int x, int y)
{
    const Line *line = view_line(view, view_top_line(view) + (guint)(y - view->area.y));
    if (!line)
        return -1;
    const int column = x - view->area.x - view_gutter(view);
    const Link *link = nullptr;
    for (int i = (int)ranges_search(view->page->links, line->range.start);
         (link = page_link_of(view->page, i)) && link->range.start < line->range.end; i++) {
        const size_t start = MAX(link->range.start, line->range.start);
        const int left = column_of(view, start);
        const int width = glyph_width(view->page->text->str + start,
                                      (gssize)(MIN(link->range.end, line->range.end) - start));
        if (link->kind == LINK_MARGIN ? column < 0 : column >= left && column < left + width)
            return i;
    }
    return -1;
}

char *view_position(const View *view)
{
    const int last = view->page ? last_top_line(view) : 0;
    const int top = last ? (int)view_top_line(view) : 0;
    if (top == 0 || top == last)
        return g_strdup(last == 0 ? "All" : top == 0 ? "Top" : "End");
    return g_strdup_printf("%d%%", (int)(100 * (gint64)top / last));
}
