/* A column whose cells vary in length: where each one starts and the last ends, as uint32_t padded
 * to eight bytes, and then their bytes. A cell of text is empty or ends in NUL. */
#pragma once

#include <stddef.h>
#include <stdint.h>

static inline size_t runs_head_size(size_t count)
{
    return (count + 2) / 2 * sizeof(uint64_t);
}

/* Takes nullptr as a column of empty cells. */
static inline const void *runs_cell(const uint32_t *runs, size_t count, size_t entry, size_t *size)
{
    *size = runs ? runs[entry + 1] - runs[entry] : 0;
    return *size ? (const char *)runs + runs_head_size(count) + runs[entry] : "";
}
