#include "refdesk/paper/picture/darkroom.h"

#include "refdesk/base/hash.h"

#include <sys/stat.h>

static constexpr guint PRINTS_AT_ONCE = 2;
static constexpr guint PRINTS_KEPT = 512;

typedef struct {
    uint64_t key;
    char *path;
    PictureOrder order;
    Picture *picture;
    guint64 last_use;
} Print;

struct Darkroom {
    Waker waker;
    char *path;
    uint64_t file;    /* a hash of its path, size and time */
    GArray *wanted;   /* PictureOrder */
    GPtrArray *tasks; /* Task, each with a Print */
    GHashTable *kept; /* key to Print */
    size_t bytes;
    guint64 clock; /* counts the lists of what is wanted */
};

static void print_free(void *data)
{
    Print *print = data;
    g_clear_pointer(&print->picture, picture_unref);
    g_free(print->path);
    g_free(print);
}

Darkroom *darkroom_new(Waker waker)
{
    Darkroom *darkroom = g_new(Darkroom, 1);
    *darkroom =
        (Darkroom){.waker = waker,
                   .wanted = g_array_new(FALSE, FALSE, sizeof(PictureOrder)),
                   .tasks = g_ptr_array_new_with_free_func((GDestroyNotify)task_free),
                   .kept = g_hash_table_new_full(g_int64_hash, g_int64_equal, nullptr, print_free)};
    return darkroom;
}

void darkroom_free(Darkroom *darkroom)
{
    g_ptr_array_unref(darkroom->tasks);
    g_array_unref(darkroom->wanted);
    g_hash_table_unref(darkroom->kept);
    g_free(darkroom->path);
    g_free(darkroom);
}

void darkroom_use(Darkroom *darkroom, const char *path)
{
    struct stat status = {};
    stat(path, &status);
    const int64_t facts[] = {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
    darkroom->file = hash_bytes(facts, sizeof facts, hash_text(path));
    g_free(darkroom->path);
    darkroom->path = g_strdup(path);
    g_array_set_size(darkroom->wanted, 0);
}

/* A change of height alone leaves most pictures as they are. */
static uint64_t key_of(const Darkroom *darkroom, const PictureOrder *order)
{
    PictureOrder settled = *order;
    settled.rows = order->clipping.kind == CLIPPING_FIGURE ? order->rows : 0;
    return hash_bytes(&settled, sizeof settled, darkroom->file);
}

static Print *find_print(const Darkroom *darkroom, const PictureOrder *order)
{
    return g_hash_table_lookup(darkroom->kept, &(uint64_t){key_of(darkroom, order)});
}

Picture *darkroom_find(const Darkroom *darkroom, const PictureOrder *order)
{
    const Print *print = find_print(darkroom, order);
    return print ? print->picture : nullptr;
}

static void develop(Task *task, void *data)
{
    Print *print = data;
    print->picture = picture_make(print->path, &print->order, task_stop(task));
}

static bool is_under_way(const Darkroom *darkroom, uint64_t key)
{
    for (guint i = 0; i < darkroom->tasks->len; i++) {
        if (((const Print *)task_data(darkroom->tasks->pdata[i]))->key == key)
            return true;
    }
    return false;
}

/* Works on the first few that are lacking, and gives up any other that stands in their way. */
static void go_on(Darkroom *darkroom)
{
    uint64_t urgent[PRINTS_AT_ONCE] = {};
    bool is_held_up = false;
    for (guint i = 0, count = 0; i < darkroom->wanted->len && count < PRINTS_AT_ONCE; i++) {
        const PictureOrder *order = &g_array_index(darkroom->wanted, PictureOrder, i);
        const uint64_t key = key_of(darkroom, order);
        if (g_hash_table_contains(darkroom->kept, &key) || (count && key == urgent[0]))
            continue;
        urgent[count++] = key;
        if (is_under_way(darkroom, key))
            continue;
        if (darkroom->tasks->len == PRINTS_AT_ONCE) {
            is_held_up = true;
            continue;
        }
        Print *print = g_new(Print, 1);
        *print = (Print){.key = key, .path = g_strdup(darkroom->path), .order = *order};
        g_ptr_array_add(darkroom->tasks, task_start(&(TaskPlan){.work = develop,
                                                                .data = print,
                                                                .free_data = print_free,
                                                                .waker = darkroom->waker,
                                                                .yield = YIELD_SOME}));
    }
    for (guint i = 0; is_held_up && i < darkroom->tasks->len; i++) {
        const Print *print = task_data(darkroom->tasks->pdata[i]);
        static_assert(PRINTS_AT_ONCE == 2);
        if (print->key != urgent[0] && print->key != urgent[1])
            task_cancel(darkroom->tasks->pdata[i]);
    }
}

void darkroom_want(Darkroom *darkroom, const PictureOrder *orders, guint count)
{
    g_array_append_vals(g_array_set_size(darkroom->wanted, 0), orders, count);
    darkroom->clock++;
    for (guint i = 0; i < count; i++) {
        Print *print = find_print(darkroom, &orders[i]);
        if (print)
            print->last_use = darkroom->clock;
    }
    go_on(darkroom);
}

/* What is wanted stays, or it would be made again for ever. */
static bool drop_oldest(Darkroom *darkroom)
{
    GHashTableIter prints;
    Print *oldest = nullptr;
    g_hash_table_iter_init(&prints, darkroom->kept);
    for (void *print; g_hash_table_iter_next(&prints, nullptr, &print);) {
        if (!oldest || ((Print *)print)->last_use < oldest->last_use)
            oldest = print;
    }
    if (!oldest || oldest->last_use == darkroom->clock)
        return false;
    darkroom->bytes -= oldest->picture->bytes;
    return g_hash_table_remove(darkroom->kept, &oldest->key);
}

static void keep(Darkroom *darkroom, Print *made)
{
    Print *print = g_new(Print, 1);
    *print = (Print){
        .key = made->key, .picture = g_steal_pointer(&made->picture), .last_use = darkroom->clock};
    darkroom->bytes += print->picture->bytes;
    g_hash_table_insert(darkroom->kept, &print->key, print);
    while ((darkroom->bytes > DARKROOM_MEGABYTES << 20 ||
            g_hash_table_size(darkroom->kept) > PRINTS_KEPT) &&
           drop_oldest(darkroom))
        continue;
}

bool darkroom_collect(Darkroom *darkroom)
{
    bool has_news = false;
    for (guint i = darkroom->tasks->len; i-- > 0;) {
        if (!task_is_done(darkroom->tasks->pdata[i], 0))
            continue;
        Print *print = task_data(darkroom->tasks->pdata[i]);
        has_news |= print->picture != nullptr;
        if (print->picture)
            keep(darkroom, print);
        g_ptr_array_remove_index(darkroom->tasks, i);
    }
    go_on(darkroom);
    return has_news;
}

bool darkroom_is_busy(const Darkroom *darkroom)
{
    return darkroom->tasks->len > 0;
}
