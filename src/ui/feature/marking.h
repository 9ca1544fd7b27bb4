#pragma once

#include "refdesk/desk/desk.h"

/* An edit as a command, such as "keep". The caller frees it. */
char *marking_describe(const MarkEdit *edit);
