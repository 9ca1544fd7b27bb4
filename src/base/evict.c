#include "refdesk/base/evict.h"

#include "refdesk/base/file.h"

#include <stdio.h>
#include <sys/stat.h>

typedef struct {
    const char *path;
    int64_t used;
    uint64_t size;
} Usage;

static int compare_newest_first(const void *a, const void *b)
{
    const Usage *first = a;
    const Usage *second = b;
    return (first->used < second->used) - (first->used > second->used);
}

static uint64_t size_of(const struct stat *status)
{
    return (uint64_t)MAX(status->st_size, status->st_blocks * 512);
}

static Usage measure(const char *path, const struct stat *status)
{
    Usage usage = {path, status->st_mtime, size_of(status)};
    g_autoptr(GPtrArray) files = S_ISDIR(status->st_mode) ? file_list(path) : g_ptr_array_new();
    struct stat file;
    for (guint i = 0; i < files->len; i++)
        usage.size += lstat(files->pdata[i], &file) == 0 ? size_of(&file) : 0;
    return usage;
}

/* A link is removed, never followed. */
static void remove_entry(const char *path)
{
    if (remove(path) == 0 || g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        return;
    g_autoptr(GPtrArray) files = file_list(path);
    for (guint i = 0; i < files->len; i++)
        remove(files->pdata[i]);
    remove(path);
}

void evict_oldest(const char *folder, uint64_t cap, int64_t in_use_since,
                  bool (*is_dead)(const char *entry))
{
    g_autoptr(GPtrArray) entries = file_list(folder);
    g_autoptr(GArray) usages = g_array_new(FALSE, FALSE, sizeof(Usage));
    for (guint i = 0; i < entries->len; i++) {
        const char *path = entries->pdata[i];
        struct stat status;
        if (is_dead && is_dead(path)) {
            remove_entry(path);
        } else if (lstat(path, &status) == 0) {
            const Usage usage = measure(path, &status);
            g_array_append_val(usages, usage);
        }
    }
    g_array_sort(usages, compare_newest_first);
    uint64_t total = 0;
    for (guint i = 0; i < usages->len; i++) {
        const Usage *usage = &g_array_index(usages, Usage, i);
        total += usage->size;
        if (total > cap && usage->used < in_use_since)
            remove_entry(usage->path);
    }
}
