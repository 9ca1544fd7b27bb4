#include "view.h"

static void paint_gutter(const View *view, Pen *pen, const Line *line, bool focused)
{
    const int gutter = view_gutter(view);
    const int text_start = pen->x + gutter;
    const int index = (int)ranges_search(view->page->links, line->range.start);
    const Link *link = page_link_of(view->page, index);
    if (gutter > 1 && link && link->kind == LINK_MARGIN && link->range.start == line->range.start)
        pen_printf(pen, focused && index == view->link ? STYLE_CURSOR : STYLE_FAIR, "●%d",
                   MIN(link->value, 99));
    if (gutter && line->range.end > view->target.start && line->range.start < view->target.end) {
        pen->x = text_start - 1;
        pen_write(pen, STYLE_FOCUS, "▌", -1);
    }
    pen->x = text_start;
}

/* Hits lie over the selected link, which lies over the page's own styles. */
static PageRun styled_run(const View *view, size_t start, size_t end, bool focused)
{
    PageRun run = page_run(view->page, start, end);
    if (run.link >= 0 && run.link == view->link)
        run.style = focused ? STYLE_CURSOR : run.style;
    const guint hit = view->hits ? ranges_search(view->hits, start) : 0;
    if (view->hits && hit < view->hits->len &&
        range_clip(&run.range, &g_array_index(view->hits, TextRange, hit)))
        run.style = (int)hit == view->hit ? STYLE_CURSOR : STYLE_HIT;
    return run;
}

/* Returns where the line's visible part starts. Arrows stand for what is cut off. */
static size_t paint_cuts(const View *view, Pen *pen, const Line *line, int pan)
{
    const char *text = view->page->text->str;
    const char *at = text + line->range.start;
    const char *end = text + line->range.end;
    for (Glyph glyph; pan > 0 && at < end; pan -= glyph.width)
        at = glyph_next(at, end, &glyph);
    if (at > text + line->range.start && at < end) {
        at = glyph_next(at, end, &(Glyph){0});
        pen_write(pen, STYLE_KEY, "<", -1);
    }
    if (pen->x < pen->end && glyph_width(at, end - at) > pen->end - pen->x) {
        Pen edge = *pen;
        edge.x = --pen->end;
        pen_write(&edge, STYLE_KEY, ">", -1);
    }
    return (size_t)(at - text);
}

void view_paint(const View *view, Grid *grid, bool focused)
{
    if (!view->page)
        return;
    const int pan = view->pan ? MIN(view->pan, view_overhang(view)) : 0;
    const guint top = view_top_line(view);
    const Line *line = nullptr;
    for (int row = 0; row < view->area.height && (line = view_line(view, top + (guint)row));
         row++) {
        Pen pen = grid_pen(grid, view->area, row);
        paint_gutter(view, &pen, line, focused);
        pen.x += line->indent - (line->bullet ? 2 : 0);
        pen_write(&pen, STYLE_LABEL, line->bullet ? "• " : "", -1);
        const bool unbroken = page_block_of(view->page, line->block)->unbroken;
        for (size_t at = unbroken ? paint_cuts(view, &pen, line, pan) : line->range.start;
             at < line->range.end;) {
            const PageRun run = styled_run(view, at, line->range.end, focused);
            pen_write(&pen, run.style, view->page->text->str + at, (gssize)(run.range.end - at));
            at = run.range.end;
        }
    }
}
