/* A desk that has read all of its input, and what queries select from it. */
#pragma once

#include "refdesk/desk/facets.h"
#include "support/support.h"

Desk *desk_open_whole(const char *path);

/* The ids of the rows selected, each followed by a space; or the error's message. */
char *desk_selected(Desk *desk, const char *query, const char *sort);
