#pragma once

#include "refdesk/input/source.h"
#include "refdesk/input/watch.h"

typedef struct {
    /* Takes over the reference. `share` is about how much of the whole path the source is. */
    void (*visit)(Source *source, double share, void *data);
    void *data;
    Watch *watch; /* is told of all that is visited; may be nullptr */
    const Stop *stop;
    /* An SQLite database in use, or nullptr. Closing a descriptor of one of its files would drop
     * this process's locks on it, so they are never opened. */
    const char *store;
} Walk;

/* Visits a file, or each file under a folder, by name. It leaves out hidden files and folders it
 * has been in. What cannot be read is visited as a source with an error. */
void walk_path(const Walk *walk, const char *path);
