/* Text from outside is cleaned once, where it enters. Clean text is composed (NFC) UTF-8 with no
 * control or bidi character except newline, so it is safe on any terminal. */
#pragma once

#include <glib.h>

/* Bytes [start, end) of some text. */
typedef struct {
    size_t start;
    size_t end;
} TextRange;

/* Sorts TextRange, and joins those that overlap. */
void text_merge_ranges(GArray *ranges);

/* A negative length means up to the first NUL. */
void text_append_clean(GString *out, const char *bytes, gssize length);
/* The same on one line: each run of white space becomes a space, and the ends are trimmed. */
void text_append_line(GString *out, const char *bytes, gssize length);
char *text_clean(const char *bytes, gssize length);
char *text_line(const char *bytes, gssize length);

/* The steps of cleaning, for code that escapes characters instead.
 * How many leading bytes are printable ASCII. */
size_t text_plain_length(const char *bytes, size_t length);
/* Reads one character, U+FFFD for a bad byte, and returns its size. `length` is at least 1. */
size_t text_decode(const char *bytes, size_t length, gunichar *character);
/* What clean text has in a character's place: mostly itself, and 0 for nothing. */
gunichar text_stand_in(gunichar character);

/* g_utf8_next_char, keeping const. */
static inline const char *text_next(const char *at)
{
    return at + g_utf8_skip[(guchar)*at];
}

/* "tau" for a Greek letter of either case, else nullptr. */
const char *text_greek_name(gunichar letter);

/* The candidate that `typed` is most likely a slip for, or nullptr. The list ends with nullptr. */
const char *text_suggest(const char *typed, const char *const *candidates);

/* `unknown field "verdcit"; did you mean verdict?`. The caller frees it. */
char *text_unknown(const char *kind, const char *typed, const char *const *candidates);

/* strcmp for sorting an array of strings. */
int text_compare_pointed(const void *a, const void *b);

/* g_strjoinv for constant strings. */
char *text_join(const char *const *parts, const char *separator);

/* The ending of a regular English noun counted `count` times. */
const char *text_plural(size_t count);
