/* Waits for files to change, without waking up while none does. */
#pragma once

#include "refdesk/base/stop.h"

typedef struct Watch Watch;

Watch *watch_new(void);
void watch_free(Watch *watch);

/* Everything directly in a folder that is not hidden. */
void watch_folder(Watch *watch, const char *path);
/* One path, which need not exist yet, and whatever takes its place. */
void watch_file(Watch *watch, const char *path);

/* True after a change; false on a stop or after `milliseconds`, which may be -1. Where the system
 * cannot report changes, it claims one every few seconds. */
bool watch_wait(Watch *watch, const Stop *stop, int milliseconds);
