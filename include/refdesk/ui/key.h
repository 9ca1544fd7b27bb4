#pragma once

#include <glib.h>

/* A Unicode character, a control code, or one of the keys below. */
typedef gunichar Key;

#define CONTROL(letter) ((Key)(letter) & 0x1F)

enum {
    PRESS_TAB = '\t',
    PRESS_ENTER = '\r',
    PRESS_ESCAPE = 0x1B,
    PRESS_BACKSPACE = 0x7F,
    PRESS_UP = 0x110000,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_HOME,
    PRESS_END,
    PRESS_DELETE,
    PRESS_BACK_TAB,
    PRESS_WORD_LEFT,
    PRESS_WORD_RIGHT,
    PRESS_F1, /* to F12 */
};

constexpr Key FUNCTION_KEYS = 12;

/* Names are a character, ^X or C-x, F1 to F12, or a word such as PgDn. */
[[nodiscard]] bool key_parse(const char *name, Key *key);
void key_append_name(GString *out, Key key);
