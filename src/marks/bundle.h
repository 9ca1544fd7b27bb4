/* Papers' present values, packed so that they are used where they lie. It is what the store keeps
 * ready, and what a writing thread hands to the view. Numbers are little-endian.
 *
 *     paper: size (4), hash of the key (8), key, items
 *     item:  size (4), kind (1), screener, name, value, then what its kind adds
 */
#pragma once

#include "log.h"

#include <string.h>

typedef struct {
    const char *start;
    const char *end;
} Packed;

typedef struct {
    uint64_t hash;
    const char *key;
    Packed items;
    Packed whole;
} PackedPaper;

/* Items without a value are left out. */
void bundle_append_paper(GString *out, PaperLog *log);

/* These take the next from the front of `rest`. False at its end, or at what is not whole. */
[[nodiscard]] bool bundle_next_paper(Packed *rest, PackedPaper *paper);
/* Sets the kind, screener, name and value, and with `fully` the rest of the change too. */
[[nodiscard]] bool bundle_next_item(Packed *rest, bool fully, Change *item);

/* Covers every member that is stored. `scratch` is overwritten. */
uint64_t change_checksum(const Change *change, GString *scratch);

static inline Packed packed_string(const GString *bundle)
{
    return (Packed){bundle->str, bundle->str + bundle->len};
}

static inline Packed packed_bytes(GBytes *bundle)
{
    size_t size = 0;
    const char *start = g_bytes_get_data(bundle, &size);
    return size ? (Packed){start, start + size} : (Packed){};
}
