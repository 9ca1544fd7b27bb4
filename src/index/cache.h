/* The files of the cache. Each unit of input has a folder there, which holds a note of its path
 * and, for each segment, OFFSET.columns, OFFSET.words and an OFFSET.HASH.path for each JSON
 * path; the first has the OFFSET.repeats of the whole input. Files appear whole, by renaming, and
 * are trusted only after their checksums, so processes need no locks. A failure to write
 * costs only time, so it is told only on request. */
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdint.h>

#define CACHE_COLUMNS ".columns"
#define CACHE_WORDS ".words"
#define CACHE_PATH ".path"
#define CACHE_REPEATS ".repeats"

typedef struct {
    char *root; /* nullptr where no cache is wanted */
    uint64_t cap;
    int64_t opened; /* seconds since 1970 */
    atomic_bool grown;
    atomic_int failure; /* the errno of a write that failed, or 0 */
} Cache;

void cache_init(Cache *cache, bool wanted);
void cache_clear(Cache *cache);
/* Fails where something could not be written. */
[[nodiscard]] bool cache_check_writes(const Cache *cache, GError **error);

/* Differs between versions of the program, so that theirs read as damaged. */
uint64_t cache_checksum(const void *bytes, size_t length);

/* The folder for the unit that starts with `path`, marked as used; nullptr without a cache. */
char *cache_folder(const Cache *cache, const char *path);
[[nodiscard]] bool cache_make_folder(Cache *cache, const char *folder, const char *path);
char *cache_stem(const char *folder, uint64_t offset);

/* nullptr where there is no such file. */
GBytes *cache_read(const char *stem, const char *ending);
/* Replaces `*block` with a mapping of the file, which takes no private memory. */
bool cache_write(Cache *cache, const char *stem, const char *ending, GBytes **block);
void cache_remove(const char *stem, const char *ending);
/* Overwrites the first word of a file. */
void cache_reseal(const char *stem, uint64_t seal);

/* Removes the folder's files except those of the given stems. */
void cache_prune(const char *folder, GHashTable *stems);
/* Removes the folders of vanished inputs, then the least recently used ones beyond the cap. */
void cache_sweep(const Cache *cache);
