#include "refdesk/base/hash.h"
#include "refdesk/desk/papers.h"

#include <sys/stat.h>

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
    int version;
    Paper *paper;
    Concordance *concordance;
    GError *error;
} Reading;

static void read_paper(Task *task, void *data)
{
    Reading *reading = data;
    reading->paper = paper_load(reading->path, task_stop(task), &reading->error);
    if (reading->paper)
        reading->concordance = concordance_new(reading->paper, reading->version);
}

static void free_reading(void *data)
{
    Reading *reading = data;
    g_free(reading->path);
    g_clear_pointer(&reading->concordance, concordance_free);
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

static void forget_file(Lectern *lectern)
{
    PaperFile *file = &lectern->file;
    if (lectern->task) {
        task_cancel(lectern->task);
        g_ptr_array_add(lectern->abandoned, g_steal_pointer(&lectern->task));
    }
    g_clear_pointer(&file->concordance, concordance_free);
    g_clear_pointer(&file->paper, paper_free);
    g_free(file->path);
    g_free(file->failure);
    *file = (PaperFile){.wanted = file->wanted};
    lectern->is_outdated = false;
}

void lectern_turn_to(Lectern *lectern, Row row)
{
    forget_file(lectern);
    lectern->row = row;
    lectern->file.wanted = SHELF_ANY;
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
        file->path =
            desk_paper_of_kind(lectern->desk, lectern->row, lectern->file.wanted, &file->version);
    }
    if (!file->path && lectern->file.wanted != SHELF_ANY) {
        file->path = desk_paper_path(lectern->desk, lectern->row, &file->version);
    }
    return file;
}

void lectern_find_again(Lectern *lectern)
{
    lectern->is_outdated = true;
}

bool lectern_prefer(Lectern *lectern, ShelfKind kind)
{
    int version = 0;
    g_autofree char *path = desk_paper_of_kind(lectern->desk, lectern->row, kind, &version);
    lectern->file.wanted = kind;
    lectern->is_outdated |= path != nullptr;
    return path != nullptr;
}

void lectern_read(Lectern *lectern, int wait_milliseconds)
{
    const PaperFile *file = lectern_find(lectern);
    if (!file->path || lectern->task || file->paper || file->failure)
        return;
    Reading *reading = g_new0(Reading, 1);
    reading->path = g_strdup(file->path);
    reading->version = file->version;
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
        forget_file(lectern);
        lectern_read(lectern, 0);
        return true;
    }
    if (!lectern->task || !task_is_done(lectern->task, 0))
        return false;
    Reading *reading = task_data(lectern->task);
    file->paper = g_steal_pointer(&reading->paper);
    file->concordance = g_steal_pointer(&reading->concordance);
    file->failure = reading->error ? text_line(reading->error->message, -1) : nullptr;
    file->is_reading = false;
    g_clear_pointer(&lectern->task, task_free);
    return true;
}
