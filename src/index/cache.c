#include "cache.h"

#include "refdesk/base/error.h"
#include "refdesk/base/evict.h"
#include "refdesk/base/file.h"
#include "refdesk/base/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Raise this with any change to what is stored: the layouts, facts, passages, words or places. */
#define CACHE_FORMAT "7"
#define NOTE_NAME "source"

enum { DEFAULT_CAP_MB = 2048, NAME_LENGTH = 16 };

void cache_init(Cache *cache, bool wanted)
{
    guint64 megabytes = DEFAULT_CAP_MB;
    const char *setting = g_getenv("REFDESK_CACHE_MB");
    if (setting)
        g_ascii_string_to_unsigned(setting, 10, 0, G_MAXUINT32, &megabytes, nullptr);
    cache->root = wanted && megabytes ? file_home_path(HOME_CACHE, "index") : nullptr;
    cache->cap = megabytes << 20;
    cache->opened = g_get_real_time() / G_USEC_PER_SEC;
}

void cache_clear(Cache *cache)
{
    g_clear_pointer(&cache->root, g_free);
}

bool cache_check_writes(const Cache *cache, GError **error)
{
    const int failure = atomic_load(&cache->failure);
    return !failure || fail(error, ERROR_FAILED, "cannot write the cache in %s: %s", cache->root,
                            g_strerror(failure));
}

uint64_t cache_checksum(const void *bytes, size_t length)
{
    /* GLib's version stands for its Unicode tables, by which words are folded. */
    return hash_bytes(bytes, length,
                      hash_text(PACKAGE_VERSION " " CACHE_FORMAT) + glib_minor_version);
}

char *cache_folder(const Cache *cache, const char *path)
{
    if (!cache->root)
        return nullptr;
    g_autofree char *absolute = g_canonicalize_filename(path, nullptr);
    char *folder = g_strdup_printf("%s/%0*" PRIx64, cache->root, NAME_LENGTH, hash_text(absolute));
    utimensat(AT_FDCWD, folder, nullptr, 0);
    return folder;
}

/* Returns the new file, still open, or -1. */
static int write_whole(Cache *cache, const char *path, const void *bytes, size_t length)
{
    g_autofree char *draft = g_strconcat(path, "-XXXXXX", nullptr);
    const int fd = g_mkstemp_full(draft, O_RDWR | O_CLOEXEC, 0600);
    if (fd >= 0 && file_write_all(fd, bytes, length) && rename(draft, path) == 0)
        return fd;
    /* Another process that prunes the folder takes drafts away, and has written the same. */
    if (errno != ENOENT)
        atomic_store(&cache->failure, errno);
    if (fd >= 0) {
        unlink(draft);
        close(fd);
    }
    return -1;
}

bool cache_make_folder(Cache *cache, const char *folder, const char *path)
{
    g_autofree char *note = g_build_filename(folder, NOTE_NAME, nullptr);
    if (access(note, F_OK) == 0)
        return true;
    if (g_mkdir_with_parents(folder, 0700) != 0) {
        atomic_store(&cache->failure, errno);
        return false;
    }
    g_autofree char *absolute = g_canonicalize_filename(path, nullptr);
    const int fd = write_whole(cache, note, absolute, strlen(absolute));
    return fd >= 0 && close(fd) == 0;
}

char *cache_stem(const char *folder, uint64_t offset)
{
    return g_strdup_printf("%s/%" PRIu64, folder, offset);
}

/* Closes `fd`. */
static GBytes *map_file(int fd)
{
    if (fd < 0)
        return nullptr;
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(fd, FALSE, nullptr);
    close(fd);
    return file ? g_mapped_file_get_bytes(file) : nullptr;
}

GBytes *cache_read(const char *stem, const char *ending)
{
    g_autofree char *path = g_strconcat(stem, ending, nullptr);
    return map_file(open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK));
}

bool cache_write(Cache *cache, const char *stem, const char *ending, GBytes **block)
{
    g_autofree char *path = g_strconcat(stem, ending, nullptr);
    GBytes *mapped = map_file(
        write_whole(cache, path, g_bytes_get_data(*block, nullptr), g_bytes_get_size(*block)));
    if (!mapped)
        return false;
    g_bytes_unref(*block);
    *block = mapped;
    atomic_store(&cache->grown, true);
    return true;
}

void cache_remove(const char *stem, const char *ending)
{
    g_autofree char *path = g_strconcat(stem, ending, nullptr);
    unlink(path);
}

void cache_reseal(const char *stem, uint64_t seal)
{
    g_autofree char *path = g_strconcat(stem, CACHE_COLUMNS, nullptr);
    const int fd = open(path, O_WRONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd >= 0) {
        /* Should this fail, the next run compares the hashes again. */
        (void)file_write_all(fd, &seal, sizeof seal);
        close(fd);
    }
}

void cache_prune(const char *folder, GHashTable *stems)
{
    g_autoptr(GPtrArray) paths = file_list(folder);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        const char *dot = strchr(path + strlen(folder), '.');
        g_autofree char *stem =
            dot && !strchr(dot, '-') ? g_strndup(path, (size_t)(dot - path)) : nullptr;
        if (stem ? !g_hash_table_contains(stems, stem) : !g_str_has_suffix(path, "/" NOTE_NAME))
            unlink(path);
    }
}

static bool has_vanished(const char *folder)
{
    g_autofree char *note = g_build_filename(folder, NOTE_NAME, nullptr);
    g_autofree char *path = nullptr;
    return g_file_get_contents(note, &path, nullptr, nullptr) && access(path, F_OK) != 0 &&
           (errno == ENOENT || errno == ENOTDIR);
}

void cache_sweep(const Cache *cache)
{
    /* What is open now stays. File times lag the clock a little. */
    if (cache->root)
        evict_oldest(cache->root, cache->cap, cache->opened - 1, has_vanished);
}
