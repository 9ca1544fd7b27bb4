#include "frame.h"

#include "hints.h"

static void paint_divider(Grid *grid, Rect area)
{
    for (int line = 0; line < area.height; line++) {
        Pen pen = grid_pen(grid, area, line);
        pen_fill(&pen, STYLE_RULE, area.width == 1 ? "│" : "─", pen.end);
    }
}

bool frame_paint(Header *header, Stage *stage, Grid *grid)
{
    const struct Tiles *tiles = &stage->tiling.tiles;
    const bool has_menu = menu_kind(stage->menu) != nullptr;
    const bool has_prompt = prompt_kind(stage->prompt) != nullptr;
    const Pane focus = stage->tiling.focus;
    grid_reset(grid, stage->tiling.screen.width, stage->tiling.screen.height);
    header_paint(header, stage, grid);
    const ListScene scene = {.desk = stage->desk,
                             .list = stage->list,
                             .keymap = stage->keymap,
                             .area = tiles->panes[PANE_LIST],
                             .focused = focus == PANE_LIST && !has_menu,
                             .maths = stage->maths};
    const bool unfinished = columns_paint(stage->columns, &scene, grid);
    if (tiles->beside)
        paint_divider(grid, tiles->list_divider);
    if (has_menu) {
        menu_paint(stage->menu, grid, tiles->menu);
    } else {
        review_pane_paint(stage->review, grid, tiles->tab_line, focus == PANE_REVIEW);
        if (tiles->paper_divider.width == 1)
            paint_divider(grid, tiles->paper_divider);
        paper_pane_paint(stage->paper, grid, tiles->panes[PANE_PAPER], focus == PANE_PAPER);
    }
    const int below = MAX(tiles->footer.y - has_prompt, 0);
    message_paint(stage->message, grid,
                  has_prompt ? prompt_paint(stage->prompt, grid, below) : below);
    if (!has_prompt || below < tiles->footer.y)
        hints_paint(stage, grid);
    return unfinished;
}
