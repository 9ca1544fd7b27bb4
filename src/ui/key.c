#include "refdesk/ui/key.h"

#include <string.h>

static const struct {
    const char *name;
    Key key;
} names[] = {
    {"Tab", PRESS_TAB},
    {"Enter", PRESS_ENTER},
    {"Esc", PRESS_ESCAPE},
    {"Backspace", PRESS_BACKSPACE},
    {"Space", ' '},
    {"Up", PRESS_UP},
    {"Down", PRESS_DOWN},
    {"Left", PRESS_LEFT},
    {"Right", PRESS_RIGHT},
    {"PgUp", PRESS_PAGE_UP},
    {"PgDn", PRESS_PAGE_DOWN},
    {"Home", PRESS_HOME},
    {"End", PRESS_END},
    {"Delete", PRESS_DELETE},
    {"BackTab", PRESS_BACK_TAB},
};

bool key_parse(const char *name, Key *key)
{
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (g_ascii_strcasecmp(name, names[i].name) == 0) {
            *key = names[i].key;
            return true;
        }
    }
    const char *letter = name[0] == '^' ? name + 1 : g_str_has_prefix(name, "C-") ? name + 2 : "";
    gint64 number = 0;
    if (g_ascii_isalpha(letter[0]) && !letter[1])
        *key = CONTROL(letter[0]);
    else if (g_utf8_strlen(name, -1) == 1)
        *key = g_utf8_get_char(name);
    else if (name[0] == 'F' &&
             g_ascii_string_to_signed(name + 1, 10, 1, FUNCTION_KEYS, &number, nullptr))
        *key = PRESS_F1 + (Key)number - 1;
    else
        return false;
    return true;
}

void key_append_name(GString *out, Key key)
{
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (key == names[i].key) {
            g_string_append(out, names[i].name);
            return;
        }
    }
    if (key >= PRESS_F1)
        g_string_append_printf(out, "F%u", key - PRESS_F1 + 1);
    else if (key < ' ')
        g_string_append_printf(out, "^%c", (int)key + '@');
    else
        g_string_append_unichar(out, key);
}
