/* JSON's tokens, checked one by one. The text must be followed by SCAN_PADDING zero bytes,
 * which end every token, so that no loop needs a bound. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

constexpr size_t SCAN_PADDING = 64;

/* Starts all zero, and gathers what a run of tokens held. */
typedef struct {
    const char *fault; /* where a scan that returned nullptr stopped */
    const char *cause;
    const char *not_utf8; /* the first such byte */
} TokenScan;

typedef signed char ScanBlock __attribute__((vector_size(16)));

static inline ScanBlock scan_block(const char *at)
{
    ScanBlock block;
    memcpy(&block, at, sizeof block);
    return block;
}

/* With the first byte lowest. */
static inline uint64_t scan_eight(const char *at)
{
    uint64_t bytes;
    memcpy(&bytes, at, sizeof bytes);
    return GUINT64_FROM_LE(bytes);
}

/* The block at `at` of text that has no padding, with zeros beyond its `length`. */
static inline ScanBlock scan_block_within(const char *text, size_t at, size_t length)
{
    if (at + sizeof(ScanBlock) <= length)
        return scan_block(text + at);
    /* Two reads that may overlap are several times faster than a copy of any length. */
    const size_t left = length - at;
    uint64_t low = 0;
    uint64_t high = 0;
    if (left > sizeof low) {
        low = scan_eight(text + at);
        high = scan_eight(text + length - sizeof high) >> (sizeof(ScanBlock) - left) % 8 * 8;
    } else if (left && length >= sizeof low) {
        low = scan_eight(text + length - sizeof low) >> (sizeof low - left) * 8;
    } else {
        while (length > at)
            low = low << 8 | (guchar)text[--length];
    }
    typedef uint64_t Halves __attribute__((vector_size(16)));
    return (ScanBlock)(Halves){GUINT64_TO_LE(low), GUINT64_TO_LE(high)};
}

/* A bit for each byte of a comparison that held. */
static inline unsigned scan_bits(ScanBlock held)
{
#ifdef __SSE2__
    return (unsigned)_mm_movemask_epi8((__m128i)held);
#else
    uint64_t halves[2];
    memcpy(halves, &held, sizeof halves);
    const uint64_t tops = 0x8080808080808080;
    const uint64_t gather = 0x0002040810204081;
    return (unsigned)((GUINT64_FROM_LE(halves[0]) & tops) * gather >> 56 |
                      (GUINT64_FROM_LE(halves[1]) & tops) * gather >> 56 << 8);
#endif
}

/* Printable ASCII. */
static inline unsigned scan_plain_bits(ScanBlock block)
{
    return scan_bits((ScanBlock)((block >= ' ') & (block != 0x7F)));
}

/* Quotes, backslashes, controls and all that is not ASCII. Flipping one bit swaps the quote with
 * the space, and so puts it next to the controls. */
#define SCAN_IS_SPECIAL(block) ((((block) ^ 2) <= ' ') | ((block) == '\\'))

static inline unsigned scan_special_bits(const char *at)
{
    return scan_bits((ScanBlock)SCAN_IS_SPECIAL(scan_block(at)));
}

/* Records the fault and returns nullptr. */
const char *scan_fail(TokenScan *scan, const char *at, const char *cause);

/* Each of these returns where its token ends, or nullptr. */
const char *scan_special(TokenScan *scan, const char *at);
/* A number, true, false, null, NaN or Infinity. */
const char *scan_scalar(TokenScan *scan, const char *at);
/* `at` is the opening quote. */
const char *scan_string(TokenScan *scan, const char *at);

static inline bool scan_is_space(char byte)
{
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

/* Appends the text between a scanned string's quotes. Half a surrogate pair becomes U+FFFD. */
void scan_unescape(GString *out, const char *bytes, size_t length);
