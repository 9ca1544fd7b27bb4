#include "view.h"

/* The notes at a spot run down the margin from its line, until the next spot's begin. */
static bool paint_note(const View *view, Pen *pen, guint index, bool focused)
{
    GArray *notes = view->page->notes;
    const ScreenLine *line = view_line(view, index);
    guint first = notes ? ranges_search(notes, line->range.end + 1) : 0;
    if (first == 0)
        return false;
    const size_t spot = g_array_index(notes, Note, first - 1).range.start;
    const guint end = first;
    first = ranges_search(notes, spot);
    const guint below = index - wrap_line_at(view->lines, spot);
    if (below >= end - first)
        return false;
    const Link *link = view_link(view);
    const bool is_chosen =
        focused && link && link->kind == LINK_MARGIN && link->range.start == spot;
    pen_write(pen, is_chosen && below == 0 ? STYLE_CURSOR : STYLE_FAIR,
              g_array_index(notes, Note, first + below).text, -1);
    return true;
}

static void paint_number(const View *view, Pen *pen, const ScreenLine *line)
{
    GArray *numbers = view->page->numbers;
    const guint index = numbers ? ranges_search(numbers, line->range.start) : 0;
    const Note *note =
        numbers && index < numbers->len ? &g_array_index(numbers, Note, index) : nullptr;
    if (note && note->range.start < line->range.end)
        pen_printf(pen, STYLE_RULE, "%*s", VIEW_NOTE_COLUMNS, note->text);
}

static void paint_gutter(const View *view, Pen *pen, guint index, bool focused)
{
    const ScreenLine *line = view_line(view, index);
    const int gutter = view_gutter(view);
    Pen margin = {pen->grid, pen->x, pen->y, MIN(pen->end, pen->x + gutter)};
    const bool has_note = gutter > 1 && paint_note(view, &margin, index, focused);
    margin.x = pen->x + gutter - 1 - VIEW_NOTE_COLUMNS;
    if (gutter > 1 && (!has_note || margin.x > pen->x))
        paint_number(view, &margin, line);
    const TextRange *target = &view->target;
    const TextRange own =
        line->picture_row ? page_block_of(view->page, line->block)->range : line->range;
    const bool has_hit = line->picture_row && ranges_touch(view->hits, own);
    const bool is_target =
        own.start < target->end &&
        (own.end > target->start || (line->picture_row && own.end == target->start));
    margin.x = pen->x + gutter - 1;
    if (gutter && (has_hit || is_target))
        pen_write(&margin, has_hit ? STYLE_FAIR : STYLE_FOCUS, "▌", -1);
    pen->x += gutter;
}

/* From its first row in sight on. Until it has been made, its room stays empty. */
static void paint_picture(const View *view, Pen *pen, guint index, int room)
{
    const ScreenLine *line = view_line(view, index);
    const PictureOrder order =
        view_order(view, page_clipping_of(view->page, page_block_of(view->page, line->block)));
    Picture *picture = view->pictures->find(view->pictures->data, &order);
    int rows = 1;
    while (rows < room && view_line(view, index + (guint)rows) &&
           view_line(view, index + (guint)rows)->picture_row > 1)
        rows++;
    if (!picture) {
        pen_write(pen, STYLE_RULE, "…", -1);
    } else if (picture->failure) {
        g_autofree char *why = g_strconcat("No picture: ", picture->failure, nullptr);
        pen_fit(pen, STYLE_FAIR, why, pen->end);
    } else {
        grid_add_picture(pen->grid, (Rect){pen->x, pen->y, pen->end - pen->x, rows}, picture,
                         line->picture_row - 1);
    }
}

/* From the top: hits, the selected link, highlighted words, the page's own styles. */
static PageRun styled_run(const View *view, size_t start, size_t end, bool focused)
{
    PageRun run = page_run(view->page, start, end);
    if (view->words.end > start && range_clip(&run.range, &view->words))
        run.style = STYLE_HIT;
    if (run.link >= 0 && run.link == view->link)
        run.style = focused ? STYLE_CURSOR : run.style;
    const guint hit = view->hits ? ranges_search(view->hits, start) : 0;
    if (view->hits && hit < view->hits->len &&
        range_clip(&run.range, &g_array_index(view->hits, TextRange, hit)))
        run.style = (int)hit == view->hit ? STYLE_CURSOR : STYLE_HIT;
    return run;
}

/* Returns where the line's visible part starts. Arrows stand for what is cut off. */
static size_t paint_cuts(const View *view, Pen *pen, const ScreenLine *line, int pan)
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
    const ScreenLine *line = nullptr;
    for (int row = 0; row < view->area.height && (line = view_line(view, top + (guint)row));
         row++) {
        Pen pen = grid_pen(grid, view->area, row);
        paint_gutter(view, &pen, top + (guint)row, focused);
        if (line->picture_row == 1 || (line->picture_row && row == 0))
            paint_picture(view, &pen, top + (guint)row, view->area.height - row);
        pen.x += line->indent - (line->bullet ? 2 : 0);
        pen_write(&pen, STYLE_LABEL, line->bullet ? "• " : "", -1);
        const bool unbroken = page_block_of(view->page, line->block)->unbroken;
        for (size_t at = unbroken ? paint_cuts(view, &pen, line, pan) : line->range.start;
             at < line->range.end;) {
            const PageRun run = styled_run(view, at, line->range.end, focused);
            pen_write(&pen, run.style, view->page->text->str + at, (gssize)(run.range.end - at));
            at = run.range.end;
        }
        pen_write(&pen, STYLE_PLAIN, line->is_cut ? "…" : "", -1);
    }
}
