#include "refdesk/desk/download.h"

#include "export_cards.h"

bool desk_fetch(Desk *desk, const Row *rows, size_t count, FetchRequest request)
{
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(ArxivId));
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    for (size_t i = 0; i < count; i++) {
        ArxivId id = {};
        if (desk_arxiv_id(desk, rows[i], &id) && g_hash_table_add(names, fetch_name(&id)))
            g_array_append_val(ids, id);
        g_auto(GStrv) folders = desk_paper_folders(desk, rows[i]);
        for (char **folder = folders; *folder; folder++) {
            if (g_hash_table_add(seen, g_strdup(*folder)))
                g_strv_builder_add(builder, *folder);
        }
    }
    g_auto(GStrv) shelves = g_strv_builder_end(builder);
    g_autofree char *folder = desk_download_folder(desk);
    request.folder = folder;
    request.shelves = (const char *const *)shelves;
    return fetch_papers(&request, (const ArxivId *)(void *)ids->data, ids->len);
}

struct Download {
    DownloadState state;
    Desk *desk;
    char *folder;
    char **shelves;
    bool wants_html;
    atomic_bool has_new_file;
    Task *task;
    Task *running; /* the same, for the working thread, which may start before `task` is set */
};

static void report_progress(const char *message, void *data)
{
    task_report(((Download *)data)->running, message);
}

static void note_outcome(const ArxivId *, const char *path, const GError *failure, void *data)
{
    Download *download = data;
    DownloadState *state = &download->state;
    if (path) {
        download->has_new_file = true;
        task_report(download->running, "Fetching the title");
    }
    if (failure && !state->failure)
        state->failure = g_strdup(failure->message);
}

static void run(Task *task, void *data)
{
    Download *download = data;
    download->running = task;
    const FetchRequest request = {.folder = download->folder,
                                  .shelves = (const char *const *)download->shelves,
                                  .wants_html = download->wants_html,
                                  .is_hurried = true,
                                  .stop = task_stop(task),
                                  .progress = report_progress,
                                  .outcome = note_outcome,
                                  .data = download};
    (void)fetch_papers(&request, &download->state.id, 1);
}

Download *download_start(Desk *desk, Row row, bool wants_html, Waker waker)
{
    ArxivId id = {};
    if (!desk_arxiv_id(desk, row, &id))
        return nullptr;
    Download *download = g_new(Download, 1);
    *download = (Download){.state = {.id = id, .progress = g_strdup_printf("fetching %s", id.text)},
                           .desk = desk,
                           .wants_html = wants_html,
                           .folder = desk_download_folder(desk),
                           .shelves = desk_paper_folders(desk, row)};
    download->task = task_start(&(TaskPlan){.work = run, .data = download, .waker = waker});
    return download;
}

bool download_take_file(Download *download)
{
    return atomic_exchange(&download->has_new_file, false);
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
    g_auto(PaperCard) card = desk_card(desk, row);
    return card_address(&card);
}
