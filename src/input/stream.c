#include "stream.h"

#include "refdesk/base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <lzma.h>
#include <string.h>
#include <unistd.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

enum { INPUT_SIZE = 64 << 10, PIPE_SIZE = 1 << 20, WINDOW_LOG_LIMIT = 30 };

typedef enum { PACKING_NONE, PACKING_GZIP, PACKING_ZSTD, PACKING_XZ, PACKING_UNKNOWN } Packing;

static const char *const packing_names[] = {"plain", "gzip", "zstd", "xz"};

struct Stream {
    int fd;
    Packing packing;
    z_stream gzip;
    ZSTD_DCtx *zstd;
    lzma_stream xz;
    bool input_ended;
    bool inside_frame;
    bool damaged;
    uint64_t consumed;
    size_t start; /* of the input not yet unpacked */
    size_t end;
    uint8_t input[INPUT_SIZE];
};

static Packing packing_of(const void *head, size_t length)
{
    const uint8_t *bytes = head;
    if (length >= 2 && memcmp(head, "\x1F\x8B", 2) == 0)
        return PACKING_GZIP;
    /* pzstd starts with a skippable frame. */
    if (length >= 4 && (memcmp(head, "\x28\xB5\x2F\xFD", 4) == 0 ||
                        (bytes[0] >> 4 == 5 && memcmp(bytes + 1, "\x2A\x4D\x18", 3) == 0)))
        return PACKING_ZSTD;
    return length >= 6 && memcmp(head, "\3757zXZ", 6) == 0 ? PACKING_XZ : PACKING_NONE;
}

bool stream_is_packed(const char *head, size_t length)
{
    return packing_of(head, length) != PACKING_NONE;
}

Stream *stream_new(int fd)
{
    Stream *stream = g_new0(Stream, 1);
    stream->fd = fd;
    stream->packing = PACKING_UNKNOWN;
#ifdef F_SETPIPE_SZ
    fcntl(fd, F_SETPIPE_SZ, PIPE_SIZE);
#endif
    return stream;
}

void stream_free(Stream *stream)
{
    if (!stream)
        return;
    inflateEnd(&stream->gzip);
    ZSTD_freeDCtx(stream->zstd);
    lzma_end(&stream->xz);
    close(stream->fd);
    g_free(stream);
}

uint64_t stream_consumed(const Stream *stream)
{
    return stream->consumed;
}

static void start_unpacking(Stream *stream)
{
    stream->packing = packing_of(stream->input, stream->end);
    if (stream->packing == PACKING_GZIP) {
        stream->damaged = inflateInit2(&stream->gzip, MAX_WBITS + 16) != Z_OK;
    } else if (stream->packing == PACKING_XZ) {
        stream->damaged = lzma_stream_decoder(&stream->xz, (1U << WINDOW_LOG_LIMIT),
                                              LZMA_CONCATENATED) != LZMA_OK;
    } else if (stream->packing == PACKING_ZSTD) {
        stream->zstd = ZSTD_createDCtx();
        stream->damaged =
            !stream->zstd || ZSTD_isError(ZSTD_DCtx_setParameter(stream->zstd, ZSTD_d_windowLogMax,
                                                                 WINDOW_LOG_LIMIT));
    }
}

/* Each takes what input it can, and returns how many bytes it made. */
static size_t unpack_gzip(Stream *stream, uint8_t *buffer, size_t size)
{
    z_stream *gzip = &stream->gzip;
    while (!stream->inside_frame && stream->start < stream->end && !stream->input[stream->start])
        stream->start++;
    gzip->next_in = stream->input + stream->start;
    gzip->avail_in = (uInt)(stream->end - stream->start);
    gzip->next_out = buffer;
    gzip->avail_out = (uInt)size;
    stream->inside_frame |= gzip->avail_in > 0;
    const int outcome = inflate(gzip, Z_NO_FLUSH);
    stream->start = stream->end - gzip->avail_in;
    stream->damaged = outcome != Z_OK && outcome != Z_STREAM_END && outcome != Z_BUF_ERROR;
    if (outcome == Z_STREAM_END) {
        stream->inside_frame = false;
        inflateReset(gzip);
    }
    return size - gzip->avail_out;
}

