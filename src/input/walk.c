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
    HashMap store_files;
} Walker;

static uint64_t file_key(const struct stat *status)
{
    return hash_bytes(&status->st_ino, sizeof status->st_ino, status->st_dev);
}

static void find_store_files(Walker *walker)
{
    static const char *const endings[] = {"", "-wal", "-shm", "-journal"};
    for (size_t i = 0; walker->walk->store && i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *path = g_strconcat(walker->walk->store, endings[i], nullptr);
        struct stat status;
        if (stat(path, &status) == 0)
            *hash_map_put(&walker->store_files, file_key(&status)) = 0;
    }
}

/* Its files come and go, so one that is named like them has them looked up again. */
static bool is_store(Walker *walker, const char *name, const struct stat *status)
{
    const char *store = walker->walk->store ? walker->walk->store : "/";
    const char *slash = strrchr(store, '/');
    if (g_str_has_prefix(name, slash ? slash + 1 : store))
        find_store_files(walker);
    return hash_map_get(&walker->store_files, file_key(status)) != HASH_ABSENT;
}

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
    else if (found ? S_ISREG(status.st_mode) && !is_store(walker, name, &status) : errno != ELOOP)
        walk->visit(source_new(walker->path->str, false, found ? &status : nullptr), share,
                    walk->data);
}

static void walk_folder(Walker *walker, const struct stat *status, double share)
{
    const Walk *walk = walker->walk;
    uint32_t *entered = hash_map_put(&walker->entered, file_key(status));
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
    const int cause = errno;
    g_autoptr(GString) current = g_string_new(path);
    Walker walker = {.walk = walk, .path = current};
    find_store_files(&walker);
    if (found && S_ISDIR(status.st_mode)) {
        walk_folder(&walker, &status, 1);
    } else {
        errno = cause;
        Source *source = source_new(path, true, found ? &status : nullptr);
        source->is_store = found && is_store(&walker, "", &status);
        source->error = source->is_store ? EPERM : source->error;
        walk->visit(source, 1, walk->data);
    }
    hash_map_clear(&walker.entered);
    hash_map_clear(&walker.store_files);
}
