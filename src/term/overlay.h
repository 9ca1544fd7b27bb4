/* The pictures that lie over curses' screen. Curses takes their cells for blanks, so a picture is
 * wiped before the text of a frame, and drawn after it, whenever curses may touch its lines. */
#pragma once

#include "abilities.h"
#include "refdesk/ui/grid.h"

typedef struct Overlay Overlay;

Overlay *overlay_new(void);
void overlay_free(Overlay *overlay);

/* Each appends what to send, and leaves the cursor and the colours as they were. */
void overlay_before_text(Overlay *overlay, const Grid *grid, Relay relay, GString *out);
/* May be left out of a frame; the pictures are then owed until the next. */
void overlay_after_text(Overlay *overlay, GString *out);
/* Takes all pictures off the screen and out of the terminal's memory. */
void overlay_wipe(Overlay *overlay, GString *out);
