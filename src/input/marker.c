#include "refdesk/input/marker.h"

#include "refdesk/input/scan.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

/* Most blocks have few marks. Writing four whether or not they are there saves a wrong branch. */
[[gnu::always_inline]] static inline uint16_t *add_marks(uint16_t *marks, size_t at, uint64_t bits)
{
    uint16_t *end = marks + __builtin_popcountll(bits);
    do {
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++, bits &= bits - 1)
            *marks++ = (uint16_t)(at + (size_t)__builtin_ctzg(bits, 64));
    } while (bits);
    return end;
}

static size_t mark_portably(const char *bytes, size_t size, uint16_t *marks)
{
    uint16_t *end = marks;
    for (size_t at = 0; at < size; at += MARKER_BLOCK) {
        uint64_t bits = 0;
        for (size_t part = 0; part < MARKER_BLOCK; part += sizeof(ScanBlock))
            bits |= (uint64_t)scan_special_bits(bytes + at + part) << part;
        if (bits)
            end = add_marks(end, at, bits);
    }
    return (size_t)(end - marks);
}

#ifdef __x86_64__

[[gnu::target("avx2,bmi,popcnt")]] static size_t mark_with_avx2(const char *bytes, size_t size,
                                                                uint16_t *marks)
{
    uint16_t *end = marks;
    for (size_t at = 0; at < size; at += MARKER_BLOCK) {
        signed char low __attribute__((vector_size(32)));
        signed char high __attribute__((vector_size(32)));
        memcpy(&low, bytes + at, sizeof low);
        memcpy(&high, bytes + at + sizeof low, sizeof high);
        const uint32_t first = (uint32_t)_mm256_movemask_epi8((__m256i)SCAN_IS_SPECIAL(low));
        const uint64_t second = (uint32_t)_mm256_movemask_epi8((__m256i)SCAN_IS_SPECIAL(high));
        end = add_marks(end, at, first | second << 32);
    }
    return (size_t)(end - marks);
}

[[gnu::target("avx512bw,avx512vbmi2,popcnt")]] static size_t
mark_with_avx512(const char *bytes, size_t size, uint16_t *marks)
{
    const uint64_t first = 0x0706050403020100;
    const uint64_t step = 0x0808080808080808;
    const __m512i places = (__m512i)(first + step * (__v8du){0, 1, 2, 3, 4, 5, 6, 7});
    __m512i origin = _mm512_setzero_si512();
    uint16_t *end = marks;
    for (size_t at = 0; at < size; at += MARKER_BLOCK) {
        const __m512i block = _mm512_loadu_si512(bytes + at);
        const __mmask64 bits =
            _mm512_cmple_epi8_mask(block ^ _mm512_set1_epi8(2), _mm512_set1_epi8(' ')) |
            _mm512_cmpeq_epi8_mask(block, _mm512_set1_epi8('\\'));
        const __m512i found = _mm512_maskz_compress_epi8(bits, places);
        const int count = __builtin_popcountll(bits);
        _mm512_storeu_si512(end, origin | _mm512_cvtepu8_epi16(_mm512_castsi512_si256(found)));
        if (count > 32)
            _mm512_storeu_si512(end + 32,
                                origin | _mm512_cvtepu8_epi16(_mm512_extracti64x4_epi64(found, 1)));
        end += count;
        origin = _mm512_add_epi16(origin, _mm512_set1_epi16(MARKER_BLOCK));
    }
    return (size_t)(end - marks);
}

Marker *const *markers(void)
{
    static Marker *const all[] = {mark_with_avx512, mark_with_avx2, mark_portably, nullptr};
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi"))
        return all + 2;
    return all + !(__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi2"));
}

#else

Marker *const *markers(void)
{
    static Marker *const all[] = {mark_portably, nullptr};
    return all;
}

#endif
