/* The terminal as an output device. */
#pragma once

#include "refdesk/ui/grid.h"

#include <stdio.h>

typedef struct Screen Screen;

/* Takes over the terminal. Keys are read from the terminal also when records are piped in. */
[[nodiscard]] Screen *screen_open(const Settings *settings, GError **error);
void screen_close(Screen *screen);

int screen_input_fd(const Screen *screen);

/* Gives the terminal back for a while, and takes it again. */
void screen_leave(Screen *screen);
void screen_enter(void);

/* Asks the terminal for its size, and tells curses. */
Rect screen_measure(void);

void screen_want_mouse(Screen *screen, bool wanted);
void screen_draw(Screen *screen, const Grid *grid);
/* Sends text to the clipboard through the terminal, which works over ssh too. */
void screen_copy(const char *text);
