#include "parts.h"
#include "refdesk/paper/shelf.h"

typedef struct {
    char *path;
    Paper *paper;
    GError *error;
} Reading;

static void read_paper(Task *task, void *data)
{
    Reading *reading = data;
    reading->paper = paper_load(reading->path, task_stop(task), &reading->error);
}

static void free_reading(void *data)
{
    Reading *reading = data;
    g_free(reading->path);
    g_clear_pointer(&reading->paper, paper_free);
    g_clear_error(&reading->error);
    g_free(reading);
}

void paper_file_find(App *app)
{
    PaperFile *file = &app->paper;
    if (file->path)
        return;
    const Facts *facts = &app->reader.dossier->review->facts;
    file->has_id = arxiv_id_parse(facts->arxiv_id, &file->id);
    file->id.version = MAX(facts->version, 0);
    g_auto(GStrv) folders = desk_paper_folders(app->desk, app->reader.row);
    if (file->has_id)
        file->path = shelf_find((const char *const *)folders, &file->id, &file->version);
}

static bool take_result(App *app, int wait_milliseconds)
{
    PaperFile *file = &app->paper;
    if (!file->task || !task_is_done(file->task, wait_milliseconds))
        return false;
    Reading *reading = task_data(file->task);
    file->paper = g_steal_pointer(&reading->paper);
    file->failure = reading->error ? text_line(reading->error->message, -1) : nullptr;
    app->reader.dossier->paper = file->paper;
    g_clear_pointer(&file->task, task_free);
    return true;
}

bool paper_file_read(App *app, int wait_milliseconds)
{
    PaperFile *file = &app->paper;
    paper_file_find(app);
    if (!file->path || file->task || file->paper || file->failure)
        return false;
    Reading *reading = g_new0(Reading, 1);
    reading->path = g_strdup(file->path);
    file->task = task_start(&(TaskPlan){read_paper,
                                        reading,
                                        free_reading,
                                        {app->options.host.wake, app->options.host.data},
                                        YIELD_NOT});
    return wait_milliseconds > 0 && take_result(app, wait_milliseconds);
}

bool paper_file_collect(App *app)
{
    GPtrArray *abandoned = app->paper.abandoned;
    for (guint i = abandoned->len; i-- > 0;) {
        if (task_is_done(abandoned->pdata[i], 0))
            g_ptr_array_remove_index(abandoned, i);
    }
    return take_result(app, 0);
}

void paper_file_forget(App *app)
{
    PaperFile *file = &app->paper;
    if (file->task) {
        task_cancel(file->task);
        g_ptr_array_add(file->abandoned, file->task);
    }
    if (app->reader.dossier)
        app->reader.dossier->paper = nullptr;
    app->side.shows_paper = false;
    g_clear_pointer(&file->paper, paper_free);
    g_free(file->path);
    g_free(file->failure);
    *file = (PaperFile){.abandoned = file->abandoned};
}

void paper_file_finish(App *app)
{
    enum { TURN_MS = 50 };
    const Host *host = &app->options.host;
    paper_file_read(app, 0);
    while (app->paper.task && !task_is_done(app->paper.task, TURN_MS) &&
           host->keep_going(host->data))
        message_say(app, STYLE_PLAIN, "Reading the paper… Esc goes on without it.");
    if (paper_file_collect(app))
        paper_file_show(app);
}

void paper_file_show(App *app)
{
    reader_rebuild(app);
    side_open(app, app->side.aim);
    menu_rebuild(app);
}
