/* Divides paths into units, and units into jobs. Small files are grouped at boundaries that their
 * names decide, so adding or removing one disturbs a single group. */
#pragma once

#include "job.h"
#include "refdesk/input/watch.h"

typedef struct {
    Job pattern;         /* what all the jobs share */
    Watch *watch;        /* or nullptr */
    GHashTable *earlier; /* a unit's first path to the Unit, from the last reading; or nullptr */
    GHashTable *units;   /* the same, for this reading; owns them */
    void (*submit)(Job *job);
} Plan;

void plan_paths(const Plan *plan, const char *const *paths);

/* A job that reads a pipe. */
Job *plan_pipe(const Plan *plan, Source *source);

void unit_free(void *data);
