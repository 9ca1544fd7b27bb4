/* The terminal as an output device. */
#pragma once

#include "refdesk/base/task.h"
#include "refdesk/ui/grid.h"

#include <stdio.h>

typedef struct Screen Screen;

/* Takes over the terminal. Keys are read from the terminal also when records are piped in. */
[[nodiscard]] Screen *screen_open(const Settings *settings, Waker waker, GError **error);
void screen_close(Screen *screen);

int screen_input_fd(const Screen *screen);

/* Gives the terminal back for a while, and takes it again. */
void screen_leave(Screen *screen);
void screen_enter(void);

/* Asks the terminal for its size, and tells curses. */
Rect screen_measure(Screen *screen);

/* Takes the text of an EVENT_REPORT. */
void screen_hear(Screen *screen, const char *report);
/* For how many more milliseconds the terminal may answer a question. */
int screen_patience(const Screen *screen);
/* What it is known to show by now. */
Graphics screen_graphics(Screen *screen);

void screen_want_mouse(Screen *screen, bool wanted);
/* In a hurry, pictures that would have to be sent are left for a later frame. */
void screen_draw(Screen *screen, const Grid *grid, bool in_a_hurry);
/* Sends text to the clipboard through the terminal, which works over ssh too. */
void screen_copy(const char *text);