static size_t unpack_zstd(Stream *stream, void *buffer, size_t size)
{
    ZSTD_inBuffer in = {stream->input, stream->end, stream->start};
    ZSTD_outBuffer out = {buffer, size, 0};
    const size_t outcome = ZSTD_decompressStream(stream->zstd, &out, &in);
    if (in.pos > stream->start || out.pos)
        stream->inside_frame = outcome != 0;
    stream->start = in.pos;
    stream->damaged = ZSTD_isError(outcome);
    return out.pos;
}

static size_t unpack_xz(Stream *stream, uint8_t *buffer, size_t size)
{
    lzma_stream *xz = &stream->xz;
    xz->next_in = stream->input + stream->start;
    xz->avail_in = stream->end - stream->start;
    xz->next_out = buffer;
    xz->avail_out = size;
    const lzma_ret outcome = lzma_code(xz, stream->input_ended ? LZMA_FINISH : LZMA_RUN);
    stream->start = stream->end - xz->avail_in;
    stream->inside_frame = outcome != LZMA_STREAM_END;
    stream->damaged = outcome != LZMA_OK && outcome != LZMA_STREAM_END && outcome != LZMA_BUF_ERROR;
    return size - xz->avail_out;
}

static size_t unpack(Stream *stream, char *buffer, size_t size)
{
    if (stream->packing == PACKING_GZIP)
        return unpack_gzip(stream, (uint8_t *)buffer, size);
    if (stream->packing == PACKING_ZSTD)
        return unpack_zstd(stream, buffer, size);
    if (stream->packing == PACKING_XZ)
        return unpack_xz(stream, (uint8_t *)buffer, size);
    size = MIN(size, stream->end - stream->start);
    memcpy(buffer, stream->input + stream->start, size);
    stream->start += size;
    return size;
}

static gssize read_input(Stream *stream, void *buffer, size_t size, const Patience *patience,
                         GError **error)
{
    for (;;) {
        if (!stop_await(patience->stop, stream->fd, patience->milliseconds) &&
            !stop_is_raised(patience->stop))
            return READ_IDLE;
        if (stop_is_raised(patience->stop)) {
            fail(error, ERROR_CANCELLED, "cancelled");
            return READ_FAILED;
        }
        const ssize_t got = read(stream->fd, buffer, size);
        stream->input_ended = got == 0;
        stream->consumed += (uint64_t)MAX(got, 0);
        if (got >= 0)
            return got;
        if (errno != EINTR && errno != EAGAIN) {
            fail(error, ERROR_FAILED, "%s", g_strerror(errno));
            return READ_FAILED;
        }
    }
}

gssize stream_read(Stream *stream, char *buffer, size_t size, const Patience *patience,
                   GError **error)
{
    for (;;) {
        if (stream->packing == PACKING_UNKNOWN &&
            (stream->end >= STREAM_MAGIC_SIZE || stream->input_ended))
            start_unpacking(stream);
        if (stream->packing != PACKING_UNKNOWN) {
            const size_t made = stream->damaged ? 0 : unpack(stream, buffer, size);
            if (made)
                return (gssize)made;
            if (!stream->damaged && stream->start < stream->end)
                continue;
            if (stream->damaged || (stream->input_ended && stream->inside_frame)) {
                fail(error, ERROR_FAILED, "the %s data is %s; the rest cannot be read",
                     packing_names[stream->packing], stream->damaged ? "damaged" : "cut off");
                return READ_FAILED;
            }
            if (stream->input_ended)
                return 0;
            if (stream->packing == PACKING_NONE)
                return read_input(stream, buffer, size, patience, error);
            stream->start = stream->end = 0;
        }
        const gssize got = read_input(stream, stream->input + stream->end, INPUT_SIZE - stream->end,
                                      patience, error);
        if (got < 0)
            return got;
        stream->end += (size_t)got;
    }
}
