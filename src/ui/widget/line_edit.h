/* One line of text being typed, with the usual Emacs-style keys. */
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
/* Scrolls sideways to keep the cursor in sight, and puts the grid's cursor there. */
void line_edit_paint(const LineEdit *edit, Pen *pen);
