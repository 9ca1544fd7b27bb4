#include "refdesk/index/sort.h"

#include "refdesk/base/hash.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { FEW = 24 };

typedef struct {
    uint64_t key;
    uint32_t item;
    bool continues;
} Pair;

typedef struct {
    size_t levels;
    SortKey *key_of;
    SortAhead *ahead; /* or nullptr */
    void *data;
    Pair *spare;
} Sorter;

static void sort_by_insertion(Pair *pairs, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const Pair moving = pairs[i];
        size_t at = i;
        for (; at && pairs[at - 1].key > moving.key; at--)
            pairs[at] = pairs[at - 1];
        pairs[at] = moving;
    }
}

/* Splits on the highest eight bits in which the keys differ. */
static void sort_pairs(Pair *pairs, size_t count, Pair *spare)
{
    if (count <= FEW) {
        sort_by_insertion(pairs, count);
        return;
    }
    uint64_t differing = 0;
    for (size_t i = 1; i < count; i++)
        differing |= pairs[i].key ^ pairs[0].key;
    if (!differing)
        return;
    const int shift = MAX(56 - __builtin_clzll(differing), 0);
    uint32_t ends[256] = {0};
    for (size_t i = 0; i < count; i++)
        ends[(uint8_t)(pairs[i].key >> shift)]++;
    for (uint32_t digit = 0, total = 0; digit < G_N_ELEMENTS(ends); digit++) {
        total += ends[digit];
        ends[digit] = total - ends[digit];
    }
    for (size_t i = 0; i < count; i++)
        spare[ends[(uint8_t)(pairs[i].key >> shift)]++] = pairs[i];
    memcpy(pairs, spare, count * sizeof *pairs);
    if (!(differing & ((UINT64_C(1) << shift) - 1)))
        return;
    for (uint32_t digit = 0, start = 0; digit < G_N_ELEMENTS(ends); start = ends[digit++]) {
        if (ends[digit] - start > 1)
            sort_pairs(pairs + start, ends[digit] - start, spare);
    }
}

static void tell_ahead(const Sorter *sorter, const Pair *pairs, size_t count, size_t level)
{
    uint32_t items[SORT_BATCH];
    for (size_t i = 0; i < count; i++)
        items[i] = pairs[i].item;
    sorter->ahead(sorter->data, items, count, level);
}

static void sort_level(const Sorter *sorter, Pair *pairs, size_t count, size_t level, size_t depth)
{
    for (size_t i = 0; i < count; i++) {
        if (sorter->ahead && i % SORT_BATCH == 0)
            tell_ahead(sorter, pairs + i, MIN(count - i, SORT_BATCH), level);
        pairs[i].continues =
            sorter->key_of(sorter->data, pairs[i].item, level, depth, &pairs[i].key);
    }
    sort_pairs(pairs, count, sorter->spare);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && pairs[end].key == pairs[start].key)
            end++;
        if (end - start > 1 && pairs[start].continues)
            sort_level(sorter, pairs + start, end - start, level, depth + 1);
        else if (end - start > 1 && level + 1 < sorter->levels)
            sort_level(sorter, pairs + start, end - start, level + 1, 0);
    }
}

void sort_items(uint32_t *items, size_t count, size_t levels, SortKey *key_of, void *data)
{
    sort_far_items(items, count, levels, key_of, nullptr, data);
}

void sort_far_items(uint32_t *items, size_t count, size_t levels, SortKey *key_of, SortAhead *ahead,
                    void *data)
{
    if (count < 2 || !levels)
        return;
    Pair *pairs = hash_new_slots(2 * count * sizeof *pairs);
    for (size_t i = 0; i < count; i++)
        pairs[i].item = items[i];
    sort_level(&(Sorter){levels, key_of, ahead, data, pairs + count}, pairs, count, 0, 0);
    for (size_t i = 0; i < count; i++)
        items[i] = pairs[i].item;
    free(pairs);
}
