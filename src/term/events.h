/* The terminal as an input device. */
#pragma once

#include "refdesk/ui/app.h"

typedef enum { EVENT_KEY, EVENT_PASTE, EVENT_MOUSE } EventKind;

typedef struct {
    EventKind kind;
    Key key;
    char *text; /* what was pasted */
    MouseAction action;
    int x;
    int y;
} Event;

typedef struct {
    GQueue waiting; /* Event, in the order they came */
    GString *paste; /* while one is arriving */
} Events;

/* Call once curses has started. */
void events_init(Events *events);
void events_clear(Events *events);

/* Queues all that the terminal has sent so far, without waiting. */
void events_read(Events *events);
void event_free(Event *event);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Event, event_free)
