#include "private.h"

bool scan_matches(const Scan *scan, size_t at, const char *choice, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        const char byte = scan_byte(scan, at + i);
        if ((g_ascii_isupper(byte) ? byte - 'A' + 'a' : byte) != choice[i])
            return false;
    }
    return true;
}

static size_t choice_length(const char *choices)
{
    size_t length = 0;
    while (choices[length] && choices[length] != '|')
        length++;
    return length;
}

static bool splits_word(const Scan *scan, size_t at)
{
    return g_ascii_isalpha(scan_byte(scan, at - 1)) && g_ascii_isalpha(scan_byte(scan, at));
}

static char lower_byte(const Scan *scan, size_t at)
{
    const char byte = scan_byte(scan, at);
    return g_ascii_isupper(byte) ? (char)(byte | 0x20) : byte;
}

/* Both look only at the choices that have the right byte at their near end. */
bool scan_take(const Scan *scan, size_t *at, const char *choices)
{
    const char first = lower_byte(scan, *at);
    for (const char *each = choices; first && (each = strchr(each, first)); each++) {
        const size_t length = each == choices || each[-1] == '|' ? choice_length(each) : 0;
        if (length && scan_matches(scan, *at, each, length) && !splits_word(scan, *at + length)) {
            *at += length;
            return true;
        }
    }
    return false;
}

bool scan_take_back(const Scan *scan, size_t *at, const char *choices)
{
    const char last = lower_byte(scan, *at - 1);
    for (const char *end = choices; last && (end = strchr(end, last));) {
        const char *each = ++end;
        while ((!*end || *end == '|') && each > choices && each[-1] != '|')
            each--;
        const size_t length = (size_t)(end - each);
        if (length && scan_matches(scan, *at - length, each, length) &&
            !splits_word(scan, *at - length)) {
            *at -= length;
            return true;
        }
    }
    return false;
}

/* Looking no further keeps a scan linear. */
constexpr int SPACE_LIMIT = 4;

size_t scan_skip_spaces(const Scan *scan, size_t at)
{
    for (int count = 0; count < SPACE_LIMIT; count++) {
        const char byte = scan_byte(scan, at);
        if (byte == ' ' || byte == '~' || byte == '\n' || byte == '\t')
            at++;
        else if ((byte != '\\' && !(byte & 0x80)) ||
                 !scan_take(scan, &at, "\u00A0|\u2009|\u202F|\\ |\\,"))
            break;
    }
    return at;
}

bool scan_precedes(const Scan *scan, size_t at, const char *choices)
{
    at = scan_skip_spaces(scan, at);
    return scan_take(scan, &at, choices);
}

bool scan_follows(const Scan *scan, size_t at, const char *choices)
{
    for (int count = 0; count < SPACE_LIMIT && scan_byte(scan, at - 1) == ' '; count++)
        at--;
    return scan_take_back(scan, &at, choices);
}

size_t scan_word_end(const Scan *scan, size_t at)
{
    while (g_ascii_isalpha(scan_byte(scan, at)))
        at++;
    return at;
}

bool scan_is_year(const Scan *scan, size_t at)
{
    return scan_take(scan, &at, "19|20") && g_ascii_isdigit(scan_byte(scan, at)) &&
           g_ascii_isdigit(scan_byte(scan, at + 1)) && !g_ascii_isdigit(scan_byte(scan, at + 2));
}

const PlaceRef *scan_last(const Scan *scan)
{
    if (scan->refs->len == scan->first_ref)
        return nullptr;
    return scan_ref(scan, scan->refs->len - 1);
}
