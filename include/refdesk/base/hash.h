/* A fast 64-bit hash that notices accidents, not forgeries, and a table keyed by it. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* The two halves of the 128-bit product, folded. */
static inline uint64_t hash_mix(uint64_t a, uint64_t b)
{
#ifdef __SIZEOF_INT128__
    const __uint128_t product = (__uint128_t)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
#else
    const uint64_t cross = (a >> 32) * (uint32_t)b + (((uint64_t)(uint32_t)a * (uint32_t)b) >> 32);
    const uint64_t other = (uint32_t)a * (b >> 32) + (uint32_t)cross;
    return (a * b) ^ ((a >> 32) * (b >> 32) + (cross >> 32) + (other >> 32));
#endif
}

/* XXH3, but never 0. The same on every machine. */
uint64_t hash_bytes(const void *bytes, size_t length, uint64_t seed);
uint64_t hash_text(const char *text);

/* Zeros for a table that is probed at random. Release them with free. */
void *hash_new_slots(size_t size);

/* Hashes to numbers, several times faster than GHashTable at a million keys. Starts all zero. */
typedef struct {
    struct HashSlot *slots;
    size_t mask;
    size_t count;
} HashMap;

#define HASH_ABSENT UINT32_MAX

/* Makes room for `count` keys in all. */
void hash_map_reserve(HashMap *map, size_t count);
void hash_map_clear(HashMap *map);
uint32_t hash_map_get(const HashMap *map, uint64_t key);
/* The key's value, HASH_ABSENT where the key is new. Valid until the next call. */
uint32_t *hash_map_put(HashMap *map, uint64_t key);
/* Starts fetching a key's memory, for a call a few steps on. */
void hash_map_prefetch(const HashMap *map, uint64_t key);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HashMap, hash_map_clear)
