/* The first stage of reading JSON: finds, 64 bytes at a time, every byte at which a string may
 * end or need a closer look, so that the second stage never reads the text between them. */
#pragma once

#include <stddef.h>
#include <stdint.h>

constexpr size_t MARKER_BLOCK = 64;
constexpr size_t MARKER_LIMIT = 4096;

/* Writes the offset of each quote, backslash, control and byte beyond ASCII in `size` bytes, a
 * multiple of MARKER_BLOCK up to MARKER_LIMIT, and returns how many there are. `marks` has room for
 * size + MARKER_BLOCK. */
typedef size_t Marker(const char *bytes, size_t size, uint16_t *marks);

/* Those that this processor can run, the fastest first and the portable one last, then nullptr. */
Marker *const *markers(void);
