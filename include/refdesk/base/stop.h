/* Asks other threads to give up, also those that wait on a descriptor. */
#pragma once

#include <glib.h>
#include <stdatomic.h>

typedef struct {
    atomic_bool raised;
    int fd; /* readable once it is raised */
} Stop;

void stop_init(Stop *stop);
void stop_clear(Stop *stop);
void stop_raise(Stop *stop);

/* Both take a nullptr stop, which is never raised. */
bool stop_is_raised(const Stop *stop);
/* True once `fd` can be read; false on a stop or after `milliseconds`. Either may be -1. */
bool stop_await(const Stop *stop, int fd, int milliseconds);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stop, stop_clear)
