/* The bytes of a descriptor from start to end, unpacked where they are gzip, zstd, xz or bzip2. */
#pragma once

#include "refdesk/input/source.h"

constexpr size_t STREAM_MAGIC_SIZE = 6;

typedef struct Stream Stream;

bool stream_is_packed(const char *head, size_t length);

/* Takes over `fd`. */
Stream *stream_new(int fd);
void stream_free(Stream *stream);

/* How many bytes it has read from its descriptor. */
uint64_t stream_consumed(const Stream *stream);

/* As source_reader_read, from wherever the stream stands. */
[[nodiscard]] gssize stream_read(Stream *stream, char *buffer, size_t size,
                                 const Patience *patience, GError **error);
