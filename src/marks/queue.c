/* A Marks from its opening to its end: the requests in their order, and what they bring back. */
#include "private.h"
#include "refdesk/base/file.h"
#include "refdesk/base/hash.h"
#include "refdesk/input/watch.h"

/* Marks made in a row go out together. A network drive reports no changes, so it is looked at. */
constexpr int SHARE_MILLISECONDS = 2000;
constexpr int SHARES_PER_LOOK = 10;
/* A large change touches the store thousands of times, and each waking draws a frame. */
constexpr int REST_MILLISECONDS = 50;
/* Format 1 has no snapshot, so the browser upgrades a store that is slow to read. */
constexpr size_t SLOW_PAPERS = 2000;

static bool is_mine_to_save(RequestKind kind)
{
    return kind <= REQUEST_RESTORE;
}

static void take_news(Marks *marks, MarksRequest *request)
{
    if (!request->wants_news)
        return;
    const bool is_first = !marks->view || marks->is_arriving;
    bool changed = g_strcmp0(marks->problem, request->problem) != 0;
    g_free(marks->problem);
    marks->problem = g_steal_pointer(&request->problem);
    if (request->whole || is_first) {
        changed |= (marks->view && view_paper_count(marks->view)) ||
                   (request->whole && view_paper_count(request->whole));
        view_free(marks->view);
        marks->view =
            request->whole ? g_steal_pointer(&request->whole) : view_new(marks->clerk.screener);
    }
    for (guint i = 0; request->bundles && i < request->bundles->len; i++) {
        view_take(marks->view, request->bundles->pdata[i]);
        changed = true;
    }
    marks->generation += changed || marks->is_arriving;
    if (is_first && !marks->is_arriving)
        marks->updated_generation = marks->generation;
    marks->is_arriving = false;
    if (is_first && marks->options.live && request->is_outdated &&
        view_paper_count(marks->view) > SLOW_PAPERS)
        g_queue_push_tail(&marks->waiting, request_new(REQUEST_UPGRADE, nullptr));
}

static void conclude(Marks *marks, MarksRequest *request)
{
    take_news(marks, request);
    History *history = request->receipt.history;
    if (history && !view_may_see(marks->view, hash_text(request->argument)))
        history_keep_only(history, marks->clerk.screener);
    if (is_mine_to_save(request->kind) && request->receipt.papers)
        atomic_store(&marks->has_unshared, true);
}

static void prepare(const Marks *marks, MarksRequest *request)
{
    request->wants_news =
        marks->view || request->kind == REQUEST_REFRESH || request->kind == REQUEST_HISTORY;
}

typedef struct {
    Clerk *clerk;
    MarksRequest *request;
} Assignment;

static void serve(Task *, void *data)
{
    const Assignment *assignment = data;
    clerk_serve(assignment->clerk, assignment->request);
}

static void start_next(Marks *marks)
{
    const Assignment assignment = {&marks->clerk, g_queue_peek_head(&marks->waiting)};
    if (marks->task || !assignment.request)
        return;
    prepare(marks, assignment.request);
    marks->task = task_start(&(TaskPlan){.work = serve,
                                         .data = g_memdup2(&assignment, sizeof assignment),
                                         .free_data = g_free,
                                         .waker = marks->options.waker});
}

/* True where a request has finished. `milliseconds` may be -1. */
static bool advance(Marks *marks, int milliseconds)
{
    start_next(marks);
    if (!marks->task || !task_is_done(marks->task, milliseconds))
        return false;
    g_clear_pointer(&marks->task, task_free);
    MarksRequest *request = g_queue_pop_head(&marks->waiting);
    conclude(marks, request);
    if (request->kind == REQUEST_REFRESH || request->kind == REQUEST_UPGRADE)
        request_free(request);
    else
        g_queue_push_tail(&marks->finished, request);
    start_next(marks);
    return true;
}

void marks_drain(Marks *marks)
{
    while (marks->waiting.length)
        advance(marks, -1);
}

bool marks_run(Marks *marks, MarksRequest *request, GError **error)
{
    marks_drain(marks);
    prepare(marks, request);
    clerk_serve(&marks->clerk, request);
    conclude(marks, request);
    if (request->receipt.error)
        g_propagate_error(error, g_error_copy(request->receipt.error));
    return !request->receipt.error;
}

void marks_send(Marks *marks, MarksRequest *request, int milliseconds)
{
    g_queue_push_tail(&marks->waiting, request);
    start_next(marks);
    if (milliseconds)
        advance(marks, milliseconds);
}

bool marks_are_busy(const Marks *marks)
{
    return marks->waiting.length > 0;
}

