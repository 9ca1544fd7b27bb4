#include "refdesk/input/scan.h"

#include "refdesk/base/text.h"

/* By the byte after the backslash. */
static const char meanings[256] = {['"'] = '"',  ['\\'] = '\\', ['/'] = '/',  ['b'] = '\b',
                                   ['f'] = '\f', ['n'] = '\n',  ['r'] = '\r', ['t'] = '\t'};

const char *scan_fail(TokenScan *scan, const char *at, const char *cause)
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

static const char *scan_escape(TokenScan *scan, const char *at)
{
    if (at[1] != 'u')
        return meanings[(guchar)at[1]] ? at + 2 : scan_fail(scan, at + 1, "an unknown escape");
    gunichar character = 0;
    const int digits = read_hex(at + 2, &character);
    return digits == 4 ? at + 6 : scan_fail(scan, at + 2 + digits, "\\u needs four hex digits");
}

const char *scan_special(TokenScan *scan, const char *at)
{
    if (*at == '\\')
        return scan_escape(scan, at);
    if (*at == '\n')
        return scan_fail(scan, at, "a string is not closed");
    if (!*at)
        return scan_fail(scan, at, "a NUL byte");
    if ((guchar)*at < ' ')
        return at + 1;
    /* After these first bytes, any continuation bytes make a character. */
    const guchar first = (guchar)*at;
    if (first >= 0xC2 && first < 0xED && first != 0xE0 && (at[1] & 0xC0) == 0x80 &&
        (first < 0xE0 || (at[2] & 0xC0) == 0x80))
        return at + 2 + (first > 0xE0);
    if (g_unichar_validate(g_utf8_get_char_validated(at, 4)))
        return text_next(at);
    if (!scan->not_utf8)
        scan->not_utf8 = at;
    return at + 1;
}

const char *scan_string(TokenScan *scan, const char *at)
{
    for (at++; at && *at != '"';) {
        const unsigned bits = scan_special_bits(at);
        if (bits & 1)
            at = scan_special(scan, at);
        else
            at += __builtin_ctzg(bits, (int)sizeof(ScanBlock));
    }
    return at ? at + 1 : nullptr;
}

static const char *scan_digits(TokenScan *scan, const char *at)
{
    if (*at < '0' || *at > '9')
        return scan_fail(scan, at, "a digit is missing");
    while (*at >= '0' && *at <= '9')
        at++;
    return at;
}

static const char *scan_word(TokenScan *scan, const char *at, const char *word)
{
    for (; *word; word++, at++) {
        if (*at != *word)
            return scan_fail(scan, at, "a value is expected");
    }
    return at;
}

const char *scan_scalar(TokenScan *scan, const char *at)
{
    if (memcmp(at, "null", strlen("null")) == 0)
        return at + strlen("null");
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

/* Returns where the escape, or the pair of them, ends. */
static const char *read_code_point(const char *at, const char *end, gunichar *character)
{
    read_hex(at + 2, character);
    at += 6;
    gunichar low = 0;
    if (*character >> 10 == 0xD800 >> 10 && end - at >= 6 && at[0] == '\\' && at[1] == 'u' &&
        read_hex(at + 2, &low) && low >> 10 == 0xDC00 >> 10) {
        *character = 0x10000 + ((*character & 0x3FF) << 10 | (low & 0x3FF));
        return at + 6;
    }
    *character = g_unichar_validate(*character) ? *character : 0xFFFD;
    return at;
}

void scan_unescape(GString *out, const char *bytes, size_t length)
{
    const char *end = bytes + length;
    const size_t start = out->len;
    /* No escape is shorter than what it stands for. */
    char *next = g_string_set_size(out, start + length)->str + start;
    for (const char *at = nullptr; (at = memchr(bytes, '\\', (size_t)(end - bytes)));) {
        next = (char *)memcpy(next, bytes, (size_t)(at - bytes)) + (at - bytes);
        if (at[1] == 'u') {
            gunichar character = 0;
            bytes = read_code_point(at, end, &character);
            next += g_unichar_to_utf8(character, next);
        } else {
            *next++ = meanings[(guchar)at[1]];
            bytes = at + 2;
        }
    }
    memcpy(next, bytes, (size_t)(end - bytes));
    g_string_truncate(out, (size_t)(next - out->str + (end - bytes)));
}
