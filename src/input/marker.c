#include "refdesk/input/marker.h"

#include "refdesk/input/scan.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

static size_t mark_portably(const char *bytes, size_t size, uint16_t *marks)
{
    uint16_t *end = marks;
    for (size_t at = 0; at < size; at += MARKER_BLOCK) {
        uint64_t bits = 0;
        for (size_t part = 0; part < MARKER_BLOCK; part += sizeof(ScanBlock))
            bits |= (uint64_t)scan_special_bits(bytes + at + part) << part;
        for (; bits; bits &= bits - 1)
            *end++ = (uint16_t)(at + (size_t)__builtin_ctzll(bits));
    }
    return (size_t)(end - marks);
}

#ifdef __x86_64__

[[gnu::target("avx2,bmi,popcnt")]] static size_t mark_with_avx2(const char *bytes, size_t size,
                                                                uint16_t *marks)
{
    /* Two blocks in three lie inside a string, and are dropped before any mark is written. */
    __attribute__((uninitialized)) uint64_t found[MARKER_LIMIT / MARKER_BLOCK];
    __attribute__((uninitialized)) size_t places[MARKER_LIMIT / MARKER_BLOCK];
    size_t count = 0;
    for (size_t at = 0; at < size; at += MARKER_BLOCK) {
        signed char low __attribute__((vector_size(32)));
        signed char high __attribute__((vector_size(32)));
        memcpy(&low, bytes + at, sizeof low);
        memcpy(&high, bytes + at + sizeof low, sizeof high);
        const uint32_t first = (uint32_t)_mm256_movemask_epi8((__m256i)SCAN_IS_SPECIAL(low));
        const uint64_t second = (uint32_t)_mm256_movemask_epi8((__m256i)SCAN_IS_SPECIAL(high));
        places[count] = at;
        found[count] = first | second << 32;
        count += found[count] != 0;
    }
    uint16_t *end = marks;
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = found[i];
        uint16_t *next = end;
        end += __builtin_popcountll(bits);
        /* Writing eight whether or not they are there saves a wrong branch. */
        do {
#pragma GCC unroll 8
            for (size_t j = 0; j < 8; j++, bits = _blsr_u64(bits))
                *next++ = (uint16_t)(places[i] + _tzcnt_u64(bits));
        } while (bits);
    }
    return (size_t)(end - marks);
}

Marker *const *markers(void)
{
    static Marker *const all[] = {mark_with_avx2, mark_portably, nullptr};
    return all + !(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi"));
}

#else

Marker *const *markers(void)
{
    static Marker *const all[] = {mark_portably, nullptr};
    return all;
}

#endif
