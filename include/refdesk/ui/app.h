/* The browser, without a terminal: events go in and cells come out. */
#pragma once

#include "refdesk/config/settings.h"
#include "refdesk/ui/grid.h"
#include "refdesk/ui/key.h"

/* What the browser needs from its surroundings. */
typedef struct {
    /* Asks for app_work to be called. Called from any thread. */
    void (*wake)(void *data);
    /* Hands the terminal to a program until it ends. */
    bool (*run)(void *data, const char *const *argv, GError **error);
    void (*copy)(void *data, const char *text);
    /* During long work: paints, and returns false where the user wants it stopped. */
    bool (*keep_going)(void *data);
    void *data;
} Host;

/* All of it is borrowed for the life of the App. */
typedef struct {
    const Settings *settings;
    const char *const *paths;
    const char *query; /* these six may be nullptr */
    const char *sort;
    const char *marks_path;
    const char *screener;
    const char *papers_folder;
    const char *paper_file;
    bool confidential;
    Host host;
} AppOptions;

typedef enum {
    MOUSE_PRESS,
    MOUSE_DRAG,
    MOUSE_RELEASE,
    MOUSE_WHEEL_UP,
    MOUSE_WHEEL_DOWN
} MouseAction;

typedef struct App App;

/* Fails only on a mistake in the query or the sort. */
[[nodiscard]] App *app_new(const AppOptions *options, GError **error);
/* Also remembers the position, for the next time that the same input is opened. */
void app_free(App *app);

void app_key(App *app, Key key);
void app_paste(App *app, const char *text);
void app_mouse(App *app, MouseAction action, int x, int y);
void app_resize(App *app, int width, int height);
/* What the terminal can show, from the next app_work on. At first that is block characters. */
void app_set_graphics(App *app, const Graphics *graphics);

/* Does a few milliseconds of pending work. True where there is more to do at once. */
bool app_work(App *app);
/* True while background work is under way that will wake the host. */
bool app_is_busy(App *app);

/* True where it left out slow details to be quick, and should be called again. */
bool app_paint(App *app, Grid *grid);

bool app_has_quit(const App *app);
bool app_wants_mouse(const App *app);

/* Appends every mistake in the settings (char *), with those in keys, colours and columns. */
void app_check_settings(const Settings *settings, GPtrArray *problems);
/* Appends the default keys, as lines of a settings file. */
void app_append_default_keys(GString *out);
