#include "paper_view.h"

void paper_view_show_other(PaperView *shown, Page *page)
{
    g_clear_pointer(&shown->seams, g_array_unref);
    view_show(&shown->view, page);
    *shown = (PaperView){.view = shown->view};
}

void paper_view_reflow(PaperView *shown, const Dossier *dossier, const PaperLook *look)
{
    GArray *seams = g_array_new(FALSE, FALSE, sizeof(Seam));
    paper_view_show_other(shown, paper_page(dossier, look, seams));
    shown->paper = dossier->paper;
    shown->seams = seams;
}

void paper_view_print(PaperView *shown, const Paper *paper, const PaperSpot *spot)
{
    paper_view_show_other(shown, paper_printed_pages(paper, spot));
    shown->paper = paper;
    shown->is_printed = true;
}

static const Block *printed_page(const PaperView *shown, int page)
{
    return page_block_of(shown->view.page, (guint)CLAMP(page, 1, shown->paper->pages) - 1);
}

static void scroll_to_row(PaperView *shown, int page, int row)
{
    view_aim(&shown->view, printed_page(shown, page)->range, -MAX(row, 0));
    shown->view.target = (TextRange){};
}

void paper_view_go_to_page(PaperView *shown, int page)
{
    scroll_to_row(shown, page, 0);
}

static void land_on_printed_page(PaperView *shown, const PaperSpot *spot)
{
    const View *view = &shown->view;
    const Clipping *clipping = page_clipping_of(view->page, printed_page(shown, spot->page));
    const PictureOrder order = clipping ? view_order(view, clipping) : (PictureOrder){};
    const int row = clipping ? picture_row_of_mark(&order) : 0;
    scroll_to_row(shown, spot->page, row - MIN(view->area.height / 5, 4));
}

/* An equation needs the words that lead to it, as far as it leaves room for them. */
static void land_in_text(PaperView *shown, const PaperSpot *spot)
{
    View *view = &shown->view;
    const BlockRange blocks = paper_spot_blocks(shown->paper, spot);
    const TextRange range = seams_range_of_blocks(shown->seams, blocks);
    view_highlight(view, seams_range_of_words(shown->seams, shown->paper, spot));
    const int lines = view_line_at(view, range.end + 1) - view_line_at(view, range.start);
    const bool is_display = paper_block(shown->paper, blocks.first)->kind == PAPER_LINES;
    view_aim(view, range,
             is_display ? MAX(MIN(view->area.height / 3, view->area.height - lines), 0) : 0);
    view_reveal_words(view);
}

void paper_view_land(PaperView *shown, const PaperSpot *spot)
{
    View *view = &shown->view;
    shown->spot = *spot;
    if (shown->is_printed) {
        land_on_printed_page(shown, spot);
    } else if (spot->found || spot->enclosing) {
        land_in_text(shown, spot);
    } else {
        view_highlight(view, (TextRange){});
        view_aim(view, (TextRange){}, 0);
    }
    shown->landing = view->top;
    shown->landing_row = view->top_row;
}

bool paper_view_is_at_landing(const PaperView *shown)
{
    return shown->view.top == shown->landing && shown->view.top_row == shown->landing_row;
}

/* The one that has the line a third of the way down. */
static int printed_page_in_view(const View *view)
{
    const guint line = view_top_line(view) + (guint)view->area.height / 3;
    return (int)view_line(view, MIN(line, view->lines->len - 1))->block + 1;
}

bool paper_view_shows_spot(const PaperView *shown)
{
    const View *view = &shown->view;
    if (!shown->spot.found && !shown->spot.enclosing)
        return false;
    if (paper_view_is_at_landing(shown))
        return true;
    if (shown->is_printed)
        return printed_page_in_view(view) == shown->spot.page;
    const int top = (int)view_top_line(view);
    return view_line_at(view, view->target.start) < top + view->area.height &&
           view_line_at(view, view->target.end + 1) > top;
}

PaperSpot paper_view_reading(const PaperView *shown)
{
    const View *view = &shown->view;
    if (paper_view_shows_spot(shown))
        return shown->spot;
    if (!shown->is_printed)
        return seams_spot_at(shown->seams, shown->paper,
                             view_line(view, view_top_line(view))->range.start);
    PaperSpot spot = {.page = printed_page_in_view(view), .found = true};
    while (spot.block + 1 < shown->paper->blocks->len &&
           paper_block(shown->paper, spot.block)->page < spot.page)
        spot.block++;
    return spot;
}
