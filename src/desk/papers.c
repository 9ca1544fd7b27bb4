#include "refdesk/desk/papers.h"

#include "refdesk/base/hash.h"
#include "refdesk/paper/shelf.h"

#include <stdlib.h>
#include <sys/stat.h>

bool desk_arxiv_id(Desk *desk, Row row, ArxivId *id)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    desk_append_field(desk, row, FIELD_ARXIV_ID, text);
    if (!arxiv_id_parse(text->str, id))
        return false;
    desk_append_field(desk, row, FIELD_VERSION, g_string_truncate(text, 0));
    id->version = (int)strtol(text->str, nullptr, 10);
    return true;
}

char *desk_paper_path(Desk *desk, Row row, int *file_version)
{
    ArxivId id = {};
    *file_version = 0;
    if (!desk_arxiv_id(desk, row, &id))
        return nullptr;
    g_auto(GStrv) folders = desk_paper_folders(desk, row);
    return shelf_find((const char *const *)folders, &id, file_version);
}

Paper *desk_read_paper(const char *path, GError **error)
{
    return paper_load(path, nullptr, error);
}

struct Lectern {
    Desk *desk;
    Waker waker;
    Row row;
    PaperFile file;
    uint64_t stamp; /* of the file when its reading began */
    bool is_outdated;
    Task *task;
    GPtrArray *abandoned; /* cancelled tasks that are still ending */
};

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

static uint64_t stamp_of(const char *path)
{
    struct stat status = {};
    if (stat(path, &status) != 0)
        return 0;
    const int64_t facts[] = {(int64_t)status.st_ino, status.st_size, status.st_ctim.tv_sec,
                             status.st_ctim.tv_nsec};
    return hash_bytes(facts, sizeof facts, 0);
}

Lectern *lectern_new(Desk *desk, Waker waker)
{
    const Lectern lectern = {.desk = desk,
                             .waker = waker,
                             .row = ROW_NONE,
                             .abandoned =
                                 g_ptr_array_new_with_free_func((GDestroyNotify)task_free)};
    return g_memdup2(&lectern, sizeof lectern);
}

void lectern_free(Lectern *lectern)
{
    lectern_turn_to(lectern, ROW_NONE);
    g_ptr_array_unref(lectern->abandoned);
    g_free(lectern);
}

void lectern_turn_to(Lectern *lectern, Row row)
{
    PaperFile *file = &lectern->file;
    if (lectern->task) {
        task_cancel(lectern->task);
        g_ptr_array_add(lectern->abandoned, g_steal_pointer(&lectern->task));
    }
    g_clear_pointer(&file->paper, paper_free);
    g_free(file->path);
    g_free(file->failure);
    *file = (PaperFile){};
    lectern->row = row;
    lectern->is_outdated = false;
}

const PaperFile *lectern_file(const Lectern *lectern)
{
    return &lectern->file;
}

const PaperFile *lectern_find(Lectern *lectern)
{
    PaperFile *file = &lectern->file;
    if (!file->path && lectern->row != ROW_NONE) {
        file->has_id = desk_arxiv_id(lectern->desk, lectern->row, &file->id);
        file->path = desk_paper_path(lectern->desk, lectern->row, &file->version);
    }
    return file;
}

void lectern_find_again(Lectern *lectern)
{
    lectern->is_outdated = true;
}

void lectern_read(Lectern *lectern, int wait_milliseconds)
{
    const PaperFile *file = lectern_find(lectern);
    if (!file->path || lectern->task || file->paper || file->failure)
        return;
    Reading *reading = g_new0(Reading, 1);
    reading->path = g_strdup(file->path);
    lectern->stamp = stamp_of(file->path);
    lectern->file.is_reading = true;
    lectern->task =
        task_start(&(TaskPlan){read_paper, reading, free_reading, lectern->waker, YIELD_NOT});
    lectern_wait(lectern, wait_milliseconds);
}

bool lectern_wait(Lectern *lectern, int milliseconds)
{
    return !lectern->task || task_is_done(lectern->task, milliseconds);
}

bool lectern_update(Lectern *lectern)
{
    PaperFile *file = &lectern->file;
    for (guint i = lectern->abandoned->len; i-- > 0;) {
        if (task_is_done(lectern->abandoned->pdata[i], 0))
            g_ptr_array_remove_index(lectern->abandoned, i);
    }
    if (lectern->is_outdated ||
        ((file->paper || file->failure) && stamp_of(file->path) != lectern->stamp)) {
        lectern_turn_to(lectern, lectern->row);
        lectern_read(lectern, 0);
        return true;
    }
    if (!lectern->task || !task_is_done(lectern->task, 0))
        return false;
    Reading *reading = task_data(lectern->task);
    file->paper = g_steal_pointer(&reading->paper);
    file->failure = reading->error ? text_line(reading->error->message, -1) : nullptr;
    file->is_reading = false;
    g_clear_pointer(&lectern->task, task_free);
    return true;
}
