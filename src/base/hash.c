#include "refdesk/base/hash.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <xxhash.h>
/* This chooses the widest vector instructions at run time. */
#if defined __x86_64__ && __has_include(<xxh_x86dispatch.h>)
#include <xxh_x86dispatch.h>
#endif

uint64_t hash_bytes(const void *bytes, size_t length, uint64_t seed)
{
    const uint64_t hash = XXH3_64bits_withSeed(bytes, length, seed);
    return hash ? hash : 1;
}

uint64_t hash_text(const char *text)
{
    return hash_bytes(text, strlen(text), 0);
}

/* Key 0 marks a free slot. */
struct HashSlot {
    uint64_t key;
    uint32_t value;
} __attribute__((packed, aligned(4)));

static struct HashSlot *find_slot(const HashMap *map, uint64_t key)
{
    size_t at = key & map->mask;
    while (map->slots[at].key && map->slots[at].key != key)
        at = (at + 1) & map->mask;
    return &map->slots[at];
}

/* Page faults are most of what a large table costs. Memory from calloc takes two for each page
 * that is read before it is written, and pages that are huge or asked for together take hardly any.
 */
void *hash_new_slots(size_t size)
{
    enum { PAGE = 4096, MANY_PAGES = 16 * PAGE, HUGE_PAGE = 2 << 20 };
    const size_t alignment = size < MANY_PAGES  ? sizeof(uint64_t)
                             : size < HUGE_PAGE ? PAGE
                                                : HUGE_PAGE;
    size += -size % alignment;
    void *memory = aligned_alloc(alignment, size);
    if (!memory)
        g_error("out of memory");
#ifdef MADV_HUGEPAGE
    if (size >= HUGE_PAGE)
        madvise(memory, size, MADV_HUGEPAGE);
#endif
#ifdef MADV_POPULATE_WRITE
    if (alignment > sizeof(uint64_t))
        madvise(memory, size, MADV_POPULATE_WRITE);
#endif
    return memset(memory, 0, size);
}

static bool has_room(const HashMap *map, size_t count)
{
    return count * 3 <= map->mask * 2;
}

void hash_map_reserve(HashMap *map, size_t count)
{
    if (has_room(map, count))
        return;
    HashMap grown = {.mask = 15, .count = map->count};
    while (!has_room(&grown, count))
        grown.mask = grown.mask * 2 + 1;
    grown.slots = hash_new_slots((grown.mask + 1) * sizeof(struct HashSlot));
    for (size_t at = 0; map->slots && at <= map->mask; at++) {
        if (map->slots[at].key)
            *find_slot(&grown, map->slots[at].key) = map->slots[at];
    }
    free(map->slots);
    *map = grown;
}

void hash_map_clear(HashMap *map)
{
    free(map->slots);
    *map = (HashMap){0};
}

uint32_t hash_map_get(const HashMap *map, uint64_t key)
{
    const struct HashSlot *slot = map->slots ? find_slot(map, key) : nullptr;
    return slot && slot->key ? slot->value : HASH_ABSENT;
}

uint32_t *hash_map_put(HashMap *map, uint64_t key)
{
    if (!has_room(map, map->count + 1))
        hash_map_reserve(map, map->count + 1);
    struct HashSlot *slot = find_slot(map, key);
    if (!slot->key) {
        *slot = (struct HashSlot){key, HASH_ABSENT};
        map->count++;
    }
    return &slot->value;
}

void hash_map_prefetch(const HashMap *map, uint64_t key)
{
    if (map->slots)
        __builtin_prefetch(&map->slots[key & map->mask]);
}
