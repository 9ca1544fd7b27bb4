/* Which of the requested rows an export writes. A paper that was reviewed again is one paper, by
 * its latest review. */
#pragma once

#include "refdesk/desk/export.h"

typedef enum {
    EACH_LISTED, /* every row, superseded or not */
    EACH_ROW,
    EACH_RECORD,  /* a row that stands for a paper gives all of its current reviews */
    EACH_DOSSIER, /* a paper once, where all of its reviews are wanted */
    EACH_PAPER,
} ExportUnit;

typedef struct {
    GArray *rows;      /* Row */
    GHashTable *whole; /* the rows that stand for all reviews of their paper */
    size_t superseded; /* how many were left out as such */
} ExportChoice;

ExportChoice export_choose(Desk *desk, const ExportRequest *request, ExportUnit unit);
void export_choice_clear(ExportChoice *choice);
