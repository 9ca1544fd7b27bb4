/* Rules and drawings reach beyond the text, so a float's box grows as far as its neighbours allow.
 * Rules stay close to their rows, so tables grow first, and pictures take what is left. */
#include "float.h"

constexpr int CLEARANCE = 2;

/* Moves the edge of the area that faces an obstacle back from it, but not into `core`. The
 * obstacle keeps `share` percent of the white between it and the core. */
static void keep_off(Area *area, Area core, Area obstacle, int share)
{
    const bool is_beside = area_shared_width(core, obstacle) < area_shared_height(core, obstacle);
    if ((is_beside ? area_shared_height(*area, obstacle) : area_shared_width(*area, obstacle)) <= 0)
        return;
    const Area limit = {obstacle.right + (core.left - obstacle.right) * share / 100,
                        obstacle.bottom + (core.top - obstacle.bottom) * share / 100,
                        obstacle.left - (obstacle.left - core.right) * share / 100,
                        obstacle.top - (obstacle.top - core.bottom) * share / 100};
    if (is_beside && obstacle.left + obstacle.right > core.left + core.right)
        area->right = MAX(core.right, MIN(area->right, limit.right));
    else if (is_beside)
        area->left = MIN(core.left, MAX(area->left, limit.left));
    else if (obstacle.top + obstacle.bottom > core.top + core.bottom)
        area->bottom = MAX(core.bottom, MIN(area->bottom, limit.bottom));
    else
        area->top = MIN(core.top, MAX(area->top, limit.top));
}

/* The caption and all the text of the body. */
static Area text_of(const Board *board, const Claim *claim)
{
    Area text = claim->caption;
    for (guint i = board->first; i < board->end; i++) {
        const Line *line = layout_line(board->layout, i);
        if (line->site == claim->site)
            text = area_join(text, line_area(line));
    }
    return text;
}

/* A frame is centred in its lane, however short the lines in it are. */
static Area widest_box(const Board *board, const Claim *claim, Area text)
{
    const int size = board->layout->body.size;
    const Area lane = claim->lane;
    Area area = area_join(text, claim->body);
    const int margin = MIN(area.left - lane.left, lane.right - area.right);
    const bool is_ruled = place_kind_has_steps(claim->kind) || claim->kind == PLACE_LISTING;
    const int inset = is_ruled ? 0 : MAX(margin, 0);
    area = area_join(area, (Area){lane.left + inset, area.top, lane.right - inset, area.bottom});
    area = area_grow(area, 2 * size, size);
    if (lane.left > board->frame->text_left)
        area.left = MAX(area.left, MAX(MIN(lane.left, text.left) - size * 2 / 3, claim->span.left));
    if (lane.right < board->frame->text_right)
        area.right =
            MIN(area.right, MIN(MAX(lane.right, text.right) + size * 2 / 3, claim->span.right));
    return area_join(area_grow(text, CLEARANCE, 0), area_clip(area, board->frame->room));
}

/* Whether the edge of the float's text that faces the area may have a rule beyond it. */
static bool turns_rule_to(const Claim *claim, Area text, Area area)
{
    return place_kind_has_steps(claim->kind) ||
           (area.top < text.top ? text.top < claim->caption.top
                                : text.bottom > claim->caption.bottom);
}

static void keep_off_float(const Board *board, const Claim *claim, Area text, const Claim *other,
                           Area *area)
{
    const int size = board->layout->body.size;
    const Area settled = layout_site(board->layout, other->site)->whole;
    if (!area_is_empty(settled)) {
        keep_off(area, text, settled, 0);
        return;
    }
    const Area theirs = text_of(board, other);
    const bool has_rule = turns_rule_to(claim, text, theirs);
    keep_off(area, text, area_grow(theirs, CLEARANCE, CLEARANCE),
             !turns_rule_to(other, theirs, text) ? 0 : 50);
    if (!other->is_picture || area_is_empty(other->body))
        return;
    if (area_shared_width(other->body, text) <= 0) {
        keep_off(area, text, other->body, 50);
        return;
    }
    const Area core = area_grow(text, 0, has_rule ? size * 2 / 3 : CLEARANCE);
    keep_off(area, area_clip(core, *area), other->body, 0);
}

static Area box_of(const Board *board, const Claim *claim)
{
    const Area text = text_of(board, claim);
    Area area = widest_box(board, claim, text);
    /* Text beside the room of a picture must narrow it, and not cut it short. */
    const int size = board->layout->body.size;
    const Area core = area_join(text, area_grow(claim->body, 0, -size));
    for (guint i = board->first; i < board->end; i++) {
        const Line *line = layout_line(board->layout, i);
        if (!line->site)
            keep_off(&area, core, area_grow(line_ink(board->layout, line), CLEARANCE, CLEARANCE),
                     0);
    }
    for (guint i = 0; i < board->claims->len; i++) {
        if (board_claim(board, i) != claim)
            keep_off_float(board, claim, claim->is_picture ? core : text, board_claim(board, i),
                           &area);
    }
    return area;
}

static Area without_caption(const Claim *claim, Area whole)
{
    const Area caption = claim->caption;
    if (claim->body.left > caption.right && claim->body.top <= caption.top)
        whole.left = caption.right + CLEARANCE;
    else if (claim->body.right < caption.left && claim->body.bottom >= caption.bottom &&
             claim->body.top <= caption.top)
        whole.right = caption.left - CLEARANCE;
    else if (claim->body.top < caption.top)
        whole.bottom = caption.top - 1;
    else
        whole.top = caption.bottom + 1;
    return whole;
}

void float_record_boxes(const Board *board)
{
    for (guint i = 0; i < 2 * board->claims->len; i++) {
        const Claim *claim = board_claim(board, i % board->claims->len);
        if (claim->is_picture != (i >= board->claims->len))
            continue;
        FloatSite *site = layout_site(board->layout, claim->site);
        site->whole = box_of(board, claim);
        if (!area_is_empty(claim->body))
            site->body = without_caption(claim, site->whole);
    }
}
