#include "stream.h"

#include "refdesk/base/error.h"

#include <bzlib.h>
#include <errno.h>
#include <fcntl.h>
#include <lzma.h>
#include <string.h>
#include <unistd.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

constexpr size_t INPUT_SIZE = 64 << 10;
constexpr int PIPE_SIZE = 1 << 20;
/* Room for the largest dictionary that xz writes, 1.5 GB. */
constexpr uint64_t XZ_MEMORY_LIMIT = UINT64_C(1) << 31;

static const char DAMAGED[] = "is damaged";
static const char TOO_LARGE[] = "needs more memory to unpack than there is";

typedef enum {
    PACKING_NONE,
    PACKING_GZIP,
    PACKING_ZSTD,
    PACKING_XZ,
    PACKING_BZIP2,
    PACKING_UNKNOWN
} Packing;

struct Stream {
    int fd;
    Packing packing;
    z_stream gzip;
    ZSTD_DCtx *zstd;
    lzma_stream xz;
    bz_stream bzip2;
    bool input_ended;
    bool inside_frame;
    const char *fault; /* ends "the gzip data ...", or is nullptr */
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
    /* The digit is the block size. */
    if (length >= 4 && memcmp(head, "BZh", 3) == 0 && bytes[3] >= '1' && bytes[3] <= '9')
        return PACKING_BZIP2;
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
    BZ2_bzDecompressEnd(&stream->bzip2);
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
    bool started = true;
    if (stream->packing == PACKING_GZIP) {
        started = inflateInit2(&stream->gzip, MAX_WBITS + 16) == Z_OK;
    } else if (stream->packing == PACKING_XZ) {
        started = lzma_stream_decoder(&stream->xz, XZ_MEMORY_LIMIT, LZMA_CONCATENATED) == LZMA_OK;
    } else if (stream->packing == PACKING_ZSTD) {
        const int widest = ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound;
        stream->zstd = ZSTD_createDCtx();
        started = stream->zstd &&
                  !ZSTD_isError(ZSTD_DCtx_setParameter(stream->zstd, ZSTD_d_windowLogMax, widest));
    }
    stream->fault = started ? nullptr : TOO_LARGE;
}

/* Tapes and some uploads pad a file with zeros. */
static void skip_padding(Stream *stream)
{
    while (!stream->inside_frame && stream->start < stream->end && !stream->input[stream->start])
        stream->start++;
}

/* Each takes what input it can, and returns how many bytes it made. */
static size_t unpack_gzip(Stream *stream, uint8_t *buffer, size_t size)
{
    z_stream *gzip = &stream->gzip;
    skip_padding(stream);
    gzip->next_in = stream->input + stream->start;
    gzip->avail_in = (uInt)(stream->end - stream->start);
    gzip->next_out = buffer;
    gzip->avail_out = (uInt)size;
    stream->inside_frame |= gzip->avail_in > 0;
    const int outcome = inflate(gzip, Z_NO_FLUSH);
    stream->start = stream->end - gzip->avail_in;
    if (outcome != Z_OK && outcome != Z_STREAM_END && outcome != Z_BUF_ERROR)
        stream->fault = DAMAGED;
    if (outcome == Z_STREAM_END) {
        stream->inside_frame = false;
        inflateReset(gzip);
    }
    return size - gzip->avail_out;
}

static size_t unpack_zstd(Stream *stream, uint8_t *buffer, size_t size)
{
    ZSTD_inBuffer in = {stream->input, stream->end, stream->start};
    ZSTD_outBuffer out = {.size = size};
    out.dst = buffer;
    const size_t outcome = ZSTD_decompressStream(stream->zstd, &out, &in);
    if (in.pos > stream->start || out.pos)
        stream->inside_frame = outcome != 0;
    stream->start = in.pos;
    const ZSTD_ErrorCode code = ZSTD_getErrorCode(outcome);
    if (code == ZSTD_error_memory_allocation || code == ZSTD_error_frameParameter_windowTooLarge)
        stream->fault = TOO_LARGE;
    else if (code != ZSTD_error_no_error)
        stream->fault = DAMAGED;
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
    if (outcome == LZMA_MEM_ERROR || outcome == LZMA_MEMLIMIT_ERROR)
        stream->fault = TOO_LARGE;
    else if (outcome != LZMA_OK && outcome != LZMA_STREAM_END && outcome != LZMA_BUF_ERROR)
        stream->fault = DAMAGED;
    return size - xz->avail_out;
}

/* pbzip2 writes many streams in a row, and the library takes each afresh. */
static size_t unpack_bzip2(Stream *stream, uint8_t *buffer, size_t size)
{
    bz_stream *bzip2 = &stream->bzip2;
    skip_padding(stream);
    if (!stream->inside_frame && stream->start == stream->end)
        return 0;
    if (!stream->inside_frame && BZ2_bzDecompressInit(bzip2, 0, 0) != BZ_OK) {
        stream->fault = TOO_LARGE;
        return 0;
    }
    bzip2->next_in = (char *)stream->input + stream->start;
    bzip2->avail_in = (unsigned)(stream->end - stream->start);
    bzip2->next_out = (char *)buffer;
    bzip2->avail_out = (unsigned)size;
    const int outcome = BZ2_bzDecompress(bzip2);
    stream->start = stream->end - bzip2->avail_in;
    stream->inside_frame = outcome != BZ_STREAM_END;
    if (outcome == BZ_STREAM_END)
        BZ2_bzDecompressEnd(bzip2);
    else if (outcome != BZ_OK)
        stream->fault = DAMAGED;
    return size - bzip2->avail_out;
}

static size_t unpack_plain(Stream *stream, uint8_t *buffer, size_t size)
{
    size = MIN(size, stream->end - stream->start);
    memcpy(buffer, stream->input + stream->start, size);
    stream->start += size;
    return size;
}

static const struct {
    const char *name;
    size_t (*unpack)(Stream *stream, uint8_t *buffer, size_t size);
} packings[] = {
    [PACKING_NONE] = {"plain", unpack_plain},  [PACKING_GZIP] = {"gzip", unpack_gzip},
    [PACKING_ZSTD] = {"zstd", unpack_zstd},    [PACKING_XZ] = {"xz", unpack_xz},
    [PACKING_BZIP2] = {"bzip2", unpack_bzip2},
};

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
            const size_t made =
                stream->fault ? 0
                              : packings[stream->packing].unpack(stream, (uint8_t *)buffer, size);
            if (made)
                return (gssize)made;
            if (!stream->fault && stream->start < stream->end)
                continue;
            if (stream->fault || (stream->input_ended && stream->inside_frame)) {
                fail(error, ERROR_FAILED, "the %s data %s; the rest cannot be read",
                     packings[stream->packing].name, stream->fault ? stream->fault : "is cut off");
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
