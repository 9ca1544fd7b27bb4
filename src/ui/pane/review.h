/* One dossier, on tabs, with a current comment. */
#pragma once

#include "refdesk/desk/dossiers.h"
#include "refdesk/page/tabs.h"
#include "ui/widget/view.h"

typedef struct ReviewPane ReviewPane;

/* Borrows the desk. With `confidential`, the remarks start unfolded. */
ReviewPane *review_pane_new(Desk *desk, bool confidential);
void review_pane_free(ReviewPane *pane);

/* Reads the row's review, unless that is shown and unchanged; true where it did. The page is then
 * empty until review_pane_build. Takes ROW_NONE. */
bool review_pane_turn_to(ReviewPane *pane, Row row);
/* From the next turn until the row changes, shows another review of its paper in its place. */
void review_pane_choose_review(ReviewPane *pane, Row review);
/* That review, or else the row. */
Row review_pane_review(const ReviewPane *pane);

/* Builds the tab again in place. `advice` is shown where there is no review. */
void review_pane_build(ReviewPane *pane, const char *advice);

Row review_pane_row(const ReviewPane *pane);
/* Of the record when it was read; see desk_record_stamp. */
uint64_t review_pane_stamp(const ReviewPane *pane);
/* nullptr where there is no row, or it cannot be read. */
Dossier *review_pane_dossier(const ReviewPane *pane);
View *review_pane_view(ReviewPane *pane);
Tab review_pane_tab(const ReviewPane *pane);
/* The current comment, or -1. */
int review_pane_comment(const ReviewPane *pane);

void review_pane_set_tab(ReviewPane *pane, Tab tab);
void review_pane_go_to_comment(ReviewPane *pane, int comment);
void review_pane_go_to_mention(ReviewPane *pane, int index);
/* Keeps the current comment with the view, after the view has moved. */
void review_pane_moved(ReviewPane *pane, bool by_link);

/* True once for a row, when the pane shows the end of the comments, or of an Overview that had to
 * be scrolled. Ask while it has the focus. */
bool review_pane_take_read(ReviewPane *pane);

void review_pane_paint(ReviewPane *pane, Grid *grid, Rect tab_line, bool focused);
/* The tab that was last drawn at a cell, or TAB_COUNT. */
Tab review_pane_tab_at(const ReviewPane *pane, int x, int y);
