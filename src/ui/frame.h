/* Paints the whole screen: the header, each pane in its tile, the message and the hints. */
#pragma once

#include "header.h"

/* As app_paint. */
bool frame_paint(Header *header, Stage *stage, Grid *grid);
