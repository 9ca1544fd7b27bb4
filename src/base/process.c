#include "refdesk/base/process.h"

#include "refdesk/base/error.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr size_t MESSAGES_KEPT = 64 * 1024;
constexpr int CANCEL_CHECK_MS = 5;

/* Closes the pipe at its end, which makes poll ignore it. */
static void drain(struct pollfd *source, GString *into, size_t limit)
{
    char buffer[64 * 1024];
    const ssize_t got = source->revents ? read(source->fd, buffer, sizeof buffer) : -1;
    if (got > 0 && into->len <= limit)
        g_string_append_len(into, buffer, got);
    if (got == 0 || (got < 0 && source->revents && errno != EINTR)) {
        close(source->fd);
        source->fd = -1;
    }
}

static bool collect(const ProcessRequest *request, struct pollfd sources[2], ProcessResult *result,
                    GError **error)
{
    const char *program = request->argv[0];
    const gint64 deadline = g_get_monotonic_time() + request->seconds * G_TIME_SPAN_SECOND;
    while (sources[0].fd >= 0 || sources[1].fd >= 0) {
        if (stop_is_raised(request->stop))
            return fail(error, ERROR_CANCELLED, "cancelled");
        if (g_get_monotonic_time() > deadline)
            return fail(error, ERROR_FAILED, "%s took longer than the limit of %d s", program,
                        request->seconds);
        if (poll(sources, 2, CANCEL_CHECK_MS) <= 0)
            continue;
        drain(&sources[0], result->output, request->output_limit);
        drain(&sources[1], result->messages, MESSAGES_KEPT);
        if (result->output->len > request->output_limit)
            return fail(error, ERROR_FAILED, "%s gave more than the limit of %zu MB", program,
                        request->output_limit >> 20);
        if (request->progress)
            request->progress(result->output->len, request->data);
    }
    return true;
}

bool process_run(const ProcessRequest *request, ProcessResult *result, GError **error)
{
    *result = (ProcessResult){.output = g_string_new(nullptr), .messages = g_string_new(nullptr)};
    struct pollfd sources[2] = {{.events = POLLIN}, {.events = POLLIN}};
    GPid child = 0;
    g_autoptr(GError) cause = nullptr;
    /* Leaving descriptors alone lets GLib use posix_spawn; ours are all close-on-exec. */
    const GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                              G_SPAWN_LEAVE_DESCRIPTORS_OPEN | G_SPAWN_CLOEXEC_PIPES;
    if (!g_spawn_async_with_pipes_and_fds(nullptr, request->argv, nullptr, flags, nullptr, nullptr,
                                          -1, -1, -1, nullptr, nullptr, 0, &child, nullptr,
                                          &sources[0].fd, &sources[1].fd, &cause)) {
        /* GLib gives no code for a failed posix_spawn. */
        g_autofree char *found = g_find_program_in_path(request->argv[0]);
        if (!found)
            return fail(error, ERROR_NOT_FOUND, "%s is not installed", request->argv[0]);
        return fail(error, ERROR_FAILED, "%s", cause->message);
    }

    const rlim_t bytes = (rlim_t)request->megabytes << 20;
    if (bytes)
        prlimit(child, RLIMIT_DATA, &(struct rlimit){bytes, bytes}, nullptr);
    const bool finished = collect(request, sources, result, error);
    if (!finished)
        kill(child, SIGKILL);
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        if (sources[i].fd >= 0)
            close(sources[i].fd);
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    result->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return finished;
}

void process_result_clear(ProcessResult *result)
{
    if (result->output) {
        g_string_free(result->output, TRUE);
        g_string_free(result->messages, TRUE);
    }
    *result = (ProcessResult){0};
}
