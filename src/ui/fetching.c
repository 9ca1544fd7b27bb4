#include "actions.h"
#include "parts.h"
#include "refdesk/arxiv/fetch.h"
#include "refdesk/base/error.h"

#include <string.h>

typedef struct {
    ArxivId id;
    char *folder;
    char **shelves;
    Task *task;
    char *failure; /* the first one */
    bool has_file;
} Download;

static void report_progress(const char *message, void *data)
{
    task_report(((Download *)data)->task, message);
}

static void note_outcome(const ArxivId *id G_GNUC_UNUSED, const char *path, const GError *failure,
                         void *data)
{
    Download *download = data;
    download->has_file |= path != nullptr;
    if (failure && !download->failure)
        download->failure = g_strdup(failure->message);
}

static void run_download(Task *task, void *data)
{
    Download *download = data;
    download->task = task;
    const FetchRequest request = {.folder = download->folder,
                                  .shelves = (const char *const *)download->shelves,
                                  .stop = task_stop(task),
                                  .progress = report_progress,
                                  .outcome = note_outcome,
                                  .data = download};
    fetch_papers(&request, &download->id, 1);
}

static void free_download(void *data)
{
    Download *download = data;
    g_free(download->folder);
    g_strfreev(download->shelves);
    g_free(download->failure);
    g_free(download);
}

void fetch_current(App *app)
{
    if (!reader_has_review(app))
        return;
    paper_file_find(app);
    if (app->fetch || !app->paper.has_id) {
        message_say(app, STYLE_FAIR,
                    app->fetch ? "A download is under way; arXiv allows one at a time."
                               : "This review has no valid arXiv id to fetch.");
        return;
    }
    Download *download = g_new0(Download, 1);
    download->id = app->paper.id;
    download->folder = desk_download_folder(app->desk);
    download->shelves = desk_paper_folders(app->desk, app->reader.row);
    app->fetch_progress = g_strdup_printf("fetching %s", download->id.text);
    app->fetch = task_start(&(TaskPlan){run_download,
                                        download,
                                        free_download,
                                        {app->options.host.wake, app->options.host.data},
                                        YIELD_NOT});
}

static void finish(App *app, const Download *download, bool cancelled)
{
    desk_reload_catalog(app->desk);
    if (download->has_file && app->reader.dossier &&
        strcmp(download->id.text, app->reader.dossier->review->facts.arxiv_id) == 0) {
        paper_file_forget(app);
        app_refresh(app);
        side_open(app, app->side.aim);
    } else {
        app_refresh(app);
    }
    g_autofree char *paper = keymap_hint(app, "paper");
    if (cancelled)
        message_say(app, STYLE_PLAIN, "Stopped fetching %s.", download->id.text);
    else if (download->failure)
        message_say(app, STYLE_BAD, "%s", download->failure);
    else if (app->side.aim.mode == SIDE_CLOSED)
        message_say(app, STYLE_PLAIN, "Fetched %s. %s shows it.", download->id.text, paper);
}

void fetching_collect(App *app)
{
    if (!app->fetch)
        return;
    g_autofree char *report = task_take_report(app->fetch);
    if (report) {
        g_free(app->fetch_progress);
        app->fetch_progress = text_line(report, -1);
    }
    if (!task_is_done(app->fetch, 0))
        return;
    finish(app, task_data(app->fetch), stop_is_raised(task_stop(app->fetch)));
    g_clear_pointer(&app->fetch, task_free);
    g_clear_pointer(&app->fetch_progress, g_free);
}
