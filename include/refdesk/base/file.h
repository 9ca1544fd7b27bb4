#pragma once

#include <glib.h>

/* refdesk's own folders under the XDG base directories. */
typedef enum { HOME_CACHE, HOME_CONFIG, HOME_DATA, HOME_STATE } Home;

/* The path of `name` in one of them; the folder itself where `name` is nullptr. */
char *file_home_path(Home home, const char *name);

/* What follows the last slash, within `path` itself. */
const char *file_base_name(const char *path);

/* Creates the folders above `path`, private to the user. */
[[nodiscard]] bool file_make_parents(const char *path, GError **error);

/* A file that replaces `path` whole or not at all. It follows a symbolic link and keeps an
 * existing file's mode. Write to `fd`, then commit; clearing an uncommitted draft removes it.
 * Until then it has no name, so nobody can read it and a kill leaves nothing behind. */
typedef struct {
    int fd;
    char *path;
    char *temporary; /* or nullptr while it has no name */
    unsigned mode;
    bool is_device; /* such as /dev/stdout, which is written to and not replaced */
} FileDraft;

[[nodiscard]] bool file_draft_open(FileDraft *draft, const char *path, GError **error);
/* Without `durable`, a power cut may damage the new contents. */
[[nodiscard]] bool file_draft_commit(FileDraft *draft, bool durable, GError **error);
void file_draft_clear(FileDraft *draft);

/* The three steps in one. */
[[nodiscard]] bool file_replace(const char *path, const char *bytes, size_t length, bool durable,
                                GError **error);

/* Retries short and interrupted writes. On failure errno holds the cause. */
[[nodiscard]] bool file_write_all(int fd, const void *bytes, size_t length);

/* The paths in a folder (char *); none where it cannot be read. */
GPtrArray *file_list(const char *folder);

/* Replaces a leading "~/" with the home folder. */
char *file_expand_home(const char *path);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FileDraft, file_draft_clear)
