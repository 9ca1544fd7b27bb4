#include "refdesk/base/stop.h"

#include <errno.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

void stop_init(Stop *stop)
{
    atomic_init(&stop->raised, false);
    stop->fd = eventfd(0, EFD_CLOEXEC);
}

void stop_clear(Stop *stop)
{
    close(stop->fd);
}

void stop_raise(Stop *stop)
{
    atomic_store(&stop->raised, true);
    eventfd_write(stop->fd, 1);
}

bool stop_is_raised(const Stop *stop)
{
    return stop && atomic_load(&stop->raised);
}

bool stop_await(const Stop *stop, int fd, int milliseconds)
{
    struct pollfd waits[] = {{.fd = fd, .events = POLLIN},
                             {.fd = stop ? stop->fd : -1, .events = POLLIN}};
    while (poll(waits, G_N_ELEMENTS(waits), milliseconds) < 0 && errno == EINTR)
        continue;
    return waits[0].revents && !stop_is_raised(stop);
}
