/* Every action, once: its name, default keys, help and function. Keys, the : prompt, help and the
 * settings file are all derived from this table. */
#pragma once

#include "state.h"

enum {
    IN_MENUS = 1 << 0, /* also works while a menu is open */
    FOR_ALL = 1 << 1,  /* can follow mark-all */
};

typedef struct {
    const char *name; /* nullptr for a heading in help */
    const char *keys;
    const char *help;
    void (*run)(App *app); /* this or the next */
    void (*run_with)(App *app, int argument);
    int argument;
    unsigned flags;
} Action;

size_t action_count(void);
const Action *action_at(size_t index);
const Action *action_named(const char *name);
/* Ends with nullptr. The caller frees the array alone. */
const char **action_names(void);
void action_run(App *app, const Action *action);

/* keymap.c */
GArray *keymap_new(const Settings *settings, GPtrArray *problems);
const Action *keymap_action(const GArray *bindings, Key key);
/* The names of the action's first `most` keys, between spaces. The caller frees it. */
char *keymap_keys(const GArray *bindings, const char *action, int most);
/* The action's first key, or ":name" where it has none. The caller frees it. */
char *keymap_hint(const App *app, const char *action);

/* The functions in the table, by file. A direction is 1 or -1. */

/* moving.c */
void move_line(App *app, int direction);
void move_page(App *app, int direction);
void move_half_page(App *app, int direction);
void move_to_end(App *app, int direction);
void move_sideways(App *app, int direction);
void move_paper(App *app, int direction);
void move_comment(App *app, int direction);
void move_link(App *app, int direction);
void move_focus(App *app, int direction);
void show_tab(App *app, int tab);

/* following.c */
void follow_link(App *app);
void show_paper(App *app);
void show_passages(App *app);
void show_outline(App *app);
void close_top(App *app);
void cancel_top(App *app);
void quit_now(App *app);

/* trail.c */
void go_back(App *app);

/* switches.c */
void toggle_zoom(App *app);
void toggle_maths(App *app);
void toggle_mouse(App *app);
void toggle_confidential(App *app);

/* filtering.c */
void ask_query_or_find(App *app);
void ask_query(App *app);
void ask_query_name(App *app);
void cycle_filter(App *app, int field);

/* find.c */
void move_hit(App *app, int direction);

/* marking.c */
void mark_decision(App *app, int decision);
void mark_read(App *app);
void mark_comment_state(App *app);
void mark_all_next(App *app);
void ask_note(App *app, int in_editor);
void ask_tag(App *app);
void ask_reply(App *app);

/* undoing.c */
void undo_or_redo(App *app, int direction);

/* One menu or prompt to a file. */
void show_facets(App *app);
void show_sorts(App *app);
void show_similar(App *app);
void show_exports(App *app);
void show_help(App *app);
void show_problems(App *app);
void ask_action(App *app);

/* outside.c */
void open_outside(App *app);
void copy_current(App *app);

/* fetching.c */
void fetch_current(App *app);
