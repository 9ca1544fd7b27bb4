/* Named actions and the keys that run them. Help, the : prompt, the hints and the default settings
 * file all read this, so they stay true after rebinding. */
#pragma once

#include "outcome.h"
#include "refdesk/config/settings.h"
#include "refdesk/ui/key.h"

typedef struct Stage Stage;

enum {
    IN_MENUS = 1 << 0,  /* also works while a menu is open */
    WITH_TEAM = 1 << 3, /* exists only for someone who screens with others */
    FOR_ALL = 1 << 1,   /* can follow mark-all */
    ON_REVIEW = 1 << 2  /* runs only where a review is open */
};

typedef struct {
    const char *name;
    const char *keys;
    const char *help;
    Outcome (*run)(Stage *stage, int argument);
    int argument;
    unsigned flags;
} Action;

/* An action and a word for it, on the last line. A list runs from most to least useful, and ends
 * with a nullptr action. */
typedef struct {
    const char *action;
    const char *label;
} Hint;

typedef struct Keymap Keymap;

Keymap *keymap_new(void);
void keymap_free(Keymap *keymap);
/* Borrows actions up to one without a name, and binds their default keys. */
void keymap_add(Keymap *keymap, const char *heading, const Action *actions);
/* Appends mistakes to `problems` (char *). */
void keymap_read_settings(Keymap *keymap, const Settings *settings, GPtrArray *problems);

/* nullptr past the last. `heading` gets the action's heading where it is the first under it. */
const Action *keymap_action_at(const Keymap *keymap, guint index, const char **heading);
const Action *keymap_action_named(const Keymap *keymap, const char *name);
const Action *keymap_action_of_key(const Keymap *keymap, Key key);
/* Ends with nullptr. */
const char *const *keymap_names(const Keymap *keymap);

/* The names of the action's first `most` keys, between spaces. The caller frees it. */
char *keymap_keys(const Keymap *keymap, const char *action, int most);
/* The action's first key, or ":name" where it has none. Never freed. */
const char *keymap_hint(const Keymap *keymap, const char *action);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Keymap, keymap_free)
