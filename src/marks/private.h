#pragma once

#include "clerk.h"

struct Marks {
    MarksOptions options; /* its texts are not kept */
    char *path;
    char *sync_folder; /* or nullptr */
    Clerk clerk;       /* the task's, while there is one */
    MarksView *view;   /* nullptr until the store has been read */
    bool is_arriving;  /* or an empty one, which stands in */
    char *problem;
    unsigned generation;
    unsigned updated_generation; /* at the last marks_update */

    GQueue waiting; /* MarksRequest; the first is the task's */
    GQueue finished;
    Task *task;

    /* In the browser, threads tell when the store or the shared folder may have changed. */
    Task *store_watcher;
    Task *folder_watcher;
    atomic_bool wants_refresh;
    atomic_bool wants_sync;
    atomic_bool has_unshared;
};

/* Reads the store when first called. */
MarksView *marks_view(Marks *marks);
/* Waits for all requests that were sent. */
void marks_drain(Marks *marks);
