#include "refdesk/input/source.h"

#include "refdesk/base/error.h"
#include "refdesk/base/file.h"
#include "refdesk/base/hash.h"
#include "stream.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

/* Bytes below `filled` never change, so reading them takes no lock. */
struct Spool {
    pthread_mutex_t lock;
    Stream *stream;
    int fd;
    GError *failure;
    _Atomic uint64_t filled;
    _Atomic uint64_t consumed;
};

/* No program can set ctime, so an edit that restores the size and mtime still shows. But a
 * second edit within one tick of the file system's clock would not. */
static uint64_t stamp_of(const struct stat *status)
{
    const int64_t changed =
        status->st_ctim.tv_sec * (int64_t)G_USEC_PER_SEC + status->st_ctim.tv_nsec / 1000;
    const int64_t tick = status->st_ctim.tv_nsec ? 25000 : 2 * G_USEC_PER_SEC;
    if (ABS(g_get_real_time() - changed) < tick)
        return 0;
    const int64_t parts[] = {(int64_t)status->st_dev, (int64_t)status->st_ino,
                             status->st_size,         status->st_mtim.tv_sec,
                             status->st_mtim.tv_nsec, status->st_ctim.tv_sec,
                             status->st_ctim.tv_nsec};
    return hash_bytes(parts, sizeof parts, 0);
}

Source *source_new(const char *path, bool named, const struct stat *status, int cause)
{
    Source *source = g_atomic_rc_box_new0(Source);
    *source = (Source){.path = g_strdup(path), .named = named, .error = status ? 0 : cause};
    if (status) {
        source->is_pipe = !S_ISREG(status->st_mode) || (named && strcmp(path, "-") == 0);
        source->size = source->is_pipe ? 0 : (uint64_t)status->st_size;
        source->stamp = source->is_pipe ? 0 : stamp_of(status);
        source->device = status->st_dev;
        source->inode = status->st_ino;
    }
    return source;
}

Source *source_ref(Source *source)
{
    return g_atomic_rc_box_acquire(source);
}

static void clear_source(void *data)
{
    Source *source = data;
    g_free(source->path);
    if (!source->spool)
        return;
    stream_free(source->spool->stream);
    if (source->spool->fd >= 0)
        close(source->spool->fd);
    g_clear_error(&source->spool->failure);
    pthread_mutex_destroy(&source->spool->lock);
    g_free(source->spool);
}

void source_unref(void *source)
{
    g_atomic_rc_box_release_full(source, clear_source);
}

const char *source_name(const Source *source)
{
    return strcmp(source->path, "-") == 0 ? "(standard input)" : source->path;
}

void source_spool(Source *source)
{
    source->spool = g_new0(Spool, 1);
    source->spool->fd = -1;
    pthread_mutex_init(&source->spool->lock, nullptr);
    /* Each spool holds descriptors, and a folder may have thousands of packed shards. */
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < MIN(limit.rlim_max, 65536)) {
        limit.rlim_cur = MIN(limit.rlim_max, 65536);
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

double source_spooled_share(const Source *source)
{
    return source->size ? (double)atomic_load(&source->spool->consumed) / (double)source->size : 0;
}

static void note_progress(const Source *source, const Stream *stream)
{
    if (source->spool && stream_consumed(stream) > atomic_load(&source->spool->consumed))
        atomic_store(&source->spool->consumed, stream_consumed(stream));
}

static gssize fail_to_read(GError **error)
{
    fail(error, ERROR_FAILED, "%s", g_strerror(errno));
    return READ_FAILED;
}

/* Without O_NONBLOCK, opening a named pipe waits for its writer and cannot be stopped. */
static int open_source(const Source *source)
{
    errno = source->error;
    if (source->error)
        return -1;
    if (strcmp(source->path, "-") == 0)
        return fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
    return open(source->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
}

static int open_nameless(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, ".spool-XXXXXX", nullptr);
    const int fd =
        file_make_parents(path, nullptr) ? g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600) : -1;
    if (fd >= 0)
        unlink(path);
    return fd;
}

static gssize fail_to_spool(Spool *spool)
{
    fail(&spool->failure, ERROR_FAILED,
         "cannot keep a temporary copy: %s; point XDG_CACHE_HOME at a folder with room",
         g_strerror(errno));
    return READ_FAILED;
}

