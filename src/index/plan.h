/* Divides paths into units, and units into jobs. Small files are grouped at boundaries that their
 * names decide, so adding or removing one disturbs a single group. */
#pragma once

#include "load_job.h"
#include "refdesk/input/watch.h"

typedef struct {
    LoadJob pattern;   /* what all the jobs share */
    const char *store; /* as in Walk */
    Watch *watch;      /* or nullptr */
    GHashTable
        *earlier;      /* a unit's first path to the InputUnit, from the last reading; or nullptr */
    GHashTable *units; /* the same, for this reading; owns them */
    void (*submit)(LoadJob *job);
} LoadPlan;

void plan_paths(const LoadPlan *plan, const char *const *paths);

/* A job that reads a pipe. */
LoadJob *plan_pipe(const LoadPlan *plan, Source *source);

void unit_free(void *data);
