#include "folder.h"

#include "refdesk/base/error.h"
#include "refdesk/base/file.h"
#include "refdesk/base/hash.h"
#include "refdesk/base/text.h"

#include <sys/stat.h>
#include <unistd.h>

#define ENDING ".marks"
constexpr off_t FILE_LIMIT = 1 << 30;

struct SharedFolder {
    char *path;
    char *own_path;
    HashMap merged;       /* the stamps of files */
    uint64_t own_hash;    /* of my file's text; 0 where there is none */
    int64_t written_step; /* -1 where my file may lack anything */
    char *own_refusal;    /* why my file must not be replaced, or nullptr */
};

SharedFolder *folder_new(const char *path, const char *screener)
{
    g_autofree char *lower = g_ascii_strdown(screener, -1);
    g_autofree char *escaped = g_uri_escape_string(lower, " ", TRUE);
    g_autofree char *name = g_strconcat(escaped, ENDING, nullptr);
    SharedFolder *folder = g_new0(SharedFolder, 1);
    folder->path = g_strdup(path);
    folder->own_path = g_build_filename(path, name, nullptr);
    folder->written_step = -1;
    return folder;
}

void folder_free(SharedFolder *folder)
{
    if (!folder)
        return;
    hash_map_clear(&folder->merged);
    g_free(folder->path);
    g_free(folder->own_path);
    g_free(folder->own_refusal);
    g_free(folder);
}

const char *folder_path(const SharedFolder *folder)
{
    return folder->path;
}

static uint32_t *merged_slot(SharedFolder *folder, const char *path, const struct stat *status)
{
    const int64_t stamp[] = {(int64_t)status->st_ino, status->st_size, status->st_ctim.tv_sec,
                             status->st_ctim.tv_nsec};
    return hash_map_put(&folder->merged, hash_bytes(stamp, sizeof stamp, hash_text(path)));
}

static void note_own_file(SharedFolder *folder, uint64_t hash, const char *refusal)
{
    folder->own_hash = hash;
    folder->written_step = -1;
    g_free(folder->own_refusal);
    folder->own_refusal = g_strdup(refusal);
}

static void report(Receipt *receipt, GError *error)
{
    if (receipt->error) {
        g_ptr_array_add(receipt->warnings, g_strdup(error->message));
        g_error_free(error);
    } else {
        receipt->error = error;
    }
}

static void read_file(SharedFolder *folder, const char *path, Intake *intake, Receipt *receipt)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        *merged_slot(folder, path, &status) != HASH_ABSENT)
        return;
    const bool is_own = g_str_equal(path, folder->own_path);
    g_autofree char *text = nullptr;
    size_t length = 0;
    GError *error = nullptr;
    if (status.st_size > FILE_LIMIT
            ? !fail(&error, ERROR_FAILED, "%s is larger than the limit of 1 GiB", path)
            : !g_file_get_contents(path, &text, &length, &error)) {
        if (is_own)
            note_own_file(folder, 0, "cannot be read");
        report(receipt, error);
        return;
    }
    const LineFaults faults = lines_read(intake, path, text, length, LINES_SHARED);
    if (is_own)
        note_own_file(folder, hash_bytes(text, length, 0),
                      faults.unknown ? "has lines from a newer refdesk" : nullptr);
    if (faults.error && is_own && !faults.unknown) {
        g_ptr_array_add(receipt->warnings,
                        g_strconcat(faults.error->message, "; it is written again", nullptr));
        g_error_free(faults.error);
    } else if (faults.error) {
        report(receipt, faults.error);
    } else {
        *merged_slot(folder, path, &status) = 0;
    }
    if (faults.is_cut_off && !is_own)
        g_ptr_array_add(receipt->warnings,
                        g_strconcat(path,
                                    " is cut off; its whole lines were read, and a later sync"
                                    " takes the rest",
                                    nullptr));
}

bool folder_read(SharedFolder *folder, Intake *intake, Receipt *receipt, GError **error)
{
    g_autofree char *inside = g_build_filename(folder->path, ".", nullptr);
    if (access(inside, R_OK) != 0)
        return fail_errno(error, folder->path);
    g_autoptr(GPtrArray) paths = file_list(folder->path);
    g_ptr_array_sort(paths, text_compare_pointed);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *name = g_path_get_basename(paths->pdata[i]);
        /* macOS keeps a file's attributes beside it, in "._NAME". */
        if (g_str_has_suffix(name, ENDING) && !g_str_has_prefix(name, "._"))
            read_file(folder, paths->pdata[i], intake, receipt);
    }
    struct stat own;
    if (lstat(folder->own_path, &own) != 0)
        note_own_file(folder, 0, nullptr);
    else if (!S_ISREG(own.st_mode)) /* anyone in the group could aim a link at any file of mine */
        note_own_file(folder, 0, "is not a plain file");
    return true;
}

bool folder_is_behind(const SharedFolder *folder, int64_t step)
{
    return folder->written_step != step;
}

bool folder_write(SharedFolder *folder, const GString *lines, int64_t step, GError **error)
{
    if (folder->own_refusal)
        return fail(error, ERROR_FAILED, "%s %s, so your marks were not written to it",
                    folder->own_path, folder->own_refusal);
    const uint64_t hash = hash_bytes(lines->str, lines->len, 0);
    if (hash != folder->own_hash) {
        if (!file_replace(folder->own_path, lines->str, lines->len, true, error))
            return false;
        struct stat status;
        if (stat(folder->own_path, &status) == 0)
            *merged_slot(folder, folder->own_path, &status) = 0;
    }
    folder->own_hash = hash;
    folder->written_step = step;
    return true;
}
