/* Gives each caption the strip of the page in which its body may stand. */
#include "float.h"

static Line *board_line(const Board *board, guint position)
{
    return position >= board->first && position < board->end ? layout_line(board->layout, position)
                                                             : nullptr;
}

/* True where something that runs across both areas stands between their heights. */
static bool are_parted(const Board *board, Area a, Area b)
{
    const Area between = {0, MIN(a.bottom, b.bottom), 0, MAX(a.top, b.top)};
    for (guint i = board->first; i < board->end; i++) {
        const Line *line = layout_line(board->layout, i);
        const Area area = line_area(line);
        if ((board->walls[i] == WALL_HIGH || line->role == LINE_CAPTION) &&
            area_shared_height(area, between) > 0 && area_shared_width(area, a) > 0 &&
            area_shared_width(area, b) > 0)
            return true;
    }
    return false;
}

static bool may_be_body(const Board *board, guint position)
{
    const Line *line = board_line(board, position);
    return line && !line->site && board->walls[position] != WALL_HIGH;
}

/* The white between two floats that stand side by side. A file draws all of the left one first,
 * so it is the widest that any cut in the order of drawing leaves. It has no width where they
 * stand one above the other. */
static Area find_white(const Board *board, const Claim *left, const Claim *right)
{
    Area white = {.left = left->caption.right, .right = right->caption.left};
    const bool are_level = area_shared_height(left->caption, right->caption) > 0;
    if (left->first > right->first)
        return are_level || left->lane.right < right->lane.left ? white : (Area){};
    for (guint i = left->first - 1; may_be_body(board, i); i--) {
        const Line *line = board_line(board, i);
        if (line->right >= white.right || line->top > left->caption.top)
            break;
        white.left = MAX(white.left, line->right);
    }
    for (guint i = right->end; may_be_body(board, i); i++) {
        const Line *line = board_line(board, i);
        if (line->left <= white.left || line->top < right->caption.top)
            break;
        white.right = MIN(white.right, line->left);
    }
    const guint between = right->first - left->end;
    g_autofree int *starts = g_new(int, between + 1);
    starts[between] = white.right;
    for (guint i = between; i-- > 0;)
        starts[i] = MIN(starts[i + 1], board_line(board, left->end + i)->left);
    Area widest = {};
    for (int end = white.left, i = 0; i <= (int)between; i++) {
        if (starts[i] - end > widest.right - widest.left)
            widest = (Area){.left = end, .right = starts[i]};
        end = MAX(end, board_line(board, left->end + (guint)i)->right);
    }
    return !widest.right && are_level ? white : widest;
}

/* A caption of several lines is as wide as its float. One of a single line is centred on it, or
 * else both start at the left of theirs. */
static int find_gutter(const Board *board, const Claim *left, const Claim *right, Area white)
{
    const int size = board->layout->body.size;
    const int margin = left->caption.left - left->span.left;
    const int left_end = left->caption.right + margin;
    const int right_start = right->caption.left - (right->span.right - right->caption.right);
    int gutter = left_end + size / 2;
    if (margin < size && left->end - left->first > 1)
        gutter = white.left;
    else if (right_start > left_end - size && right_start < left_end + 4 * size)
        gutter = (left_end + right_start) / 2;
    else if (right->end - right->first > 2 || margin < size)
        gutter = white.right;
    const int slack = MIN(size * 2 / 3, (white.right - white.left) / 2);
    return CLAMP(gutter, white.left + slack, white.right - slack);
}

static void yield_to(const Board *board, Claim *claim, guint position)
{
    const Line *line = board_line(board, position);
    const int gap = board->layout->body.size / 5;
    if (!line || board->walls[position] != WALL_HIGH)
        return;
    if (line->left >= claim->caption.right)
        claim->span.right = MIN(claim->span.right, line->left - gap);
    else if (line->right <= claim->caption.left)
        claim->span.left = MAX(claim->span.left, line->right + gap);
}

/* Prose that runs round the float, or in the next column, takes its part of the page. The line
 * beside the caption may be indented or short, so the next counts too. */
