#include "refdesk/term/loop.h"

#include "refdesk/base/error.h"
#include "refdesk/term/events.h"
#include "screen.h"
#include "signals.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static constexpr gint64 PROGRESS_FRAME_MICROSECONDS = 50000;

typedef struct {
    App *app;
    Screen *screen;
    Events events;
    Grid grid;
    int wake[2];
    bool hung_up;
    gint64 last_frame;
} Loop;

static void wake(void *data)
{
    /* A full pipe has woken the loop already. */
    G_GNUC_UNUSED const ssize_t written = write(((const Loop *)data)->wake[1], "", 1);
}

static void measure(Loop *loop)
{
    const Rect size = screen_measure(loop->screen);
    app_resize(loop->app, size.width, size.height);
}

static bool input_comes(const Loop *loop, int milliseconds)
{
    struct pollfd input = {screen_input_fd(loop->screen), POLLIN, 0};
    return poll(&input, 1, milliseconds) > 0 && input.revents == POLLIN;
}

/* The terminal's answers are taken out at once, and keys wait their turn. */
static void read_input(Loop *loop, bool is_ready)
{
    char bytes[64 * 1024];
    const ssize_t got = is_ready ? read(screen_input_fd(loop->screen), bytes, sizeof bytes) : 0;
    loop->hung_up |= is_ready && (got == 0 || (got < 0 && errno == EIO));
    events_feed(&loop->events, bytes, (size_t)MAX(got, 0), g_get_monotonic_time());
    for (GList *link = loop->events.waiting.head, *next; link; link = next) {
        Event *event = link->data;
        next = link->next;
        if (event->kind == EVENT_REPORT) {
            screen_hear(loop->screen, event->text);
            event_free(event);
            g_queue_delete_link(&loop->events.waiting, link);
        }
    }
}

/* Else they would reach the next program as if typed. */
static void await_answers(Loop *loop)
{
    while (!loop->hung_up && screen_patience(loop->screen) &&
           input_comes(loop, screen_patience(loop->screen)))
        read_input(loop, true);
}

static bool draw(Loop *loop)
{
    const bool unfinished = app_paint(loop->app, &loop->grid);
    screen_want_mouse(loop->screen, app_wants_mouse(loop->app));
    screen_draw(loop->screen, &loop->grid, input_comes(loop, 0));
    loop->last_frame = g_get_monotonic_time();
    return unfinished;
}

static void leave(Loop *loop)
{
    await_answers(loop);
    screen_leave(loop->screen);
    signals_catch_stop(false);
}

static void come_back(Loop *loop)
{
    signals_catch_stop(true);
    screen_enter();
    measure(loop);
}

static bool must_end(const Loop *loop)
{
    return loop->hung_up || signals_ending() || app_has_quit(loop->app);
}

/* Sleeps until a key, a signal or a wake-up. An idle browser has no timer, and costs nothing. */
static void gather(Loop *loop, bool may_sleep)
{
    struct pollfd sources[] = {{screen_input_fd(loop->screen), POLLIN, 0},
                               {loop->wake[0], POLLIN, 0}};
    poll(sources, G_N_ELEMENTS(sources),
         may_sleep ? events_patience(&loop->events, g_get_monotonic_time()) : 0);
    char bytes[256];
    while (sources[1].revents && read(loop->wake[0], bytes, sizeof bytes) == sizeof bytes)
        continue;
    loop->hung_up |= (sources[0].revents & (POLLHUP | POLLERR | POLLNVAL)) != 0;
    read_input(loop, sources[0].revents && !loop->hung_up);
    if (signals_take_stop()) {
        leave(loop);
        raise(SIGTSTP);
        come_back(loop);
    }
    if (signals_take_resize())
        measure(loop);
}

static bool run_program(void *data, const char *const *argv, GError **error)
{
    Loop *loop = data;
    GPid child = 0;
    int status = 0;
    leave(loop);
    const bool started = g_spawn_async_with_pipes_and_fds(
        nullptr, argv, nullptr, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, nullptr, nullptr,
        screen_input_fd(loop->screen), -1, -1, nullptr, nullptr, 0, &child, nullptr, nullptr,
        nullptr, error);
    while (started && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    signals_forget_interrupt();
    come_back(loop);
    return started && (status == 0 || fail(error, ERROR_FAILED, "%s ended with an error", argv[0]));
}

static void copy(void *data G_GNUC_UNUSED, const char *text)
{
    screen_copy(text);
}

static int compare_with_escape(const void *event, const void *other G_GNUC_UNUSED)
{
    return ((const Event *)event)->key != PRESS_ESCAPE;
}

/* Keys other than Esc wait their turn. */
static bool keep_going(void *data)
{
    Loop *loop = data;
    if (g_get_monotonic_time() - loop->last_frame < PROGRESS_FRAME_MICROSECONDS)
        return true;
    gather(loop, false);
    draw(loop);
    GList *escape = g_queue_find_custom(&loop->events.waiting, nullptr, compare_with_escape);
    if (escape) {
        event_free(escape->data);
        g_queue_delete_link(&loop->events.waiting, escape);
    }
    return !escape && !must_end(loop);
}

static void deliver(Loop *loop)
{
    loop->last_frame = g_get_monotonic_time();
    while (!must_end(loop) && loop->events.waiting.length) {
        g_autoptr(Event) event = g_queue_pop_head(&loop->events.waiting);
        if (event->kind == EVENT_KEY)
            app_key(loop->app, event->key);
        else if (event->kind == EVENT_PASTE)
            app_paste(loop->app, event->text);
        else
            app_mouse(loop->app, event->action, event->x, event->y);
    }
}

static void run(Loop *loop)
{
    measure(loop);
    while (!must_end(loop)) {
        const Graphics graphics = screen_graphics(loop->screen);
        app_set_graphics(loop->app, &graphics);
        const bool more_work = app_work(loop->app);
        const bool unfinished = draw(loop);
        gather(loop, !more_work && !unfinished);
        deliver(loop);
    }
    await_answers(loop);
    events_clear(&loop->events);
    grid_clear(&loop->grid);
}

bool loop_run(AppOptions options, GError **error)
{
    Loop loop = {0};
    if (!g_unix_open_pipe(loop.wake, FD_CLOEXEC, error))
        return false;
    g_unix_set_fd_nonblocking(loop.wake[0], TRUE, nullptr);
    g_unix_set_fd_nonblocking(loop.wake[1], TRUE, nullptr);
    signals_install(loop.wake[1]);
    options.host = (Host){wake, run_program, copy, keep_going, &loop};
    loop.app = app_new(&options, error);
    loop.screen = loop.app ? screen_open(options.settings, (Waker){wake, &loop}, error) : nullptr;
    if (loop.screen) {
        run(&loop);
        screen_close(loop.screen);
    }
    g_clear_pointer(&loop.app, app_free);
    if (signals_ending()) {
        signal(signals_ending(), SIG_DFL);
        raise(signals_ending());
    }
    return loop.screen != nullptr;
}
