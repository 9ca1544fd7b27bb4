#include "tiling.h"

#include "ui/widget/title.h"

#include <string.h>

enum {
    BESIDE_FROM_COLUMNS = 160,
    PAPER_BESIDE_FROM_COLUMNS = 80,
    REVIEW_LEAST_COLUMNS = 32,
    CROWDED_REVIEW_PERCENT = 35,
    LIST_BESIDE_COLUMNS = 76,
    READER_MARGINS = 3,
    ROOMY_FROM_LINES = 30,
    SPLIT_FROM_LINES = 6,
    MENU_LEAST_LINES = 10,
    LEAST_PERCENT = 10,
    MOST_PERCENT = 90,
};

static int review_percent(const Tiling *tiling)
{
    return tiling->review_percent ? tiling->review_percent : 50;
}

/* With its heading. */
static int list_lines(const Tiling *tiling, const TilingNeeds *needs, int body_lines)
{
    const int dragged = tiling->list_percent[0];
    const int percent = dragged ? dragged : settings_number(needs->settings, SETTING_LIST_SIZE);
    const int share = CLAMP((body_lines * percent + 50) / 100, 2, body_lines - 2);
    const size_t reviews = needs->reviews;
    const int lines = dragged || reviews >= (size_t)share ? share : (int)MAX(reviews, 1) + 1;
    if (needs->has_paper && tiling->focus != PANE_LIST)
        return body_lines < ROOMY_FROM_LINES ? 1 : MIN(lines, 4);
    return lines;
}

static void split_list(Tiling *tiling, const TilingNeeds *needs, Rect *body)
{
    const Settings *settings = needs->settings;
    const char *wanted = settings->values[SETTING_LAYOUT];
    tiling->tiles.beside = strcmp(wanted, "auto") == 0
                               ? body->width >= BESIDE_FROM_COLUMNS && !needs->has_paper
                               : strcmp(wanted, "beside") == 0;
    if (!tiling->tiles.beside) {
        tiling->tiles.panes[PANE_LIST] =
            rect_cut_top(body, list_lines(tiling, needs, body->height));
        tiling->tiles.list_divider = (Rect){body->x, body->y, body->width, 1};
        return;
    }
    const int share = body->width * settings_number(settings, SETTING_LIST_SIZE) / 100;
    const int spare = body->width - settings_number(settings, SETTING_TEXT_WIDTH) - READER_MARGINS;
    const int least = MIN(MAX(LIST_BESIDE_COLUMNS, spare), body->width / 2);
    const int usual = MAX(share, least);
    tiling->tiles.panes[PANE_LIST] = rect_cut_left(
        body, tiling->list_percent[1] ? (body->width * tiling->list_percent[1] + 50) / 100 : usual);
    tiling->tiles.list_divider = rect_cut_left(body, 1);
}

/* The review's title line runs over a paper that stands beside it. A wide table takes columns
 * from the review, or else stands below it, until the user drags the divider. */
static void split_paper(Tiling *tiling, const TilingNeeds *needs, Rect body)
{
    tiling->tiles.tab_line = rect_cut_top(&body, 1);
    const int usual = (body.width * review_percent(tiling) - 50) / 100 - 1;
    const int spare = tiling->review_percent ? usual : body.width - needs->paper_columns - 1;
    const bool is_crowded = spare < MIN(usual, REVIEW_LEAST_COLUMNS);
    if (!needs->has_paper) {
        tiling->tiles.panes[PANE_REVIEW] = body;
    } else if (body.width >= PAPER_BESIDE_FROM_COLUMNS && !is_crowded) {
        tiling->tiles.panes[PANE_REVIEW] = rect_cut_left(&body, MIN(usual, spare));
        tiling->tiles.paper_divider = rect_cut_left(&body, 1);
        tiling->tiles.panes[PANE_PAPER] = body;
    } else {
        const int percent = is_crowded ? CROWDED_REVIEW_PERCENT : review_percent(tiling);
        tiling->tiles.panes[PANE_REVIEW] = rect_cut_top(&body, body.height * percent / 100 - 1);
        tiling->tiles.paper_divider = (Rect){body.x, body.y, body.width, 1};
        tiling->tiles.panes[PANE_PAPER] = body;
    }
}

static void split_body(Tiling *tiling, const TilingNeeds *needs, Rect body)
{
    const bool alone = tiling->zoomed || body.height < SPLIT_FROM_LINES;
    if (needs->has_menu) {
        if (!alone && !needs->menu_fills_screen && body.height > MENU_LEAST_LINES)
            split_list(tiling, needs, &body);
        tiling->tiles.menu = body;
    } else if (!alone) {
        split_list(tiling, needs, &body);
        split_paper(tiling, needs, body);
    } else {
        if (tiling->focus == PANE_REVIEW && body.height > 1)
            tiling->tiles.tab_line = rect_cut_top(&body, 1);
        tiling->tiles.panes[tiling->focus] = body;
    }
}

void tiling_divide(Tiling *tiling, const TilingNeeds *needs)
{
    Rect rest = tiling->screen;
    tiling->tiles = (struct Tiles){.header = rect_cut_top(&rest, rest.height >= 3)};
    const Rect body = rect_cut_top(&rest, MAX(rest.height - 1, 1));
    tiling->tiles.footer = rest;
    split_body(tiling, needs, body);
}

static int percent_of(int offset, int whole)
{
    return CLAMP((100 * offset + whole / 2) / MAX(whole, 1), LEAST_PERCENT, MOST_PERCENT);
}

void tiling_drag_list(Tiling *tiling, int x, int y)
{
    const struct Tiles *tiles = &tiling->tiles;
    const int top = tiles->header.height;
    tiling->list_percent[tiles->beside] = tiles->beside
                                              ? percent_of(x, tiling->screen.width)
                                              : percent_of(y - top, tiles->footer.y - top);
}

void tiling_drag_paper(Tiling *tiling, int x, int y)
{
    const struct Tiles *tiles = &tiling->tiles;
    const Rect review = tiles->panes[PANE_REVIEW];
    tiling->review_percent = tiles->paper_divider.width == 1
                                 ? percent_of(x - review.x + 2, tiling->screen.width - review.x)
                                 : percent_of(y - review.y + 1, tiles->footer.y - review.y);
}
