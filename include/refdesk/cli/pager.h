#pragma once

#include <glib.h>

/* Prints the text; on a terminal, through $PAGER, or less where that is not set. */
void pager_show(const GString *text);
