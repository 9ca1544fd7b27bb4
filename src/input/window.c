#include "refdesk/input/window.h"

#include "refdesk/base/error.h"
#include "refdesk/input/scan.h"

/* A little over a power of two, so that doubling it just passes the limit on a record. */
enum { WINDOW_SIZE = 260 << 10, STALL_MILLISECONDS = 5 };

void window_open(Window *window, Source *source, uint64_t offset)
{
    if (!window->buffer) {
        window->capacity = WINDOW_SIZE;
        window->buffer = g_malloc(window->capacity + SCAN_PADDING);
    }
    memset(window->buffer, 0, SCAN_PADDING);
    window->start = offset;
    window->filled = 0;
    g_clear_error(&window->failure);
    window->ended = !source_reader_open(&window->reader, source, &window->failure);
}

void window_clear(Window *window)
{
    source_reader_clear(&window->reader);
    g_clear_pointer(&window->buffer, g_free);
    g_clear_error(&window->failure);
}

static gssize read_more(Window *window, int milliseconds)
{
    const Patience patience = {window->stop, milliseconds, window->in_passing};
    const gssize got = source_reader_read(
        &window->reader, window->start + window->filled, window->buffer + window->filled,
        window->capacity - window->filled, &patience, &window->failure);
    window->filled += (size_t)MAX(got, 0);
    window->ended = got == 0 || got == READ_FAILED;
    return got;
}

static void grow(Window *window)
{
    char *grown = g_try_realloc(window->buffer, 2 * window->capacity + SCAN_PADDING);
    if (grown) {
        window->buffer = grown;
        window->capacity *= 2;
    } else {
        fail(&window->failure, ERROR_FAILED, "a record is too large for the memory there is");
        window->ended = true;
    }
}

bool window_extend(Window *window, uint64_t offset)
{
    if (window->ended)
        return false;
    const size_t kept = window_left(window, offset);
    memmove(window->buffer, window_at(window, offset), kept);
    window->start = offset;
    window->filled = kept;
    if (kept > window->capacity / 2)
        grow(window);
    if (!window->ended && read_more(window, STALL_MILLISECONDS) == READ_IDLE) {
        if (window->stalled)
            window->stalled(window->data);
        read_more(window, -1);
    }
    /* What was kept is about to be scanned again; doubling it keeps the total linear. */
    while (!window->ended && window->filled < 2 * kept && read_more(window, STALL_MILLISECONDS) > 0)
        continue;
    memset(window->buffer + window->filled, 0, SCAN_PADDING);
    return window->filled > kept;
}

bool window_need(Window *window, uint64_t offset, size_t length)
{
    while (window_left(window, offset) < length) {
        if (!window_extend(window, offset))
            return false;
    }
    return true;
}
