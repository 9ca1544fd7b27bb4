/* A few lines above the hints, shown until the next key. */
#pragma once

#include "outcome.h"
#include "view.h"

typedef struct Message Message;

Message *message_new(void);
void message_free(Message *message);

/* These two clean the text. They return DONE and REFUSED, for a handler to pass on. */
Outcome message_say(Message *message, Style style, const char *format, ...) G_GNUC_PRINTF(3, 4);
Outcome message_refuse(Message *message, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* An empty page to add styled text to, and then to hand to message_show. */
Page *message_page(void);
/* Takes the page; nullptr clears the message. */
void message_show(Message *message, Page *page);
bool message_is_shown(const Message *message);

void message_paint(Message *message, Grid *grid, int below);
