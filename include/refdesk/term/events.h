/* The bytes that a terminal sends, as events. An escape sequence is always read to its end, and
 * one that means nothing here is dropped whole, so that none of its characters acts as a key. */
#pragma once

#include "refdesk/ui/app.h"

typedef enum { EVENT_KEY, EVENT_PASTE, EVENT_MOUSE, EVENT_REPORT } EventKind;

typedef struct {
    EventKind kind;
    Key key;
    char *text; /* owned: what was pasted, or a report without its first Esc and its terminator */
    MouseAction action;
    int x;
    int y;
} Event;

/* Starts all zero. */
typedef struct {
    GQueue waiting;  /* Event, in the order they came; whoever takes one frees it */
    GString *held;   /* the start of a character, sequence or paste */
    size_t searched; /* bytes of a held paste that are known not to end it */
    gint64 deadline; /* for the rest of what is held */
    gint64 escaped;  /* when a lone Esc was last taken for a key */
} Events;

void events_clear(Events *events);

/* Takes what has arrived by `now`, in monotonic microseconds. With no bytes, it only settles
 * what has been held for too long. */
void events_feed(Events *events, const char *bytes, size_t length, gint64 now);
/* Milliseconds until events_feed should be called even with no bytes, or -1. */
int events_patience(const Events *events, gint64 now);

void event_free(Event *event);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Event, event_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Events, events_clear)
