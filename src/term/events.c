#include "events.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>

#define PASTE_END "\033[201~"

enum { CODE_PASTE = KEY_MAX + 500, SEQUENCE_MOST = 32 };

void events_init(Events *events)
{
    *events = (Events){.waiting = G_QUEUE_INIT};
    define_key("\033[200~", CODE_PASTE);
    /* Terminal descriptions disagree on mouse reports, so those are read here. */
    define_key(nullptr, KEY_MOUSE);
}

void event_free(Event *event)
{
    g_free(event->text);
    g_free(event);
}

void events_clear(Events *events)
{
    g_queue_clear_full(&events->waiting, (GDestroyNotify)event_free);
    if (events->paste)
        g_string_free(events->paste, TRUE);
}

static void add(Events *events, Event event)
{
    g_queue_push_tail(&events->waiting, g_memdup2(&event, sizeof event));
}

static void add_key(Events *events, Key key)
{
    if (key)
        add(events, (Event){.kind = EVENT_KEY, .key = key});
}

static Key key_of_code(int code)
{
    static const struct {
        int code;
        Key key;
    } keys[] = {
        {KEY_UP, PRESS_UP},
        {KEY_DOWN, PRESS_DOWN},
        {KEY_LEFT, PRESS_LEFT},
        {KEY_RIGHT, PRESS_RIGHT},
        {KEY_PPAGE, PRESS_PAGE_UP},
        {KEY_NPAGE, PRESS_PAGE_DOWN},
        {KEY_HOME, PRESS_HOME},
        {KEY_END, PRESS_END},
        {KEY_DC, PRESS_DELETE},
        {KEY_BTAB, PRESS_BACK_TAB},
        {KEY_BACKSPACE, PRESS_BACKSPACE},
        {KEY_ENTER, PRESS_ENTER},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (keys[i].code == code)
            return keys[i].key;
    }
    if (code >= KEY_F(1) && code <= KEY_F(FUNCTION_KEYS))
        return PRESS_F1 + (Key)(code - KEY_F(1));
    /* Arrows with Alt or Ctrl have no fixed codes, only names such as kLFT5. */
    const char *name = keyname(code);
    if (name && g_str_has_prefix(name, "kLFT"))
        return PRESS_WORD_LEFT;
    return name && g_str_has_prefix(name, "kRIT") ? PRESS_WORD_RIGHT : 0;
}

/* `report` is "button;column;row" and then M for a press or m for a release. */
static void add_mouse(Events *events, const char *report)
{
    enum { BUTTON_BITS = 3, MOTION = 32, WHEEL = 64, FURTHEST = 10000 };
    char *rest = nullptr;
    const long button = strtol(report, &rest, 10);
    const long x = *rest == ';' ? strtol(rest + 1, &rest, 10) : 0;
    const long y = *rest == ';' ? strtol(rest + 1, &rest, 10) : 0;
    Event event = {.kind = EVENT_MOUSE,
                   .x = (int)CLAMP(x, 1, FURTHEST) - 1,
                   .y = (int)CLAMP(y, 1, FURTHEST) - 1};
    if ((button & WHEEL) && (button & BUTTON_BITS) < 2)
        event.action = button & 1 ? MOUSE_WHEEL_DOWN : MOUSE_WHEEL_UP;
    else if (button & BUTTON_BITS)
        return;
    else
        event.action = *rest == 'm' ? MOUSE_RELEASE : button & MOTION ? MOUSE_DRAG : MOUSE_PRESS;
    add(events, event);
}

static void begin_paste(Events *events)
{
    events->paste = g_string_new(nullptr);
    keypad(stdscr, FALSE);
}

static void add_sequence(Events *events, const char *sequence)
{
    static const char finals[] = "ABDCHF";
    static const Key keys[] = {PRESS_UP,    PRESS_DOWN, PRESS_LEFT,
                               PRESS_RIGHT, PRESS_HOME, PRESS_END};
    const char *arrow = strchr(finals, sequence[0]);
    wint_t skipped = 0;
    if (strcmp(sequence, "200~") == 0)
        begin_paste(events);
    else if (sequence[0] == '<')
        add_mouse(events, sequence + 1);
    else if (arrow)
        add_key(events, keys[arrow - finals]);
    /* A terminal without the newer mouse reports sends three loose characters after M. */
    for (int i = 0; i < 3 && sequence[0] == 'M'; i++)
        get_wch(&skipped);
}

/* A sequence that curses does not know must not act as loose keys: its digits would unmark.
 * Anything else after Esc is a key in its own right. */
static void read_after_escape(Events *events)
{
    wint_t next = 0;
    const int kind = get_wch(&next);
    if (kind != OK || next != '[') {
        add_key(events, PRESS_ESCAPE);
        if (kind == OK)
            unget_wch((wchar_t)next);
        else if (kind == KEY_CODE_YES)
            ungetch((int)next);
        return;
    }
    char sequence[SEQUENCE_MOST + 1] = {0};
    size_t length = 0;
    bool ended = false;
    while (!ended && length < SEQUENCE_MOST && get_wch(&next) == OK) {
        sequence[length++] = (char)MIN(next, 0x7F);
        ended = next < ' ' || next >= '@';
        /* A sequence that has begun will go on, even over a slow line. */
        timeout(ended ? 0 : ESCDELAY);
    }
    nodelay(stdscr, TRUE);
    if (length > 1 || (length == 1 && g_ascii_isupper(*sequence))) {
        add_sequence(events, sequence);
    } else {
        add_key(events, PRESS_ESCAPE);
        add_key(events, '[');
        add_key(events, (Key)*sequence);
    }
}

static void read_pasted(Events *events, wint_t character)
{
    GString *paste = events->paste;
    const size_t marker = strlen(PASTE_END);
    g_string_append_unichar(paste, character ? character : ' ');
    if (paste->len >= marker && strcmp(paste->str + paste->len - marker, PASTE_END) == 0) {
        g_string_truncate(paste, paste->len - marker);
        add(events, (Event){.kind = EVENT_PASTE, .text = g_string_free(paste, FALSE)});
        events->paste = nullptr;
        keypad(stdscr, TRUE);
    }
}

void events_read(Events *events)
{
    wint_t character = 0;
    for (int kind; (kind = get_wch(&character)) != ERR;) {
        if (events->paste) {
            if (kind == OK)
                read_pasted(events, character);
        } else if (kind == KEY_CODE_YES && character == CODE_PASTE) {
            begin_paste(events);
        } else if (kind == KEY_CODE_YES) {
            add_key(events, key_of_code((int)character));
        } else if (character == PRESS_ESCAPE) {
            read_after_escape(events);
        } else {
            add_key(events, character == '\n'   ? PRESS_ENTER
                            : character == '\b' ? PRESS_BACKSPACE
                                                : character);
        }
    }
}
