#include "refdesk/base/hash.h"

#include <string.h>

static const uint64_t salt[] = {0x9E3779B97F4A7C15, 0xD1B54A32D192ED03, 0xAEF17502108EF2D9,
                                0xDB4F0B9175AE2165};

/* The two halves of the 128-bit product, folded. */
static uint64_t mix(uint64_t a, uint64_t b)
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

static uint64_t absorb(uint64_t state, const char *bytes, int lane)
{
    uint64_t words[2];
    memcpy(words, bytes, sizeof words);
    return mix(words[0] ^ salt[lane], words[1] ^ state);
}

uint64_t hash_bytes(const void *bytes, size_t length, uint64_t seed)
{
    const char *at = bytes;
    size_t left = length;
    uint64_t state = mix(seed ^ salt[1], length ^ salt[2]);
    if (left >= 64) {
        uint64_t lanes[] = {state, state, state};
        for (; left >= 64; left -= 64, at += 64) {
            state = absorb(state, at, 0);
            lanes[0] = absorb(lanes[0], at + 16, 1);
            lanes[1] = absorb(lanes[1], at + 32, 2);
            lanes[2] = absorb(lanes[2], at + 48, 3);
        }
        state ^= lanes[0] ^ lanes[1] ^ lanes[2];
    }
    for (; left > 16; left -= 16, at += 16)
        state = absorb(state, at, 0);
    char last[16] = {0};
    if (length >= sizeof last)
        memcpy(last, at + left - sizeof last, sizeof last);
    else if (left)
        memcpy(last, at, left);
    state = mix(absorb(state, last, 1) ^ salt[2], salt[3]);
    return state ? state : 1;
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

void hash_map_reserve(HashMap *map, size_t count)
{
    if (count * 3 <= map->mask * 2)
        return;
    HashMap grown = {.mask = 15, .count = map->count};
    while (count * 3 > grown.mask * 2)
        grown.mask = grown.mask * 2 + 1;
    grown.slots = g_new0(struct HashSlot, grown.mask + 1);
    for (size_t at = 0; map->slots && at <= map->mask; at++) {
        if (map->slots[at].key)
            *find_slot(&grown, map->slots[at].key) = map->slots[at];
    }
    g_free(map->slots);
    *map = grown;
}

void hash_map_clear(HashMap *map)
{
    g_free(map->slots);
    *map = (HashMap){0};
}

uint32_t hash_map_get(const HashMap *map, uint64_t key)
{
    const struct HashSlot *slot = map->slots ? find_slot(map, key) : NULL;
    return slot && slot->key ? slot->value : HASH_ABSENT;
}

uint32_t *hash_map_put(HashMap *map, uint64_t key)
{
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
