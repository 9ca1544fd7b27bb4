#include "refdesk/desk/download.h"

#include "refdesk/arxiv/fetch.h"

struct Download {
    DownloadState state;
    Desk *desk;
    char *folder;
    char **shelves;
    Task *task;
    Task *running; /* the same, for the working thread, which may start before `task` is set */
};

static void report_progress(const char *message, void *data)
{
    task_report(((Download *)data)->running, message);
}

static void note_outcome(const ArxivId *, const char *path, const GError *failure, void *data)
{
    DownloadState *state = &((Download *)data)->state;
    state->has_file |= path != nullptr;
    if (failure && !state->failure)
        state->failure = g_strdup(failure->message);
}

static void run(Task *task, void *data)
{
    Download *download = data;
    download->running = task;
    const FetchRequest request = {.folder = download->folder,
                                  .shelves = (const char *const *)download->shelves,
                                  .stop = task_stop(task),
                                  .progress = report_progress,
                                  .outcome = note_outcome,
                                  .data = download};
    (void)fetch_papers(&request, &download->state.id, 1);
}

Download *download_start(Desk *desk, Row row, Waker waker)
{
    ArxivId id = {};
    if (!desk_arxiv_id(desk, row, &id))
        return nullptr;
    Download *download = g_new(Download, 1);
    *download = (Download){.state = {.id = id, .progress = g_strdup_printf("fetching %s", id.text)},
                           .desk = desk,
                           .folder = desk_download_folder(desk),
                           .shelves = desk_paper_folders(desk, row)};
    download->task = task_start(&(TaskPlan){.work = run, .data = download, .waker = waker});
    return download;
}

void download_free(Download *download)
{
    task_free(download->task);
    g_free(download->folder);
    g_strfreev(download->shelves);
    g_free(download->state.progress);
    g_free(download->state.failure);
    g_free(download);
}

bool download_cancel(Download *download)
{
    task_cancel(download->task);
    const bool is_news = !download->state.was_cancelled;
    download->state.was_cancelled = true;
    return is_news;
}

bool download_update(Download *download)
{
    g_autofree char *report = task_take_report(download->task);
    if (report) {
        g_free(download->state.progress);
        download->state.progress = text_line(report, -1);
    }
    if (!task_is_done(download->task, 0))
        return false;
    desk_reload_catalog(download->desk);
    return true;
}

const DownloadState *download_state(const Download *download)
{
    return &download->state;
}

char *desk_paper_address(Desk *desk, Row row)
{
    ArxivId id = {};
    return desk_arxiv_id(desk, row, &id) ? fetch_abstract_url(&id) : nullptr;
}
