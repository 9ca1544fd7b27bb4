#include "refdesk/base/file.h"

#include "refdesk/base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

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

bool file_draft_open(FileDraft *draft, const char *path, GError **error)
{
    char *resolved = realpath(path, nullptr);
    *draft = (FileDraft){.fd = -1, .path = g_strdup(resolved ? resolved : path)};
    free(resolved);
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        /* A device or pipe, such as /dev/stdout, must not be renamed over. */
        draft->fd = open(path, O_WRONLY | O_CLOEXEC);
        return draft->fd >= 0 || fail_errno(error, path);
    }
    g_autofree char *folder = g_path_get_dirname(draft->path);
    draft->temporary = g_build_filename(folder, ".refdesk-XXXXXX", nullptr);
    draft->fd = g_mkstemp_full(draft->temporary, O_WRONLY | O_CLOEXEC, 0666);
    if (draft->fd < 0) {
        fail_errno(error, path);
        g_clear_pointer(&draft->temporary, g_free);
        return false;
    }
    return !exists || fchmod(draft->fd, old.st_mode & 0777) == 0 || fail_errno(error, path);
}

bool file_draft_commit(FileDraft *draft, bool durable, GError **error)
{
    if (!draft->temporary)
        return true;
    if ((durable && fsync(draft->fd) != 0) || rename(draft->temporary, draft->path) != 0)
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

char *file_expand_home(const char *path)
{
    if (g_str_has_prefix(path, "~/"))
        return g_build_filename(g_get_home_dir(), path + 2, nullptr);
    return g_strdup(path);
}
