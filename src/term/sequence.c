#include "sequence.h"

#include <stdlib.h>
#include <string.h>

static bool is_among(char byte, const char *set)
{
    return byte && strchr(set, byte);
}

static bool starts_string(char introducer)
{
    return is_among(introducer, "]P_^X");
}

/* A control code cuts a sequence short, and is read by itself. */
static size_t string_length(const char *bytes, size_t length)
{
    for (size_t at = 2; at < length; at++) {
        if (bytes[at] == '\a')
            return at + 1;
        if (bytes[at] == '\033' && at + 1 == length)
            return 0;
        if (bytes[at] == '\033' && bytes[at + 1] == '\\')
            return at + 2;
        if ((guchar)bytes[at] < ' ')
            return sequence_may_be_typed(bytes, at) ? 1 : at;
    }
    return 0;
}

static size_t control_length(const char *bytes, size_t length)
{
    /* The old mouse report has three loose bytes, and a Linux console's function key one. */
    if (length > 2 && bytes[1] == '[' && is_among(bytes[2], "M[")) {
        const size_t whole = bytes[2] == 'M' ? 6 : 4;
        return length >= whole ? whole : 0;
    }
    bool only_digits = true;
    for (size_t at = 2; at < length; at++) {
        const guchar byte = (guchar)bytes[at];
        if (byte < ' ')
            return at == 2 ? 1 : at;
        /* rxvt ends a shifted key with what is elsewhere an intermediate. */
        if (byte >= '@' || (byte == '$' && only_digits) || (byte == ' ' && bytes[1] != '['))
            return at + 1;
        only_digits &= g_ascii_isdigit(byte);
    }
    return 0;
}

size_t sequence_length(const char *bytes, size_t length)
{
    if (length < 2)
        return 0;
    if (starts_string(bytes[1]))
        return string_length(bytes, length);
    return is_among(bytes[1], "[ON") ? control_length(bytes, length) : 1;
}

bool sequence_may_be_typed(const char *bytes, size_t length)
{
    return length <= 2 || (starts_string(bytes[1]) && !is_among(bytes[2], "0123456789>!$+=?G"));
}

static Key key_of_letter(char letter)
{
    static const char letters[] = "ABDCHFZ";
    static const Key keys[] = {PRESS_UP,   PRESS_DOWN, PRESS_LEFT,    PRESS_RIGHT,
                               PRESS_HOME, PRESS_END,  PRESS_BACK_TAB};
    if (is_among(letter, "PQRS"))
        return PRESS_F1 + (Key)(letter - 'P');
    return is_among(letter, letters) ? keys[strchr(letters, letter) - letters] : 0;
}

/* After Esc O: the keypad in application mode, and rxvt's arrows with Ctrl. */
static Key key_of_keypad(char letter)
{
    static const char letters[] = "jklmnopqrstuvwxyXMI dc";
    static const Key keys[] = {'*',
                               '+',
                               ',',
                               '-',
                               '.',
                               '/',
                               '0',
                               '1',
                               '2',
                               '3',
                               '4',
                               '5',
                               '6',
                               '7',
                               '8',
                               '9',
                               '=',
                               PRESS_ENTER,
                               PRESS_TAB,
                               ' ',
                               PRESS_WORD_LEFT,
                               PRESS_WORD_RIGHT};
    static_assert(sizeof letters - 1 == G_N_ELEMENTS(keys));
    return is_among(letter, letters) ? keys[strchr(letters, letter) - letters]
                                     : key_of_letter(letter);
}

static Key key_of_number(long number)
{
    static const Key editing[] = {
        0,          PRESS_HOME, 0, PRESS_DELETE, PRESS_END, PRESS_PAGE_UP, PRESS_PAGE_DOWN,
        PRESS_HOME, PRESS_END};
    static const long functions[FUNCTION_KEYS] = {11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24};
    for (Key i = 0; i < FUNCTION_KEYS; i++) {
        if (functions[i] == number)
            return PRESS_F1 + i;
    }
    return (size_t)number < G_N_ELEMENTS(editing) ? editing[number] : 0;
}

/* `body` follows the Esc. Of keys with modifiers, only left and right mean anything. */
static Key key_of(const char *body)
{
    const size_t length = strlen(body);
    const char last = body[length - 1];
    if (length == 2)
        return *body == 'O' ? key_of_keypad(last) : *body == '[' ? key_of_letter(last) : 0;
    /* xterm adds Shift or Num Lock to a keypad key as a digit. */
    if (*body == 'O' && length == 3 && is_among(last, "jkmoM"))
        return key_of_keypad(last);
    if (g_str_has_prefix(body, "[[") && is_among(last, "ABCDE"))
        return PRESS_F1 + (Key)(last - 'A');
    if (length == 5 && g_str_has_prefix(body, "[1;") && is_among(last, "CD"))
        return last == 'D' ? PRESS_WORD_LEFT : PRESS_WORD_RIGHT;
    char *rest = nullptr;
    const long number = strtol(body + 1, &rest, 10);
    return *body == '[' && strcmp(rest, "~") == 0 ? key_of_number(number) : 0;
}

/* `report` is "button;column;row" and then M for a press or m for a release. */
static bool read_mouse(const char *report, Event *event)
{
    constexpr long button_bits = 3 | 128;
    constexpr long motion = 32;
    constexpr long wheel = 64;
    constexpr long furthest = 10000;
    char *rest = nullptr;
    const long button = strtol(report, &rest, 10);
    const long x = *rest == ';' ? strtol(rest + 1, &rest, 10) : 0;
    const long y = *rest == ';' ? strtol(rest + 1, &rest, 10) : 0;
    *event = (Event){.kind = EVENT_MOUSE,
                     .x = (int)CLAMP(x, 1, furthest) - 1,
                     .y = (int)CLAMP(y, 1, furthest) - 1};
    if (button & wheel)
        event->action = button & 1 ? MOUSE_WHEEL_DOWN : MOUSE_WHEEL_UP;
    else
        event->action = *rest == 'm' ? MOUSE_RELEASE : button & motion ? MOUSE_DRAG : MOUSE_PRESS;
    return y > 0 && is_among(*rest, "Mm") && (button & button_bits) <= (button & wheel ? 1 : 0);
}

bool sequence_read(const char *bytes, size_t length, Event *event)
{
    g_autofree char *body = g_strndup(bytes + 1, length - 1);
    if (g_str_has_prefix(body, "[<"))
        return read_mouse(body + 2, event);
    *event = (Event){.kind = EVENT_KEY, .key = starts_string(*body) ? 0 : key_of(body)};
    if (!event->key) {
        body[strcspn(body, "\a\033")] = '\0';
        *event = (Event){.kind = EVENT_REPORT, .text = g_steal_pointer(&body)};
    }
    return true;
}
