/* A page in a rectangle: scrolling, the selected link and hits, once for every pane. */
#pragma once

#include "refdesk/page/wrap.h"
#include "refdesk/ui/grid.h"

/* For a note in the margin, or a printed line's number. */
constexpr int VIEW_NOTE_COLUMNS = 4;

/* Where a view gets its pictures. */
typedef struct {
    Graphics graphics;
    Picture *(*find)(const void *data, const PictureOrder *order); /* nullptr until it is made */
    const void *data;
} ViewPictures;

typedef struct {
    Page *page; /* owned; nullptr while there is nothing to show */
    GArray *lines;
    GArray *hits; /* TextRange, or nullptr */
    Rect area;
    int prose_width;
    size_t top;       /* a byte on the first line shown, so that it outlasts rewrapping */
    int top_row;      /* where that line is a picture's first, how many of its rows lie above */
    int pan;          /* columns of a table that lie to the left of the view */
    int link;         /* the selected one, or -1 */
    int hit;          /* the one last moved to, or -1 */
    TextRange target; /* marked with a bar; empty for none */
    TextRange words;  /* highlighted; empty for none */
    const ViewPictures *pictures; /* borrowed; needed for a page with clippings */
} View;

/* A position that can be found again in a page that has been rebuilt. */
typedef struct {
    guint block;
    gssize offset; /* of the top, from the block's start */
    int row;       /* as View's top_row */
    bool has_link;
    Link link;
    int link_passage; /* that its block shows */
} ViewSpot;

/* Takes the page, which may be nullptr, and starts at its top. */
void view_show(View *view, Page *page);
/* An empty area hides the view, which keeps its last shape and so its position. */
void view_place(View *view, Rect area, int prose_width);
/* Takes the array of TextRange. */
void view_mark_hits(View *view, GArray *hits);

/* After a picture has been made, since only then is its height known. */
void view_rewrap(View *view);

ViewSpot view_spot(const View *view);
void view_restore(View *view, const ViewSpot *spot);

const ScreenLine *view_line(const View *view, guint index);
/* The index of the line that holds a byte of the page. */
int view_line_at(const View *view, size_t offset);
guint view_top_line(const View *view);
/* With the bar. In a narrow view, notes lie over the numbers instead of beside them. */
int view_margin_columns(int width, bool has_numbers);
int view_gutter(const View *view);
bool view_shows(const View *view, size_t offset);
/* nullptr where none is selected. */
const Link *view_link(const View *view);
/* The column of a byte of the page, before any panning. */
int view_column_of(const View *view, size_t offset);
/* The block that holds a byte of the page. */
const Block *view_block_at(const View *view, size_t offset);

/* Moves the text; the selection follows if it would leave the screen. */
void view_scroll(View *view, int lines);
/* How many columns the widest table in sight lacks. */
int view_overhang(const View *view);
/* Moves tables sideways by half the width. */
void view_pan(View *view, int direction);
/* Down or up: between links in a menu, else by a line. */
void view_step(View *view, int direction);
/* Scrolls as little as brings the range into view. */
void view_reveal(View *view, TextRange range);
/* Marks the range as the target and scrolls it to the top, under `context` lines. */
void view_aim(View *view, TextRange range, int context);
/* A table that is a picture also shows, as text, the rows that hold these words. */
void view_highlight(View *view, TextRange words);
void view_reveal_words(View *view);
void view_select(View *view, int link);
/* False where there is no further link that way. */
bool view_step_link(View *view, int direction);
bool view_step_hit(View *view, int direction);
void view_go_to_hit(View *view, int hit);

/* The link drawn at a cell, or -1. */
int view_link_at(const View *view, int x, int y);

PictureOrder view_order(const View *view, const Clipping *clipping);
/* Appends a PictureOrder for each picture on `count` lines from line `first`. */
void view_list_pictures(const View *view, int first, int count, GArray *orders);

void view_paint(const View *view, Grid *grid, bool focused);
/* "All", "Top", "37%" or "End". The caller frees it. */
char *view_position(const View *view);
