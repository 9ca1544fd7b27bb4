#include "refdesk/input/scan.h"

#include "refdesk/base/text.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

static const char escapes[] = "\"\\/bfnrt";
static const char meanings[] = "\"\\/\b\f\n\r\t";

#ifdef __x86_64__
__attribute__((target("avx2"))) static const char *scan_far_with_avx2(const char *at)
{
    for (;; at += 64) {
        signed char low __attribute__((vector_size(32)));
        signed char high __attribute__((vector_size(32)));
        memcpy(&low, at, sizeof low);
        memcpy(&high, at + sizeof low, sizeof high);
        const uint64_t bits = (uint32_t)_mm256_movemask_epi8((__m256i)SCAN_IS_SPECIAL(low)) |
                              (uint64_t)_mm256_movemask_epi8((__m256i)SCAN_IS_SPECIAL(high)) << 32;
        if (bits)
            return at + __builtin_ctzll(bits);
    }
}
#endif

const char *scan_far(const char *at)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return scan_far_with_avx2(at);
#endif
    unsigned bits = 0;
    while (!(bits = scan_special_bits(at)))
        at += 32;
    return at + __builtin_ctz(bits);
}

const char *scan_fail(Scan *scan, const char *at, const char *cause)
{
    scan->fault = at;
    scan->cause = cause;
    return nullptr;
}

/* Returns how many of the four digits are there. */
static int read_hex(const char *at, gunichar *character)
{
    int count = 0;
    for (*character = 0; count < 4 && g_ascii_isxdigit(at[count]); count++)
        *character = *character * 16 + (gunichar)g_ascii_xdigit_value(at[count]);
    return count;
}

static const char *scan_escape(Scan *scan, const char *at)
{
    scan->escape = at;
    if (at[1] != 'u')
        return at[1] && strchr(escapes, at[1]) ? at + 2
                                               : scan_fail(scan, at + 1, "an unknown escape");
    gunichar character = 0;
    const int digits = read_hex(at + 2, &character);
    scan->masked |= character < 0x80 && g_ascii_isalnum(character);
    return digits == 4 ? at + 6 : scan_fail(scan, at + 2 + digits, "\\u needs four hex digits");
}

const char *scan_special(Scan *scan, const char *at)
{
    if (*at == '\\')
        return scan_escape(scan, at);
    if (*at == '\n')
        return scan_fail(scan, at, "a string is not closed");
    if (!*at)
        return scan_fail(scan, at, "a NUL byte");
    if ((guchar)*at < ' ')
        return at + 1;
    if (g_unichar_validate(g_utf8_get_char_validated(at, 4)))
        return text_next(at);
    if (!scan->not_utf8)
        scan->not_utf8 = at;
    return at + 1;
}

static const char *scan_digits(Scan *scan, const char *at)
{
    if (*at < '0' || *at > '9')
        return scan_fail(scan, at, "a digit is missing");
    while (*at >= '0' && *at <= '9')
        at++;
    return at;
}

static const char *scan_word(Scan *scan, const char *at, const char *word)
{
    for (; *word; word++, at++) {
        if (*at != *word)
            return scan_fail(scan, at, "a value is expected");
    }
    return at;
}

const char *scan_scalar(Scan *scan, const char *at)
{
    at += *at == '-' && (at[1] == 'I' || g_ascii_isdigit(at[1]) || !at[1]);
    if (*at < '0' || *at > '9') {
        const char *word = *at == 't'   ? "true"
                           : *at == 'f' ? "false"
                           : *at == 'N' ? "NaN"
                           : *at == 'I' ? "Infinity"
                                        : "null";
        return scan_word(scan, at, word);
    }
    at = scan_digits(scan, at);
    if (*at == '.')
        at = scan_digits(scan, at + 1);
    if (at && (*at == 'e' || *at == 'E'))
        at = scan_digits(scan, at + 1 + (at[1] == '+' || at[1] == '-'));
    return at;
}

bool scan_unescape(GString *out, const char *bytes, size_t length)
{
    const char *end = bytes + length;
    for (const char *at = nullptr; (at = memchr(bytes, '\\', (size_t)(end - bytes)));) {
        g_string_append_len(out, bytes, at - bytes);
        gunichar character = 0;
        if (at[1] == 'u')
            read_hex(at + 2, &character);
        else
            character = (gunichar)meanings[strchr(escapes, at[1]) - escapes];
        if (!character || !g_unichar_validate(character))
            return false;
        g_string_append_unichar(out, character);
        bytes = at + (at[1] == 'u' ? 6 : 2);
    }
    g_string_append_len(out, bytes, end - bytes);
    return true;
}
