/* Every thread starts here. One piece of work is a Task (task.h); many alike go to a Pool. */
#pragma once

#include <glib.h>

/* How far a thread gives way to others, as for nice(1). */
typedef enum { YIELD_NOT = 0, YIELD_SOME = 5, YIELD_ALL = 19 } Yield;

/* Signals never go to it. nullptr where the system has no room for another. */
GThread *thread_start(GThreadFunc run, void *data, Yield yield);
/* One for each core, within reason. */
unsigned thread_count(void);

/* Runs `share` on the calling thread and on up to `most` - 1 others at once, and waits for all.
 * The calls divide the work among themselves. */
void threads_share(GThreadFunc share, void *data, size_t most, Yield yield);

/* Runs tasks in the order given, on threads that start as they are needed. */
typedef struct Pool Pool;

/* `local` is each thread's own; it starts as nullptr, and is freed when the thread falls idle. */
Pool *pool_new(void (*run)(void *task, void **local), GDestroyNotify free_local, Yield yield);
void pool_push(Pool *pool, void *task);
/* Runs what is left first. */
void pool_free(Pool *pool);
