#include "refdesk/input/watch.h"

#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/inotify.h>
#endif

enum { POLL_MILLISECONDS = 3000 };

struct Watch {
    int fd;
    bool polls;        /* because something could not be watched */
    GHashTable *names; /* "descriptor/name"; the name is empty for a whole folder */
};

#ifdef __linux__

static int open_events(void)
{
    return inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
}

static int add_path(const Watch *watch, const char *path, bool with_writes)
{
    return inotify_add_watch(watch->fd, path,
                             IN_MASK_ADD | (with_writes ? IN_MODIFY : 0) | IN_ATTRIB | IN_CREATE |
                                 IN_DELETE | IN_MOVE | IN_MOVE_SELF | IN_DELETE_SELF);
}

static bool is_watched(const Watch *watch, int folder, const char *name)
{
    g_autofree char *key = g_strdup_printf("%d/%s", folder, name);
    return g_hash_table_contains(watch->names, key);
}

static bool take_events(const Watch *watch)
{
    _Alignas(struct inotify_event) char buffer[16384];
    bool changed = false;
    for (ssize_t got = 0; (got = read(watch->fd, buffer, sizeof buffer)) > 0;) {
        for (const char *at = buffer; at < buffer + got && !changed;) {
            const struct inotify_event *event = (const void *)at;
            changed = !event->len || is_watched(watch, event->wd, event->name) ||
                      (event->name[0] != '.' && is_watched(watch, event->wd, ""));
            at += sizeof *event + event->len;
        }
    }
    return changed;
}

#else

static int open_events(void)
{
    return -1;
}

static int add_path(const Watch *watch G_GNUC_UNUSED, const char *path G_GNUC_UNUSED,
                    bool with_writes G_GNUC_UNUSED)
{
    errno = ENOSYS;
    return -1;
}

static bool take_events(const Watch *watch G_GNUC_UNUSED)
{
    return false;
}

#endif

Watch *watch_new(void)
{
    Watch *watch = g_new0(Watch, 1);
    watch->fd = open_events();
    watch->names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    return watch;
}

void watch_free(Watch *watch)
{
    if (!watch)
        return;
    if (watch->fd >= 0)
        close(watch->fd);
    g_hash_table_unref(watch->names);
    g_free(watch);
}

/* False where `folder` does not exist. With an empty name it may be a file, and writes count. */
static bool watch_name(Watch *watch, const char *folder, const char *name)
{
    const int descriptor = add_path(watch, folder, !*name);
    if (descriptor < 0 && errno == ENOENT)
        return false;
    watch->polls |= descriptor < 0 && errno != EACCES && errno != ENOTDIR;
    g_hash_table_add(watch->names, g_strdup_printf("%d/%s", descriptor, name));
    return true;
}

void watch_folder(Watch *watch, const char *path)
{
    watch_name(watch, path, "");
}

static void watch_entry(Watch *watch, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    if (!watch_name(watch, folder, name) && strcmp(folder, path) != 0)
        watch_entry(watch, folder);
}

void watch_file(Watch *watch, const char *path)
{
    watch_entry(watch, path);
    watch_name(watch, path, "");
    char *target = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? realpath(path, nullptr) : nullptr;
    if (target)
        watch_entry(watch, target);
    free(target);
}

bool watch_wait(Watch *watch, const Stop *stop, int milliseconds)
{
    const bool polls = watch->polls && milliseconds < 0;
    while (stop_await(stop, watch->fd, polls ? POLL_MILLISECONDS : milliseconds)) {
        if (take_events(watch))
            return true;
    }
    return polls && !stop_is_raised(stop);
}
