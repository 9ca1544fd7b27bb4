#include "refdesk/base/file.h"

#include "refdesk/base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define DRAFT_PREFIX ".refdesk-draft-"

char *file_home_path(Home home, const char *name)
{
    static const struct {
        const char *variable;
        const char *usual;
    } homes[] = {
        [HOME_CACHE] = {"XDG_CACHE_HOME", ".cache"},
        [HOME_CONFIG] = {"XDG_CONFIG_HOME", ".config"},
        [HOME_DATA] = {"XDG_DATA_HOME", ".local/share"},
        [HOME_STATE] = {"XDG_STATE_HOME", ".local/state"},
    };
    /* GLib's own functions accept a relative path, which would tie marks to the current folder. */
    const char *base = g_getenv(homes[home].variable);
    if (base && g_path_is_absolute(base))
        return g_build_filename(base, "refdesk", name, nullptr);
    return g_build_filename(g_get_home_dir(), homes[home].usual, "refdesk", name, nullptr);
}

bool file_make_parents(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return g_mkdir_with_parents(folder, 0700) == 0 || fail_errno(error, folder);
}

bool file_write_all(int fd, const void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        const ssize_t written = write(fd, (const char *)bytes + done, length - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

/* Drafts that a killed process left behind. A living one holds its draft's lock. */
static void remove_dead_drafts(const char *folder)
{
    g_autoptr(GPtrArray) paths = file_list(folder);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        const int fd = g_str_has_prefix(file_base_name(path), DRAFT_PREFIX)
                           ? open(path, O_WRONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK)
                           : -1;
        if (fd >= 0 && flock(fd, LOCK_EX | LOCK_NB) == 0)
            unlink(path);
        if (fd >= 0)
            close(fd);
    }
}

static char *draft_name(const FileDraft *draft)
{
    g_autofree char *folder = g_path_get_dirname(draft->path);
    g_autofree char *unique = g_uuid_string_random();
    return g_strconcat(folder, "/" DRAFT_PREFIX, unique, nullptr);
}

/* Network and FAT file systems have no nameless files. An empty file shows what mode the umask
 * gives, and the draft that takes its name is private from the start. */
static bool open_named(FileDraft *draft, const char *folder, struct stat *status)
{
    remove_dead_drafts(folder);
    draft->temporary = draft_name(draft);
    const int probe = open(draft->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (probe < 0 || fstat(probe, status) != 0 || close(probe) != 0 ||
        unlink(draft->temporary) != 0)
        return false;
    draft->fd = open(draft->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (draft->fd >= 0)
        flock(draft->fd, LOCK_EX | LOCK_NB);
    return draft->fd >= 0;
}

bool file_draft_open(FileDraft *draft, const char *path, GError **error)
{
    char *resolved = realpath(path, nullptr);
    *draft = (FileDraft){.fd = -1, .path = g_strdup(resolved ? resolved : path)};
    free(resolved);
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    draft->is_device = exists && !S_ISREG(old.st_mode);
    if (draft->is_device) {
        draft->fd = open(path, O_WRONLY | O_CLOEXEC);
        return draft->fd >= 0 || fail_errno(error, path);
    }
    g_autofree char *folder = g_path_get_dirname(draft->path);
    struct stat fresh;
    draft->fd = access("/proc/self/fd", X_OK) == 0
                    ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666)
                    : -1;
    if (draft->fd >= 0 ? fstat(draft->fd, &fresh) != 0 : !open_named(draft, folder, &fresh))
        return fail_errno(error, path);
    draft->mode = (exists ? old.st_mode : fresh.st_mode) & 0777;
    return true;
}

static bool link_as(int fd, const char *path)
{
    g_autofree char *self = g_strdup_printf("/proc/self/fd/%d", fd);
    return linkat(AT_FDCWD, self, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

bool file_draft_commit(FileDraft *draft, bool durable, GError **error)
{
    if (draft->is_device)
        return true;
    /* FAT refuses most modes, and has no others to protect. */
    if ((fchmod(draft->fd, draft->mode) != 0 && errno != EPERM) ||
        (durable && fsync(draft->fd) != 0))
        return fail_errno(error, draft->path);
    if (!draft->temporary) {
        if (link_as(draft->fd, draft->path))
            return true;
        /* A link cannot replace a file, so the draft, now whole, has another name for a moment. */
        draft->temporary = draft_name(draft);
        if (!link_as(draft->fd, draft->temporary))
            return fail_errno(error, draft->path);
    }
    if (rename(draft->temporary, draft->path) != 0)
        return fail_errno(error, draft->path);
    g_clear_pointer(&draft->temporary, g_free);
    return true;
}

void file_draft_clear(FileDraft *draft)
{
    if (draft->path && draft->fd >= 0)
        close(draft->fd);
    if (draft->temporary)
        unlink(draft->temporary);
    g_clear_pointer(&draft->temporary, g_free);
    g_clear_pointer(&draft->path, g_free);
}

bool file_replace(const char *path, const char *bytes, size_t length, bool durable, GError **error)
{
    g_auto(FileDraft) draft = {0};
    return file_draft_open(&draft, path, error) &&
           (file_write_all(draft.fd, bytes, length) || fail_errno(error, path)) &&
           file_draft_commit(&draft, durable, error);
}

GPtrArray *file_list(const char *folder)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, nullptr);
    for (const char *name = nullptr; listing && (name = g_dir_read_name(listing));)
        g_ptr_array_add(paths, g_build_filename(folder, name, nullptr));
    return paths;
}

const char *file_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *file_expand_home(const char *path)
{
    if (g_str_has_prefix(path, "~/"))
        return g_build_filename(g_get_home_dir(), path + 2, nullptr);
    return g_strdup(path);
}
