/* Signals become flags and a byte on the wake-up pipe, which the event loop then acts on. */
#pragma once

#include <termios.h>

/* Call before curses starts, which otherwise installs handlers of its own. */
void signals_install(int wake_fd);

/* After a crash the terminal gets these modes and this text. Both are copied. */
void signals_guard_terminal(int fd, const struct termios *modes, const char *restore);

/* The signal that has asked the program to end, or 0. */
int signals_ending(void);
/* A Ctrl-C typed at another program was meant for that program. */
void signals_forget_interrupt(void);

/* Each reports its signal once. */
bool signals_take_resize(void);
bool signals_take_stop(void);

/* Whether Ctrl-Z is a flag, or stops the process at once. */
void signals_catch_stop(bool catching);