static void yield_to_prose(const Board *board, Claim *claim)
{
    for (guint i = board->first; i < board->end; i++) {
        if (board->walls[i] == WALL_HIGH &&
            area_shared_height(line_area(board_line(board, i)), claim->caption) > 0) {
            yield_to(board, claim, i);
            yield_to(board, claim, i + 1);
        }
    }
}

/* A short caption at the left says nothing of its figure's width, but the labels that were drawn
 * just before it do. Those that follow a table's caption may be its rows. */
static void widen_to_labels(const Board *board, Claim *claim)
{
    int right = 0;
    guint i = claim->first - 1;
    for (; may_be_body(board, i) && board_line(board, i)->top < claim->caption.top; i--)
        right = MAX(right, board_line(board, i)->right);
    const Line *before = board_line(board, i);
    if (!place_kind_is_picture(claim->kind) || board->frame->page == 1 ||
        claim->end - claim->first > 1 ||
        claim->caption.left > board->frame->text_left + board->layout->body.size ||
        right < claim->lane.right + 3 * board->layout->body.size ||
        (before && before->site &&
         !place_kind_is_picture(layout_site(board->layout, before->site)->kind)))
        return;
    claim->lane.right = claim->caption.right = MIN(right, claim->span.right);
}

void float_find_lanes(const Board *board)
{
    for (guint i = 0; i < board->claims->len; i++) {
        Claim *claim = board_claim(board, i);
        claim->span = area_join(claim->lane, (Area){board->frame->text_left, claim->lane.top,
                                                    board->frame->text_right, claim->lane.bottom});
        yield_to_prose(board, claim);
        widen_to_labels(board, claim);
    }
    for (guint i = 0; i < board->claims->len * board->claims->len; i++) {
        Claim *left = board_claim(board, i / board->claims->len);
        Claim *right = board_claim(board, i % board->claims->len);
        if (left->caption.right >= right->caption.left ||
            area_shared_width(left->span, right->span) <= 0 ||
            are_parted(board, left->caption, right->caption))
            continue;
        const Area white = find_white(board, left, right);
        if (white.right <= white.left)
            continue;
        const int gutter = find_gutter(board, left, right, white);
        left->span.right = MIN(left->span.right, gutter);
        right->span.left = MAX(right->span.left, gutter);
    }
    for (guint i = 0; i < board->claims->len; i++) {
        Claim *claim = board_claim(board, i);
        claim->lane = area_clip(claim->lane, claim->span);
    }
}

/* True where no running text and no other float stands beside the area, within the claim's span. */
static bool is_alone(const Board *board, const Claim *claim, Area area)
{
    for (guint i = board->first; i < board->end; i++) {
        const Line *line = layout_line(board->layout, i);
        if (line->site != claim->site && (line->site || board->walls[i] != WALL_NONE) &&
            !claim_reaches(claim, line) && area_shared_width(claim->span, line_area(line)) > 0 &&
            area_shared_height(line_area(line), area) > line->size / 3)
            return false;
    }
    return true;
}

Reach float_reach_widely(const Board *board, Claim *claim, FloatSide side)
{
    const Reach reach = float_reach(board, claim, side);
    const int size = board->layout->body.size;
    const Area lane = claim->lane;
    const bool is_picture = place_kind_is_picture(claim->kind) || area_is_empty(reach.rows);
    const bool sticks_out =
        !area_is_empty(reach.rows) &&
        (reach.rows.right > lane.right + 3 * size || reach.rows.left < lane.left - 3 * size);
    const bool fills_lane = claim->end - claim->first > 2;
    if (!sticks_out &&
        (fills_lane ||
         !is_alone(board, claim, area_join(claim->caption, is_picture ? reach.room : reach.rows))))
        return reach;
    /* A float across the columns has its caption in the middle or at the left. */
    const bool is_shared =
        claim->span.left > board->frame->text_left || claim->span.right < board->frame->text_right;
    if (!sticks_out && !is_shared && claim->caption.left > board->frame->text_left + size)
        return reach;
    claim->lane = claim->span;
    return float_reach(board, claim, side);
}
