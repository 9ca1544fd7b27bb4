/* The top line: what is listed, what is under way, and as many counts as there is room for. */
#pragma once

#include "refdesk/desk/facets.h"
#include "ui/stage/stage.h"

/* Starts as zeros. */
typedef struct {
    Triage triage;
    unsigned counted_at; /* the stage's desk_changes */
    bool is_busy;        /* a dot tells that something is still being read, drawn or saved */
} Header;

void header_paint(Header *header, Stage *stage, Grid *grid);
