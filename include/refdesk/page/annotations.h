/* How marks look on a page. A sheet may be nullptr. Nothing is added where there is nothing to
 * show. */
#pragma once

#include "refdesk/marks/agreement.h"
#include "refdesk/marks/sheet.h"
#include "refdesk/page/page.h"

/* Blocks for my decision, tags and note, the team's, and the final decision. */
void annotations_add_marks(const MarkSheet *sheet, Page *page);

/* Adds to the current block, a comment's heading, its state and whether it is new or reworded. */
void annotations_add_badges(const MarkSheet *sheet, Page *page, int comment);
/* Blocks for my reply to a comment and the team's. */
void annotations_add_replies(const MarkSheet *sheet, Page *page, int comment);
/* A heading and the replies whose comment is gone. */
void annotations_add_gone(const MarkSheet *sheet, Page *page);

/* Headings and lines for each screener's progress, and each pair's agreement. */
void annotations_add_agreement(const Agreement *agreement, Page *page);
