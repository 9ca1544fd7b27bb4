#include "pictures.h"

#include <string.h>

void pictures_in_sight(const PaperView *shown, GArray *orders)
{
    const View *view = &shown->view;
    if (!shown->paper)
        return;
    const int top = (int)view_top_line(view);
    const int end = top + view->area.height;
    const int spot = CLAMP(view_line_at(view, view->target.start), top, end);
    view_list_pictures(view, spot, end - spot, orders);
    view_list_pictures(view, top, spot - top, orders);
}

void pictures_nearby(const PaperView *shown, GArray *orders)
{
    const View *view = &shown->view;
    if (!shown->paper)
        return;
    const int top = (int)view_top_line(view);
    const int reach = shown->is_printed ? PICTURE_ROWS : view->area.height;
    view_list_pictures(view, top + view->area.height, reach, orders);
    view_list_pictures(view, top - reach, reach, orders);
}

void pictures_at(const Paper *paper, const PaperSpot *spot, bool is_printed, PictureOrder room,
                 GArray *orders)
{
    constexpr guint blocks_in_sight = 4;
    const guint end = MIN(spot->block + (is_printed ? 1 : blocks_in_sight), paper->blocks->len);
    for (guint block = spot->block; block < end; block++) {
        room.clipping = is_printed ? paper_spot_on_page(paper, spot, spot->page)
                                   : clipping_of_block(paper, block);
        if (graphics_can_show(&room.graphics, &room.clipping))
            g_array_append_val(orders, room);
    }
}

static int widest_line(const char *text)
{
    int most = 0;
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        most = MAX(most, glyph_width(text, (gssize)length));
    }
    return most;
}

int pictures_columns_for(const Paper *paper, const PaperSpot *spot, const Graphics *graphics,
                         bool is_printed)
{
    if (!spot->found && !is_printed)
        return 0;
    const PictureOrder order = {is_printed ? clipping_of_page(paper, MAX(spot->page, 1), nullptr)
                                           : clipping_of_block(paper, spot->block),
                                .graphics = *graphics};
    if (graphics_can_show(graphics, &order.clipping))
        return picture_least_columns(&order);
    int most = 0;
    const BlockRange blocks = paper_spot_blocks(paper, spot);
    for (guint i = blocks.first; i < blocks.end; i++) {
        const PaperBlock *block = paper_block(paper, i);
        if (block->kind == PAPER_LINES && !block->is_equation && strchr(block->text, '\n'))
            most = MAX(most, widest_line(block->text));
    }
    return most;
}
