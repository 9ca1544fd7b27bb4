#include "view.h"

#include <stdlib.h>

constexpr int DOUBLE_MARGIN_FROM_COLUMNS = 50;
constexpr int FIRST_COLUMNS = 80;
constexpr int OFF_SCREEN = 1 << 20;

int view_margin_columns(int width, bool has_numbers)
{
    const bool is_double = has_numbers && width >= DOUBLE_MARGIN_FROM_COLUMNS;
    return (is_double ? 2 : 1) * VIEW_NOTE_COLUMNS + 1;
}

int view_gutter(const View *view)
{
    const Page *page = view->page;
    const int wanted =
        page->has_margin ? view_margin_columns(view->area.width, page->numbers != nullptr) : 1;
    return view->area.width > 2 * wanted + 2 ? wanted : 0;
}

static int view_columns(const View *view)
{
    return view->area.width - view_gutter(view) - 1;
}

PictureOrder view_order(const View *view, const Clipping *clipping)
{
    return (PictureOrder){*clipping, view->pictures->graphics, view_columns(view),
                          view->area.height};
}

static int rows_of_picture(const Clipping *clipping, const void *data)
{
    const View *view = data;
    const PictureOrder order = view_order(view, clipping);
    const Picture *picture = view->pictures->find(view->pictures->data, &order);
    return !picture ? picture_expected_rows(&order) : picture->failure ? -1 : picture->rows;
}

void view_rewrap(View *view)
{
    g_clear_pointer(&view->lines, g_array_unref);
    if (!view->page)
        return;
    g_autoptr(GArray) sought =
        view->hits ? g_array_copy(view->hits) : g_array_new(FALSE, FALSE, sizeof(TextRange));
    if (view->words.end > view->words.start)
        text_merge_ranges(g_array_append_val(sought, view->words));
    view->lines = wrap_page_with(view->page, view_columns(view), view->prose_width,
                                 &(WrapPictures){rows_of_picture, view, sought});
}

void view_list_pictures(const View *view, int first, int count, GArray *orders)
{
    for (int at = MAX(first, 0); at < first + count; at++) {
        const ScreenLine *line = view_line(view, (guint)at);
        if (!line || !(line->picture_row == 1 || (line->picture_row && at == first)))
            continue;
        const PictureOrder order =
            view_order(view, page_clipping_of(view->page, page_block_of(view->page, line->block)));
        g_array_append_val(orders, order);
    }
}

const ScreenLine *view_line(const View *view, guint index)
{
    return index < view->lines->len ? &g_array_index(view->lines, ScreenLine, index) : nullptr;
}

static int last_top_line(const View *view)
{
    return MAX((int)view->lines->len - MAX(view->area.height, 1), 0);
}

guint view_top_line(const View *view)
{
    guint top = wrap_line_at(view->lines, view->top);
    for (int row = 1; row <= view->top_row && view_line(view, top + 1) &&
                      view_line(view, top + 1)->picture_row == row + 1;
         row++)
        top++;
    return MIN(top, (guint)last_top_line(view));
}

int view_line_at(const View *view, size_t offset)
{
    return (int)wrap_line_at(view->lines, offset);
}

static void set_top_line(View *view, int line)
{
    const ScreenLine *top = view_line(view, (guint)CLAMP(line, 0, last_top_line(view)));
    view->top = top ? top->range.start : 0;
    view->top_row = top ? MAX(top->picture_row - 1, 0) : 0;
}

bool view_shows(const View *view, size_t offset)
{
    const int row = view_line_at(view, offset) - (int)view_top_line(view);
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
    const ScreenLine *top = view_line(view, view_top_line(view));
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
                   .pictures = view->pictures,
                   .link = -1,
                   .hit = -1};
    view_rewrap(view);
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
    if (area.width != former.width || view->page->clippings)
        view_rewrap(view);
    if (!link_was_shown)
        keep_link_in_sight(view);
}

void view_mark_hits(View *view, GArray *hits)
{
    const bool had_hits = view->hits && view->hits->len;
    g_clear_pointer(&view->hits, g_array_unref);
    view->hits = hits;
    if (view->page->clippings && (had_hits || hits->len))
        view_rewrap(view);
    view->hit = (guint)view->hit < hits->len ? view->hit : -1;
}

