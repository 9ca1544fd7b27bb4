/* A buffer that slides over a source. It is small, so that it stays in the processor's cache. */
#pragma once

#include "refdesk/input/source.h"

/* Starts all zero, apart from the members that the owner may set. */
typedef struct {
    const Stop *stop;
    bool in_passing;             /* as in Patience */
    void (*stalled)(void *data); /* called before a long wait for a pipe */
    void *data;

    SourceReader reader;
    char *buffer;
    size_t capacity;
    uint64_t start; /* the offset of buffer[0] */
    size_t filled;  /* SCAN_PADDING zero bytes follow */
    bool ended;
    GError *failure; /* why it ended early, or nullptr */
} Window;

void window_open(Window *window, Source *source, uint64_t offset);
void window_clear(Window *window);

/* Drops what lies before `offset`, which is inside the buffer or at its end, and reads on.
 * False where nothing more came. */
bool window_extend(Window *window, uint64_t offset);

static inline const char *window_at(const Window *window, uint64_t offset)
{
    return window->buffer + (offset - window->start);
}

static inline size_t window_left(const Window *window, uint64_t offset)
{
    return window->filled - (size_t)(offset - window->start);
}

/* Extends until `length` bytes from `offset` are there. False where the source ends first. */
bool window_need(Window *window, uint64_t offset, size_t length);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Window, window_clear)
