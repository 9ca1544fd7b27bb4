/* Divides the screen among the panes. */
#pragma once

#include "refdesk/config/settings.h"
#include "refdesk/ui/grid.h"

typedef enum { PANE_LIST, PANE_REVIEW, PANE_PAPER, PANE_COUNT } Pane;

typedef struct {
    /* What the user has chosen. */
    Rect screen;
    Pane focus;
    bool zoomed;
    int list_percent[2]; /* stacked, and beside; 0 until it is dragged */
    int review_percent;  /* of the room that it shares with the paper; 0 until it is dragged */

    /* What tiling_divide works out. Each is empty where it is hidden. */
    struct Tiles {
        Rect header;
        Rect panes[PANE_COUNT];
        Rect tab_line;
        Rect menu;
        Rect footer;
        Rect list_divider;
        Rect paper_divider;
        bool beside;
    } tiles;
} Tiling;

typedef struct {
    const Settings *settings;
    size_t reviews; /* in the whole input, so that a query does not move the panes */
    bool has_paper;
    int paper_columns; /* that it needs for what it is aimed at */
    bool has_menu;
    bool menu_fills_screen;
} TilingNeeds;

void tiling_divide(Tiling *tiling, const TilingNeeds *needs);

/* Both move a divider to a cell. */
void tiling_drag_list(Tiling *tiling, int x, int y);
void tiling_drag_paper(Tiling *tiling, int x, int y);
