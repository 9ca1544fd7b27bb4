/* The locator parser, on any bytes and with no terminator to lean on. */
#include "refdesk/place/locator.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check(const PlaceRef *ref, const PlaceRef *before, size_t size)
{
    g_assert(ref->words.start < ref->words.end && ref->words.end <= size);
    g_assert(place_kind(&ref->place) != PLACE_KINDS && g_str_is_ascii(ref->place.key));
    g_assert(!before || before->words.end <= ref->words.start ||
             (before->words.start == ref->words.start && before->words.end == ref->words.end));
    g_assert(!before || (place_compare(&before->place, &ref->place) == 0) ==
                            place_equal(&before->place, &ref->place));
    g_free(place_title_roman(&ref->place));
    for (Place place = ref->place, parent; place_parent(&place, &parent);)
        place = parent;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (LocatorMode mode = LOCATOR_LABEL; mode <= LOCATOR_PROSE; mode++) {
        g_autoptr(GArray) refs = g_array_new(FALSE, FALSE, sizeof(PlaceRef));
        locator_scan((const char *)data, size, mode, refs);
        for (guint i = 0; i < refs->len; i++) {
            const PlaceRef *ref = &g_array_index(refs, PlaceRef, i);
            check(ref, i > 0 ? ref - 1 : nullptr, size);
        }
    }
    return 0;
}