static gssize extend_spool(Source *source, char *buffer, size_t size, const Patience *patience)
{
    Spool *spool = source->spool;
    if (spool->failure)
        return READ_FAILED;
    if (!spool->stream) {
        const int fd = open_source(source);
        if (fd < 0)
            return fail_to_read(&spool->failure);
        spool->stream = stream_new(fd);
        /* The temporary folder comes second because it is often held in memory. */
        g_autofree char *cache = file_home_path(HOME_CACHE, nullptr);
        spool->fd = open_nameless(cache);
        spool->fd = spool->fd < 0 ? open_nameless(g_get_tmp_dir()) : spool->fd;
    }
    if (spool->fd < 0)
        return fail_to_spool(spool);
    const gssize got = stream_read(spool->stream, buffer, size, patience, &spool->failure);
    if (got <= 0)
        return got;
    if (!file_write_all(spool->fd, buffer, (size_t)got))
        return fail_to_spool(spool);
    atomic_fetch_add(&spool->filled, (uint64_t)got);
    note_progress(source, spool->stream);
    return got;
}

static gssize read_at(int fd, uint64_t offset, char *buffer, size_t size, GError **error)
{
    ssize_t got = 0;
    while ((got = pread(fd, buffer, size, (off_t)offset)) < 0 && errno == EINTR)
        continue;
    return got < 0 ? fail_to_read(error) : got;
}

static gssize read_spooled(Source *source, uint64_t offset, char *buffer, size_t size,
                           const Patience *patience, GError **error)
{
    Spool *spool = source->spool;
    while (offset >= atomic_load(&spool->filled)) {
        pthread_mutex_lock(&spool->lock);
        const uint64_t filled = atomic_load(&spool->filled);
        const gssize got = offset < filled ? 1 : extend_spool(source, buffer, size, patience);
        if (got == READ_FAILED)
            g_propagate_error(error, g_error_copy(spool->failure));
        pthread_mutex_unlock(&spool->lock);
        if (got <= 0 || offset == filled)
            return got;
    }
    return read_at(spool->fd, offset, buffer, MIN(size, atomic_load(&spool->filled) - offset),
                   error);
}

static gssize read_forwards(SourceReader *reader, uint64_t offset, char *buffer, size_t size,
                            const Patience *patience, GError **error)
{
    if (!reader->stream || offset < reader->position) {
        g_clear_pointer(&reader->stream, stream_free);
        const int fd = open_source(reader->source);
        if (fd < 0)
            return fail_to_read(error);
        reader->stream = stream_new(fd);
        reader->position = 0;
    }
    for (;;) {
        const uint64_t gap = offset - reader->position;
        const gssize got =
            stream_read(reader->stream, buffer, gap ? MIN(gap, size) : size, patience, error);
        reader->position += (uint64_t)MAX(got, 0);
        note_progress(reader->source, reader->stream);
        if (got <= 0 || !gap)
            return got;
    }
}

bool source_reader_open(SourceReader *reader, Source *source, GError **error)
{
    if (reader->source == source)
        return true;
    source_reader_clear(reader);
    const int fd = source->spool ? -1 : open_source(source);
    if (fd < 0 && !source->spool)
        return fail(error, ERROR_FAILED, "%s",
                    source->is_store ? "this is the store of your marks, not reviews"
                                     : g_strerror(errno));
    char head[STREAM_MAGIC_SIZE];
    const gssize got = fd < 0 ? 0 : read_at(fd, 0, head, sizeof head, nullptr);
    *reader = (SourceReader){.source = source_ref(source),
                             .fd = fd,
                             .packed = stream_is_packed(head, (size_t)MAX(got, 0))};
    return true;
}

void source_reader_clear(SourceReader *reader)
{
    if (!reader->source)
        return;
    if (reader->fd >= 0)
        close(reader->fd);
    stream_free(reader->stream);
    source_unref(reader->source);
    *reader = (SourceReader){0};
}

gssize source_reader_read(SourceReader *reader, uint64_t offset, char *buffer, size_t size,
                          const Patience *patience, GError **error)
{
    Source *source = reader->source;
    if (stop_is_raised(patience->stop)) {
        fail(error, ERROR_CANCELLED, "cancelled");
        return READ_FAILED;
    }
    if (source->spool && (source->is_pipe || !patience->in_passing))
        return read_spooled(source, offset, buffer, size, patience, error);
    if (source->spool || reader->packed)
        return read_forwards(reader, offset, buffer, size, patience, error);
    /* What was appended after the stamp was taken belongs to the next reading. */
    if (offset >= source->size)
        return 0;
    return read_at(reader->fd, offset, buffer, MIN(size, source->size - offset), error);
}
