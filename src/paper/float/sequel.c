/* A table that is cut at the foot of a column goes on at the head of the next, with no caption. */
#include "float.h"

constexpr int LEAST_LIKENESS = 50;

/* The rows that end with this line, as far as they stand in its column. */
static Area rows_up_to(const Layout *layout, guint position)
{
    const Line *last = layout_line(layout, position);
    Area rows = {};
    for (const Line *line; (line = layout_line(layout, position)) && line->site == last->site &&
                           line->role == LINE_VERBATIM && line->part == last->part;
         position--)
        rows = area_join(rows, line_area(line));
    return rows;
}

static bool follows_cut_table(const Board *board, guint position)
{
    const Layout *layout = board->layout;
    const Line *line = layout_line(layout, position);
    const Line *last = layout_line(layout, position - 1);
    return last && !line->site && last->site && last->role == LINE_VERBATIM &&
           layout_site(layout, last->site)->kind == PLACE_TABLE &&
           sizes_match(line->size, last->size) && line->page <= last->page + 1 &&
           last->base * 3 > layout_frame(layout, last->frame)->height * 2 &&
           line->base * 4 < board->frame->height;
}

void float_continue_tables(const Board *board)
{
    for (guint i = board->first; i < board->end; i++) {
        if (!follows_cut_table(board, i))
            continue;
        const Line *line = layout_line(board->layout, i);
        const Area before = rows_up_to(board->layout, i - 1);
        const int size = board->layout->body.size;
        const int shift =
            line->frame == line[-1].frame ? line->column_left - line[-1].column_left : 0;
        Claim claim = {.kind = PLACE_TABLE, .site = line[-1].site, .part = line[-1].part + 1};
        claim.lane =
            (Area){before.left + shift - size, board->frame->room.top,
                   MAX(before.right + shift + size, line->column_right), board->frame->room.bottom};
        claim.caption =
            (Area){claim.lane.left, line->top - size, claim.lane.right, line->top - size / 2};
        const Reach reach = float_reach(board, &claim, SIDE_BELOW);
        if (reach.likeness < LEAST_LIKENESS ||
            ABS(reach.rows.left - before.left - shift) > size / 2)
            continue;
        claim.body = reach.rows;
        claim_take_lines(board, &claim);
    }
}
