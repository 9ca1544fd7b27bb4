/* Paints the whole screen: the header, each pane in its tile, the message and the hints. */
#pragma once

#include "refdesk/desk/facets.h"
#include "ui/stage/stage.h"

/* Starts as zeros. */
typedef struct {
    Triage triage;
    unsigned counted_at; /* the stage's desk_changes */
} Frame;

/* As app_paint. */
bool frame_paint(Frame *frame, Stage *stage, Grid *grid);
