/* Text being typed, with the usual Emacs-style keys. */
#pragma once

#include "refdesk/ui/grid.h"
#include "refdesk/ui/key.h"

typedef struct {
    GString *text; /* clean */
    size_t cursor;
} LineEdit;

void line_edit_set(LineEdit *edit, const char *text);
/* Cleans the text first. */
void line_edit_insert(LineEdit *edit, const char *text);
/* False for a key that is not an editing key. */
bool line_edit_key(LineEdit *edit, Key key);
/* How many lines the text takes when it is wrapped at words. */
int line_edit_height(const LineEdit *edit, int width);
/* Scrolls to keep the cursor in sight, in one line sideways, and puts the grid's cursor there. */
void line_edit_paint(const LineEdit *edit, Grid *grid, Rect area);
