/* Keeps a cache under its cap. An entry is a file, or a folder of files, in the cache's folder;
 * whoever uses one touches it. */
#pragma once

#include <stdint.h>

/* Removes the entries that were used longest ago, until the rest take at most `cap` bytes. Those
 * used at or after `in_use_since` (seconds since 1970) stay. Entries that `is_dead` (or
 * nullptr) accepts go in any case. */
void evict_oldest(const char *folder, uint64_t cap, int64_t in_use_since,
                  bool (*is_dead)(const char *entry));
