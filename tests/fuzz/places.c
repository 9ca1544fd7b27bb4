/* The locator parser, on any bytes and with no terminator to lean on; the clues, on clean
 * text. */
#include "refdesk/place/clue.h"

#include <stdint.h>
#include <string.h>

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

static void scan_clues(const char *text, size_t size)
{
    g_autoptr(GArray) quotations = g_array_new(FALSE, FALSE, sizeof(TextRange));
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(LineRef));
    g_autoptr(GArray) bare = g_array_new(FALSE, FALSE, sizeof(PlaceRef));
    clue_scan_quotations(text, size, quotations);
    clue_scan_lines(text, size, lines);
    clue_scan_bare(text, size, bare);
    (void)clue_has_bibliography(text, size);
    for (guint i = 0; i < quotations->len; i++) {
        const TextRange words = g_array_index(quotations, TextRange, i);
        g_assert(words.start < words.end && words.end <= size);
        (void)clue_is_own_wording(text, size, words);
    }
    for (guint i = 0; i < bare->len; i++) {
        const PlaceRef *ref = &g_array_index(bare, PlaceRef, i);
        check(ref, i > 0 ? ref - 1 : nullptr, size);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *clean = text_clean((const char *)data, (gssize)size);
    scan_clues(clean, strlen(clean));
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
