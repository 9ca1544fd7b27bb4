/* JSON's tokens, checked at memory speed. The text must be followed by SCAN_PADDING zero bytes,
 * which end every token, so that no loop needs a bound. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { SCAN_PADDING = 64 };

/* Starts all zero, and gathers what a run of tokens held. */
typedef struct {
    const char *fault; /* where a scan that returned NULL stopped */
    const char *cause;
    const char *not_utf8; /* the first such byte */
    const char *escape;   /* the last one */
    bool masked;          /* an ASCII letter or digit was written as an escape */
    bool has_control;     /* unescaped, which versions of json-c judge differently */
} Scan;

typedef signed char ScanBlock __attribute__((vector_size(16)));

static inline ScanBlock scan_block(const char *at)
{
    ScanBlock block;
    memcpy(&block, at, sizeof block);
    return block;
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

/* Quotes, backslashes, controls and all that is not ASCII. */
static inline unsigned scan_special_bits(const char *at)
{
    const ScanBlock block = scan_block(at);
    return scan_bits((ScanBlock)((block == '"') | (block == '\\') | (block < ' ')));
}

/* Records the fault and returns NULL. */
const char *scan_fail(Scan *scan, const char *at, const char *cause);

/* Each of these returns where its token ends, or NULL. */
const char *scan_special(Scan *scan, const char *at);
/* A number, true, false, null, NaN or Infinity. */
const char *scan_scalar(Scan *scan, const char *at);

/* `at` is the opening quote. */
static inline const char *scan_string(Scan *scan, const char *at)
{
    for (at++; at;) {
        unsigned bits = 0;
        while (!(bits = scan_special_bits(at) | scan_special_bits(at + 16) << 16))
            at += 32;
        at += __builtin_ctz(bits);
        if (*at == '"')
            return at + 1;
        at = scan_special(scan, at);
    }
    return NULL;
}

static inline bool scan_is_space(char byte)
{
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

/* Appends the text between a scanned string's quotes. False where it holds a surrogate or NUL,
 * whose reading is left to json-c. */
bool scan_unescape(GString *out, const char *bytes, size_t length);
