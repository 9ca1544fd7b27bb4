#include "refdesk/term/events.h"

#include "refdesk/base/text.h"
#include "sequence.h"

#include <langinfo.h>
#include <string.h>
#include <wchar.h>

static constexpr char PASTE_BEGIN[] = "\033[200~";
static constexpr char PASTE_END[] = "\033[201~";
static constexpr size_t MARKER_BYTES = sizeof PASTE_END - 1;

/* How long the rest may take, in milliseconds. What has surely begun goes on over any line. */
static constexpr int ESCAPE_WAIT = 10;
static constexpr int TYPED_WAIT = 200;
static constexpr int BEGUN_WAIT = 2000;
/* Beyond this many bytes, the middle of a sequence is of no interest. */
static constexpr size_t SEQUENCE_KEPT = 256;
static constexpr gunichar REPLACEMENT = 0xFFFD;

void event_free(Event *event)
{
    g_free(event->text);
    g_free(event);
}

void events_clear(Events *events)
{
    g_queue_clear_full(&events->waiting, (GDestroyNotify)event_free);
    if (events->held)
        g_string_free(events->held, TRUE);
    *events = (Events){};
}

static void add(Events *events, Event event)
{
    g_queue_push_tail(&events->waiting, g_memdup2(&event, sizeof event));
}

/* The C locale has no letters beyond ASCII, and the terminals that it meets send UTF-8. */
static bool input_is_utf8(void)
{
    const char *codeset = nl_langinfo(CODESET);
    return glyph_locale_is_utf8() || strstr(codeset, "ASCII") || strstr(codeset, "X3.4");
}

/* Returns the character's size, or 0 where more of it is to come. */
static size_t decode(const char *bytes, size_t length, gunichar *character)
{
    *character = (guchar)*bytes;
    if (*character < 0x80)
        return 1;
    size_t size = 0;
    if (input_is_utf8()) {
        *character = g_utf8_get_char_validated(bytes, (gssize)length);
        size = *character == (gunichar)-2   ? (size_t)-2
               : *character == (gunichar)-1 ? (size_t)-1
                                            : (size_t)(text_next(bytes) - bytes);
    } else {
        wchar_t wide = 0;
        size = mbrtowc(&wide, bytes, length, &(mbstate_t){});
        *character = (gunichar)wide;
    }
    if (size <= length)
        return size;
    *character = REPLACEMENT;
    return size == (size_t)-2 && length < 4 ? 0 : 1;
}

/* Each take_ function returns how many bytes it has used, and 0 to wait for more. With `last`,
 * no more are coming. */
static size_t take_character(Events *events, const char *bytes, size_t length, bool last)
{
    Key key = 0;
    const size_t size = decode(bytes, length, &key);
    if (size == 0 && !last)
        return 0;
    key = key == '\n' ? PRESS_ENTER : key == '\b' ? PRESS_BACKSPACE : key;
    if (key)
        add(events, (Event){.kind = EVENT_KEY, .key = key});
    return MAX(size, 1);
}

static size_t take_paste(Events *events, const char *bytes, size_t length, bool last)
{
    const size_t from = MAX(events->searched, MARKER_BYTES);
    const char *end = memmem(bytes + from, length - from, PASTE_END, MARKER_BYTES);
    events->searched = end || last ? 0 : length - MARKER_BYTES;
    if (!end && !last)
        return 0;
    const size_t stop = end ? (size_t)(end - bytes) : length;
    GString *text = g_string_new(nullptr);
    for (size_t at = MARKER_BYTES; at < stop;) {
        gunichar character = 0;
        const size_t size = decode(bytes + at, stop - at, &character);
        at += MAX(size, 1);
        g_string_append_unichar(text, character ? character : ' ');
    }
    add(events, (Event){.kind = EVENT_PASTE, .text = g_string_free(text, FALSE)});
    return end ? stop + MARKER_BYTES : length;
}

static bool is_paste(const char *bytes, size_t length)
{
    return length >= MARKER_BYTES && memcmp(bytes, PASTE_BEGIN, MARKER_BYTES) == 0;
}

static size_t take(Events *events, const char *bytes, size_t length, bool last)
{
    if (is_paste(bytes, length))
        return take_paste(events, bytes, length, last);
    const size_t size = *bytes == '\033' ? sequence_length(bytes, length) : 1;
    if (size == 1 || (size == 0 && last && sequence_may_be_typed(bytes, length)))
        return take_character(events, bytes, length, last);
    Event event;
    if (size && sequence_read(bytes, size, &event))
        add(events, event);
    return size == 0 && last ? length : size;
}

static void take_all(Events *events, bool last)
{
    GString *held = events->held;
    size_t at = 0;
    for (size_t size;
         at < held->len && (size = take(events, held->str + at, held->len - at, last));)
        at += size;
    g_string_erase(held, 0, (gssize)at);
    if (held->len > SEQUENCE_KEPT && !is_paste(held->str, held->len))
        g_string_erase(held, SEQUENCE_KEPT / 2, (gssize)(held->len - SEQUENCE_KEPT));
}

static int patience_for(const GString *held)
{
    if (*held->str != '\033' || !sequence_may_be_typed(held->str, held->len))
        return BEGUN_WAIT;
    return held->len == 1 ? ESCAPE_WAIT : TYPED_WAIT;
}

/* On a slow line an Esc can come well before the rest, which then arrives all at once, as typing
 * does not. */
static bool continues_escape(const Events *events, const char *bytes, size_t length, gint64 now)
{
    if (!events->escaped || now - events->escaped > 2 * TYPED_WAIT * G_TIME_SPAN_MILLISECOND)
        return false;
    g_autoptr(GString) joined = g_string_append_len(g_string_new("\033"), bytes, (gssize)length);
    return sequence_length(joined->str, joined->len) > 2;
}

void events_feed(Events *events, const char *bytes, size_t length, gint64 now)
{
    GString *held = events->held = events->held ? events->held : g_string_new(nullptr);
    if (length == 0) {
        if (held->len && now >= events->deadline) {
            events->escaped = strcmp(held->str, "\033") == 0 ? now : 0;
            take_all(events, true);
        }
        return;
    }
    if (continues_escape(events, bytes, length, now))
        g_string_append_c(held, '\033');
    events->escaped = 0;
    g_string_append_len(held, bytes, (gssize)length);
    take_all(events, false);
    events->deadline = now + patience_for(held) * G_TIME_SPAN_MILLISECOND;
}

int events_patience(const Events *events, gint64 now)
{
    if (!events->held || events->held->len == 0)
        return -1;
    return (int)((MAX(events->deadline - now, 0) + G_TIME_SPAN_MILLISECOND - 1) /
                 G_TIME_SPAN_MILLISECOND);
}
