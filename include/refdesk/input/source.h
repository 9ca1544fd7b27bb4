/* One file or pipe of the input, read at any offset of its unpacked bytes. */
#pragma once

#include "refdesk/base/stop.h"

#include <glib.h>
#include <stdint.h>
#include <sys/stat.h>

typedef struct Spool Spool;

/* Counts its references, and may be read from any thread. */
typedef struct {
    char *path;     /* as the user gave it; "-" is standard input */
    bool named;     /* by the user, rather than found in a folder */
    bool is_pipe;   /* or anything else that can be read only once */
    int error;      /* the errno that makes it unreadable, or 0 */
    bool is_store;  /* as in Walk, which is why it has an error */
    uint64_t size;  /* on disk, when it was found */
    uint64_t stamp; /* changes with the contents; 0 where they changed too lately to tell */
    dev_t device;
    ino_t inode;
    Spool *spool; /* nullptr unless source_spool was called */
} Source;

/* `cause` is the errno, where `status` is nullptr. */
[[nodiscard]] Source *source_new(const char *path, bool named, const struct stat *status,
                                 int cause);
Source *source_ref(Source *source);
void source_unref(void *source);

/* What messages call it. */
const char *source_name(const Source *source);

/* From now on, what is read is kept in a nameless file, so that going back is quick.
 * Call it before the source is shared. */
void source_spool(Source *source);
/* How much of a spooled file has been read, from 0 to 1. */
double source_spooled_share(const Source *source);

typedef struct {
    const Stop *stop;
    int milliseconds; /* that a read may wait for a pipe; -1 is for ever */
    bool in_passing;  /* the reader goes only forwards, so a packed file need not fill its spool */
} Patience;

enum { READ_FAILED = -1, READ_IDLE = -2 };

/* Keeps the last source open, for one thread. Starts all zero. */
typedef struct {
    Source *source;
    int fd;
    bool packed;
    struct Stream *stream; /* for a packed file that is read forwards */
    uint64_t position;
} SourceReader;

/* Errors do not name the source. */
[[nodiscard]] bool source_reader_open(SourceReader *reader, Source *source, GError **error);
void source_reader_clear(SourceReader *reader);

/* Returns how many bytes it read, 0 at the end, READ_FAILED or READ_IDLE. */
[[nodiscard]] gssize source_reader_read(SourceReader *reader, uint64_t offset, char *buffer,
                                        size_t size, const Patience *patience, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_unref)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SourceReader, source_reader_clear)
