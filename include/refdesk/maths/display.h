/* Display equations, set in two dimensions. */
#pragma once

#include <glib.h>

/* Stands for a part that could not be rebuilt. */
#define MATHS_GAP "▒▒"

/* `text` is clean, and has a line for each row: formulae between dollar signs, then any number.
 * Appends lines that must not be wrapped, and that fit `columns` where they can. */
void maths_append_display(GString *out, const char *text, int columns);
