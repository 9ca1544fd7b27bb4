/* How clean text occupies terminal columns, under the process's LC_CTYPE. */
#pragma once

#include <glib.h>

enum { GLYPH_BYTES = 16 };

/* A character with its combining marks, spelt as the terminal should receive it. Terminals
 * disagree on the width of emoji sequences, so only the base emoji is kept. Outside UTF-8
 * locales the spelling is ASCII, one column a byte. */
typedef struct {
    char bytes[GLYPH_BYTES];
    int width;
} Glyph;

bool glyph_locale_is_utf8(void);

/* Reads the glyph at `text`, which must lie before `end`, and returns where the next starts. */
const char *glyph_next(const char *text, const char *end, Glyph *glyph);

/* A negative length means up to the first NUL. */
int glyph_width(const char *text, gssize length);

/* Appends one line of text as glyphs, ending in an ellipsis if it exceeds `columns`.
 * Returns the columns used. */
int glyph_append(GString *out, const char *text, gssize length, int columns);
