#include "refdesk/input/walk.h"

#include "refdesk/base/file.h"
#include "refdesk/base/hash.h"
#include "refdesk/base/text.h"
#include "refdesk/base/threads.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>

/* A large folder's files are looked at on all cores, in batches that start small, so that the first
 * ones are visited early. */
constexpr size_t FIRST_BATCH = 64;
constexpr size_t LARGEST_BATCH = 4096;
constexpr size_t FILES_PER_THREAD = 256;
constexpr size_t FILES_PER_TURN = 32;

typedef struct {
    struct stat status;
    int error;
    bool is_link;
} FileStatus;

typedef struct {
    int folder;
    char *const *names;
    FileStatus *found;
    size_t count;
    atomic_size_t next;
} StatusBatch;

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
    if (g_str_has_prefix(name, file_base_name(store)))
        find_store_files(walker);
    return hash_map_get(&walker->store_files, file_key(status)) != HASH_ABSENT;
}

static void walk_folder(Walker *walker, const struct stat *status, double share);

static void *find_statuses(void *data)
{
    StatusBatch *batch = data;
    for (size_t i = 0; (i = atomic_fetch_add(&batch->next, FILES_PER_TURN)) < batch->count;) {
        for (const size_t end = MIN(i + FILES_PER_TURN, batch->count); i < end; i++) {
            FileStatus *file = &batch->found[i];
            int failed =
                fstatat(batch->folder, batch->names[i], &file->status, AT_SYMLINK_NOFOLLOW);
            file->is_link = !failed && S_ISLNK(file->status.st_mode);
            if (file->is_link)
                failed = fstatat(batch->folder, batch->names[i], &file->status, 0);
            file->error = failed ? errno : 0;
        }
    }
    return nullptr;
}

static void walk_entry(Walker *walker, const char *name, const FileStatus *file, double share)
{
    const Walk *walk = walker->walk;
    const struct stat *status = file->error ? nullptr : &file->status;
    if (file->is_link && walk->watch)
        watch_file(walk->watch, walker->path->str);
    if (status && S_ISDIR(status->st_mode))
        walk_folder(walker, status, share);
    else if (status ? S_ISREG(status->st_mode) && !is_store(walker, name, status)
                    : file->error != ELOOP)
        walk->visit(source_new(walker->path->str, false, status, file->error), share, walk->data);
}

static void walk_entries(Walker *walker, int folder, char *const *names, size_t count, double share)
{
    if (!g_str_has_suffix(walker->path->str, "/"))
        g_string_append_c(walker->path, '/');
    const size_t length = walker->path->len;
    g_autofree FileStatus *found = g_new(FileStatus, MIN(count, LARGEST_BATCH));
    for (size_t done = 0; done < count && !stop_is_raised(walker->walk->stop);) {
        StatusBatch batch = {folder, names + done, found,
                             .count =
                                 MIN(count - done, CLAMP(3 * done, FIRST_BATCH, LARGEST_BATCH))};
        threads_share(find_statuses, &batch, batch.count / FILES_PER_THREAD, YIELD_NOT);
        for (size_t i = 0; i < batch.count; i++, done++) {
            g_string_append(g_string_truncate(walker->path, length), names[done]);
            walk_entry(walker, names[done], &found[i], share / (double)count);
        }
    }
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
        walk->visit(source_new(walker->path->str, false, nullptr, errno), share, walk->data);
        return;
    }
    g_autoptr(GStringChunk) storage = g_string_chunk_new(4096);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const struct dirent *entry = nullptr; (entry = readdir(folder));) {
        if (entry->d_name[0] != '.')
            g_ptr_array_add(names, g_string_chunk_insert(storage, entry->d_name));
    }
    g_ptr_array_sort(names, text_compare_pointed);
    walk_entries(walker, dirfd(folder), (char *const *)names->pdata, names->len, share);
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
        Source *source = source_new(path, true, found ? &status : nullptr, cause);
        source->is_store = found && is_store(&walker, "", &status);
        source->error = source->is_store ? EPERM : source->error;
        walk->visit(source, 1, walk->data);
    }
    hash_map_clear(&walker.entered);
    hash_map_clear(&walker.store_files);
}
