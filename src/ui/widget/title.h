/* A pane's first line: a rule, heavy where the pane has the focus, with words set into it. */
#pragma once

#include "refdesk/ui/grid.h"

Pen title_start(Grid *grid, Rect pane, bool focused);
/* Ends the line with a rule and then `position`. */
void title_finish(Pen *pen, const char *position, bool focused);
/* A whole line, with a name that is cut to fit. */
void title_paint(Grid *grid, Rect pane, const char *name, const char *position, bool focused);

/* Both cut a piece off `area` and return it. */
Rect rect_cut_top(Rect *area, int lines);
Rect rect_cut_left(Rect *area, int columns);
/* What is left below the title, which gives way in a pane of one line. */
Rect rect_below_title(Rect pane);
