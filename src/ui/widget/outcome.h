/* Whatever handles a key changes only what it was given, and reports what that has left stale.
 * stage_refresh then brings the panes up to date. */
#pragma once

enum {
    DONE = 0,
    STALE_DESK = 1 << 0,  /* rows, marks or titles have changed */
    STALE_PAGES = 1 << 1, /* the same things are to be shown in another way */
    STALE_MENU = 1 << 2,
    STALE_HITS = 1 << 3,
    STALE_AIM = 1 << 4, /* the review's selected link has moved, and an open paper follows it */
    REFUSED = 1 << 5,   /* a prompt stays open with its text */
    QUIT = 1 << 6,
};

typedef unsigned Outcome;
