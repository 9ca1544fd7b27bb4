#pragma once

#include "refdesk/desk/desk.h"
#include "refdesk/input/watch.h"
#include "refdesk/query/table.h"

struct Desk {
    DeskOptions options;
    GPtrArray *input_folders;
    Index *index;
    Marks *marks;
    Table *table;
    Reader reader;
    GString *record;

    /* In the browser, a thread waits for other programs to change the marks. */
    char *marks_path;
    Watch *watch;
    GThread *watcher;
    Stop stop;
    atomic_bool marks_were_touched;
};

/* The settings' saved queries and those kept with the marks. The caller unrefs the table. */
GHashTable *desk_saved_queries(Desk *desk);
