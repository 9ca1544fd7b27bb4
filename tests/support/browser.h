/* Screen tests: keys go into the browser's model and its cells come out as text. */
#pragma once

#include "refdesk/ui/app.h"
#include "support/support.h"

typedef struct {
    App *app;
    Settings *settings;
    char *paths[2];
    Grid grid;
    GString *screen; /* a line for each row, as of the last step */
    GString *copied;
    GString *ran;       /* the last program given the terminal, with its arguments */
    const char *editor; /* what such a program writes to its last argument, if set */
    GAsyncQueue *wakes;
} Browser;

Browser *browser_open(const char *path, int width, int height);
Browser *browser_open_with(const char *path, int width, int height, const char *settings);
void browser_close(Browser *browser);

/* One frame as it stands. True where it is unfinished. */
bool browser_paint(Browser *browser);

/* Each waits for background work to end, then returns the screen. */
const char *browser_keys(Browser *browser, const char *names); /* such as "2 Enter ^O" */
const char *browser_type(Browser *browser, const char *text);
const char *browser_resize(Browser *browser, int width, int height);
const char *browser_settle(Browser *browser);
/* For what other threads and processes bring about. */
void browser_wait_for(Browser *browser, const char *text);

/* Where the text first stands on the screen. */
Rect browser_find(const Browser *browser, const char *text);
Style browser_style_of(const Browser *browser, const char *text);
const char *browser_click(Browser *browser, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Browser, browser_close)
