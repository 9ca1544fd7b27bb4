/* A desk that has read all of its input, and what queries select from it. */
#pragma once

#include "refdesk/desk/facets.h"
#include "support/support.h"

Desk *desk_open_whole(const char *path);

/* Makes one edit to each row's paper, and waits until it is on disk. */
bool desk_edit(Desk *desk, const Row *rows, size_t count, const MarkEdit *edit, GError **error);
bool desk_save_query(Desk *desk, const char *name, const char *text, GError **error);

/* The ids of the rows selected, each followed by a space; or the error's message. */
char *desk_selected(Desk *desk, const char *query, const char *sort);
