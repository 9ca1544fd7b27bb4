#pragma once

#include "refdesk/marks/history.h"
#include "refdesk/page/page.h"

/* A block for each change, oldest first, in local time. It says so where there is none. */
void history_append(const History *history, Page *page);
