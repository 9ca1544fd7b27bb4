/* Work on a thread of its own, so that no key waits for it. */
#pragma once

#include "refdesk/ui/app.h"

#include <stdatomic.h>

typedef struct Job Job;

/* The job owns `data`, which the main thread may touch again once the job is done. */
Job *job_start(const Host *host, void (*work)(Job *job, void *data), void *data,
               GDestroyNotify free_data);
/* Cancels the work and waits for it. */
void job_free(Job *job);

void *job_data(const Job *job);
bool job_is_done(Job *job, int wait_milliseconds);
void job_cancel(Job *job);
const atomic_bool *job_cancel_flag(const Job *job);

/* The latest word from the working thread. The taker frees it; nullptr where there is nothing new.
 */
void job_report(Job *job, const char *message);
char *job_take_report(Job *job);
