#include "refdesk/input/walk.h"

#include "refdesk/base/hash.h"
#include "refdesk/base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>

typedef struct {
    const Walk *walk;
    GString *path;
    HashMap entered;
} Walker;

static void walk_folder(Walker *walker, const struct stat *status, double share);

static void walk_entry(Walker *walker, DIR *folder, const char *name, double share)
{
    const Walk *walk = walker->walk;
    struct stat status;
    bool found = fstatat(dirfd(folder), name, &status, AT_SYMLINK_NOFOLLOW) == 0;
    if (found && S_ISLNK(status.st_mode)) {
        if (walk->watch)
            watch_file(walk->watch, walker->path->str);
        found = fstatat(dirfd(folder), name, &status, 0) == 0;
    }
    if (found && S_ISDIR(status.st_mode))
        walk_folder(walker, &status, share);
    else if (found ? S_ISREG(status.st_mode) : errno != ELOOP)
        walk->visit(source_new(walker->path->str, false, found ? &status : nullptr), share,
                    walk->data);
}

static void walk_folder(Walker *walker, const struct stat *status, double share)
{
    const Walk *walk = walker->walk;
    uint32_t *entered = hash_map_put(
        &walker->entered, hash_bytes(&status->st_ino, sizeof status->st_ino, status->st_dev));
    if (*entered != HASH_ABSENT)
        return;
    *entered = 0;
    if (walk->watch)
        watch_folder(walk->watch, walker->path->str);
    DIR *folder = opendir(walker->path->str);
    if (!folder) {
        walk->visit(source_new(walker->path->str, false, nullptr), share, walk->data);
        return;
    }
    g_autoptr(GStringChunk) storage = g_string_chunk_new(4096);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const struct dirent *entry = nullptr; (entry = readdir(folder));) {
        if (entry->d_name[0] != '.')
            g_ptr_array_add(names, g_string_chunk_insert(storage, entry->d_name));
    }
    g_ptr_array_sort(names, text_compare_pointed);
    if (!g_str_has_suffix(walker->path->str, "/"))
        g_string_append_c(walker->path, '/');
    const size_t length = walker->path->len;
    for (guint i = 0; i < names->len && !stop_is_raised(walk->stop); i++) {
        g_string_append(g_string_truncate(walker->path, length), names->pdata[i]);
        walk_entry(walker, folder, names->pdata[i], share / names->len);
    }
    closedir(folder);
}

void walk_path(const Walk *walk, const char *path)
{
    if (walk->watch)
        watch_file(walk->watch, path);
    struct stat status;
    const bool found = stat(path, &status) == 0;
    if (!found || !S_ISDIR(status.st_mode)) {
        walk->visit(source_new(path, true, found ? &status : nullptr), 1, walk->data);
        return;
    }
    g_autoptr(GString) current = g_string_new(path);
    Walker walker = {.walk = walk, .path = current};
    walk_folder(&walker, &status, 1);
    hash_map_clear(&walker.entered);
}