static bool is_waiting(const Marks *marks, RequestKind first, RequestKind last)
{
    for (const GList *link = marks->waiting.head; link; link = link->next) {
        const RequestKind kind = ((const MarksRequest *)link->data)->kind;
        if (kind >= first && kind <= last)
            return true;
    }
    return false;
}

bool marks_are_saving(const Marks *marks)
{
    return is_waiting(marks, REQUEST_EDIT, REQUEST_RESTORE);
}

void marks_await(Marks *marks)
{
    while (marks_are_saving(marks))
        advance(marks, -1);
}

MarksRequest *marks_collect(Marks *marks)
{
    return g_queue_pop_head(&marks->finished);
}

MarksView *marks_view(Marks *marks)
{
    while (!marks->view && marks->waiting.length)
        advance(marks, -1);
    if (!marks->view) {
        g_autoptr(MarksRequest) request = request_new(REQUEST_REFRESH, nullptr);
        (void)marks_run(marks, request, nullptr); /* its failure is the marks' problem */
    }
    return marks->view;
}

void marks_go_ahead(Marks *marks, int milliseconds)
{
    if (marks->view || !marks->waiting.length || advance(marks, milliseconds))
        return;
    marks->view = view_new(marks->clerk.screener);
    marks->is_arriving = true;
}

bool marks_are_arriving(const Marks *marks)
{
    return marks->is_arriving;
}

void marks_arrive(Marks *marks)
{
    while (marks->is_arriving)
        advance(marks, -1);
}

bool marks_update(Marks *marks)
{
    while (advance(marks, 0))
        continue;
    if (!is_waiting(marks, REQUEST_SYNC, REQUEST_SYNC) &&
        atomic_exchange(&marks->wants_sync, false)) {
        atomic_store(&marks->has_unshared, false);
        marks_send(marks, request_new(REQUEST_SYNC, marks->sync_folder), 0);
    }
    if (!marks->task && atomic_exchange(&marks->wants_refresh, false))
        marks_send(marks, request_new(REQUEST_REFRESH, nullptr), 0);
    const bool changed = marks->updated_generation != marks->generation;
    marks->updated_generation = marks->generation;
    return changed;
}

static void watch_store(Task *task, void *data)
{
    Marks *marks = data;
    Watch *watch = watch_new();
    do {
        /* Again each time, because the store's folder may only now have been made. */
        watch_file(watch, marks->path);
        atomic_store(&marks->wants_refresh, true);
        waker_wake(&marks->options.waker);
        stop_await(task_stop(task), -1, REST_MILLISECONDS);
    } while (watch_wait(watch, task_stop(task), -1));
    watch_free(watch);
}

static void watch_shared_folder(Task *task, void *data)
{
    Marks *marks = data;
    Watch *watch = watch_new();
    bool changed = false;
    for (int quiet = 0; !stop_is_raised(task_stop(task)); quiet++) {
        if (changed || quiet % SHARES_PER_LOOK == 0 || atomic_load(&marks->has_unshared)) {
            watch_folder(watch, marks->sync_folder);
            atomic_store(&marks->wants_sync, true);
            waker_wake(&marks->options.waker);
        }
        changed = watch_wait(watch, task_stop(task), SHARE_MILLISECONDS);
    }
    watch_free(watch);
}

Marks *marks_new(const MarksOptions *options)
{
    Marks *marks = g_new0(Marks, 1);
    marks->options = (MarksOptions){.live = options->live, .waker = options->waker};
    marks->clerk = clerk_new(options->path, options->screener);
    marks->path = g_strdup(database_path(marks->clerk.database));
    if (!options->live)
        return marks;
    marks_send(marks, request_new(REQUEST_REFRESH, nullptr), 0);
    marks->store_watcher = task_start(&(TaskPlan){.work = watch_store, .data = marks});
    if (options->sync_folder && *options->sync_folder) {
        marks->sync_folder = file_expand_home(options->sync_folder);
        marks->folder_watcher = task_start(&(TaskPlan){.work = watch_shared_folder, .data = marks});
    }
    return marks;
}

static void free_request(void *request)
{
    request_free(request);
}

void marks_finish(Marks *marks)
{
    marks_drain(marks);
    if (marks->sync_folder && atomic_exchange(&marks->has_unshared, false))
        marks_send(marks, request_new(REQUEST_SYNC, marks->sync_folder), 0);
    marks_drain(marks);
}

void marks_free(Marks *marks)
{
    if (!marks)
        return;
    task_free(marks->store_watcher);
    task_free(marks->folder_watcher);
    marks_finish(marks);
    g_queue_clear_full(&marks->finished, free_request);
    view_free(marks->view);
    clerk_clear(&marks->clerk);
    g_free(marks->problem);
    g_free(marks->sync_folder);
    g_free(marks->path);
    g_free(marks);
}
