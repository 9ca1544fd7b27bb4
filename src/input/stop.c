#include "refdesk/input/stop.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <unistd.h>

void stop_init(Stop *stop)
{
    atomic_init(&stop->raised, false);
    if (!g_unix_open_pipe(stop->pipe, FD_CLOEXEC, nullptr))
        stop->pipe[0] = stop->pipe[1] = -1;
}

void stop_clear(Stop *stop)
{
    close(stop->pipe[0]);
    close(stop->pipe[1]);
}

void stop_raise(Stop *stop)
{
    atomic_store(&stop->raised, true);
    while (write(stop->pipe[1], "", 1) < 0 && errno == EINTR)
        continue;
}

bool stop_is_raised(const Stop *stop)
{
    return stop && atomic_load(&stop->raised);
}

bool stop_await(const Stop *stop, int fd, int milliseconds)
{
    struct pollfd waits[] = {{.fd = fd, .events = POLLIN},
                             {.fd = stop ? stop->pipe[0] : -1, .events = POLLIN}};
    while (poll(waits, G_N_ELEMENTS(waits), milliseconds) < 0 && errno == EINTR)
        continue;
    return waits[0].revents && !stop_is_raised(stop);
}