ViewSpot view_spot(const View *view)
{
    const ScreenLine *top =
        view->page ? view_line(view, wrap_line_at(view->lines, view->top)) : nullptr;
    if (!top)
        return (ViewSpot){0};
    const Link *link = view_link(view);
    const size_t start = page_block_of(view->page, top->block)->range.start;
    ViewSpot spot = {.block = top->block,
                     .offset = (gssize)view->top - (gssize)start,
                     .row = view->top_row,
                     .has_link = link != nullptr};
    if (link) {
        spot.link = *link;
        spot.link_passage = view_block_at(view, link->range.start)->passage;
    }
    return spot;
}

/* Targets are numbered anew when the paper arrives, so a place in the same passage will do. Of
 * several that are alike, it is the first from the top on. */
static int find_link(const View *view, const ViewSpot *spot)
{
    int best = -1;
    int best_score = 0;
    const Link *link = nullptr;
    for (int i = 0; (link = page_link_of(view->page, i)); i++) {
        if (link->kind != spot->link.kind || !place_equal(&link->place, &spot->link.place) ||
            view_block_at(view, link->range.start)->passage != spot->link_passage)
            continue;
        const bool is_same = link->value == spot->link.value;
        const int score = is_same ? 2 + (link->range.start >= view->top) : spot->link_passage >= 0;
        if (score > best_score) {
            best = i;
            best_score = score;
        }
    }
    return best;
}

void view_restore(View *view, const ViewSpot *spot)
{
    if (!view->page || view->page->blocks->len == 0)
        return;
    const Block *block = page_block_of(view->page, MIN(spot->block, view->page->blocks->len - 1));
    view->top = MIN((size_t)MAX((gssize)block->range.start + spot->offset, 0), block->range.end);
    view->top_row = spot->row;
    view->link = spot->has_link ? find_link(view, spot) : -1;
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
    const ScreenLine *line = nullptr;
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
    const int first = view_line_at(view, range.start);
    const int last = view_line_at(view, range.end > range.start ? range.end - 1 : range.end);
    if (first < top || last >= top + view->area.height)
        set_top_line(view, first < top ? first : MIN(first, last - view->area.height + 1));
}

void view_aim(View *view, TextRange range, int context)
{
    view->target = range;
    view->pan = 0;
    const int line = CLAMP(view_line_at(view, range.start) - context, 0, (int)view->lines->len - 1);
    view->top = view_line(view, (guint)line)->range.start;
    view->top_row = MAX(view_line(view, (guint)line)->picture_row - 1, 0);
    view->link = -1;
    const int index = (int)ranges_search(view->page->links, range.start);
    const Link *link = page_link_of(view->page, index);
    if (link && link->range.end <= range.end)
        view->link = index;
}

int view_column_of(const View *view, size_t offset)
{
    const ScreenLine *line = view_line(view, (guint)view_line_at(view, offset));
    return line->indent + glyph_width(view->page->text->str + line->range.start,
                                      (gssize)(MAX(offset, line->range.start) - line->range.start));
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

/* Pans a table so that the byte is in sight, and leaves it be where it is. */
static void pan_to(View *view, size_t offset)
{
    const int column = view_block_at(view, offset)->unbroken ? view_column_of(view, offset) : 0;
    view->pan = column < text_columns(view) * 3 / 4 ? 0 : column - text_columns(view) / 3;
}

void view_highlight(View *view, TextRange words)
{
    const bool is_same = words.start == view->words.start && words.end == view->words.end;
    view->words = words;
    if (!is_same && view->page->clippings)
        view_rewrap(view);
}

void view_reveal_words(View *view)
{
    const TextRange words = view->words;
    if (words.end <= words.start)
        return;
    const int margin = MIN(view->area.height / 4, 3);
    const int last = view_line_at(view, words.end - 1) + margin - (int)view_top_line(view);
    if (last >= view->area.height || !view_shows(view, words.start)) {
        set_top_line(view, view_line_at(view, words.start) - margin);
        keep_link_in_sight(view);
    }
    pan_to(view, words.start);
}

void view_go_to_hit(View *view, int hit)
{
    view->hit = hit;
    const size_t start = g_array_index(view->hits, TextRange, hit).start;
    if (!view_shows(view, start))
        set_top_line(view, view_line_at(view, start) - view->area.height / 3);
    pan_to(view, start);
    keep_link_in_sight(view);
}

char *view_position(const View *view)
{
    const int last = view->page ? last_top_line(view) : 0;
    const int top = last ? (int)view_top_line(view) : 0;
    if (top == 0 || top == last)
        return g_strdup(last == 0 ? "All" : top == 0 ? "Top" : "End");
    return g_strdup_printf("%d%%", (int)(100 * (gint64)top / last));
}
