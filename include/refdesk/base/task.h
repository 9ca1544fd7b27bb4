/* One piece of background work, on a thread of its own, so that no key waits for it. */
#pragma once

#include "refdesk/base/stop.h"
#include "refdesk/base/threads.h"

/* Tells a waiting front end that there is news. Called from any thread; `wake` may be nullptr. */
typedef struct {
    void (*wake)(void *data);
    void *data;
} Waker;

void waker_wake(const Waker *waker);

typedef struct Task Task;

typedef struct {
    void (*work)(Task *task, void *data);
    void *data;               /* the starter may touch it again once the task is done */
    GDestroyNotify free_data; /* or nullptr */
    Waker waker;              /* woken at each report, and at the end */
    Yield yield;
} TaskPlan;

/* Where the system has no room for another thread, the work is done before this returns. */
[[nodiscard]] Task *task_start(const TaskPlan *plan);
/* Cancels the work and waits for it. Takes nullptr. */
void task_free(Task *task);

void *task_data(const Task *task);
bool task_is_done(Task *task, int wait_milliseconds);
void task_cancel(Task *task);
/* Raised once the task is cancelled. */
const Stop *task_stop(const Task *task);

/* The latest word from the working thread. The taker frees it; nullptr where nothing is new. */
void task_report(Task *task, const char *message);
char *task_take_report(Task *task);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Task, task_free)
