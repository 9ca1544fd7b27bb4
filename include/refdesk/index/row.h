#pragma once

#include <stdint.h>

/* Names one review for as long as its index is open, whatever arrives later. */
typedef uint32_t Row;

#define ROW_NONE UINT32_MAX
