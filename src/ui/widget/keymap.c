#include "keymap.h"

#include "refdesk/base/text.h"

#include <string.h>

typedef struct {
    Key key;
    const Action *action;
} Binding;

typedef struct {
    const Action *action;
    const char *heading;
} Listed;

struct Keymap {
    GArray *actions; /* Listed */
    GArray *names;
    GArray *bindings;
};

Keymap *keymap_new(void)
{
    const Keymap keymap = {g_array_new(FALSE, FALSE, sizeof(Listed)),
                           g_array_new(TRUE, FALSE, sizeof(char *)),
                           g_array_new(FALSE, FALSE, sizeof(Binding))};
    return g_memdup2(&keymap, sizeof keymap);
}

void keymap_free(Keymap *keymap)
{
    g_array_unref(keymap->actions);
    g_array_unref(keymap->names);
    g_array_unref(keymap->bindings);
    g_free(keymap);
}

static const Action *bound_to(const GArray *bindings, Key key)
{
    for (guint i = 0; i < bindings->len; i++) {
        if (g_array_index(bindings, Binding, i).key == key)
            return g_array_index(bindings, Binding, i).action;
    }
    return nullptr;
}

/* The keys become the action's only ones, and are taken from any other action. */
static char *bind(GArray *bindings, const Action *action, const char *keys)
{
    g_autoptr(GArray) added = g_array_new(FALSE, FALSE, sizeof(Binding));
    g_auto(GStrv) names = g_strsplit_set(keys, " ", -1);
    for (char **name = names; *name; name++) {
        Binding binding = {.action = action};
        if (**name && !key_parse(*name, &binding.key))
            return g_strdup_printf("unknown key \"%s\"", *name);
        if (**name)
            g_array_append_val(added, binding);
    }
    for (guint i = bindings->len; i-- > 0;) {
        const Binding *old = &g_array_index(bindings, Binding, i);
        if (old->action == action || bound_to(added, old->key))
            g_array_remove_index(bindings, i);
    }
    g_array_append_vals(bindings, added->data, added->len);
    return nullptr;
}

void keymap_add(Keymap *keymap, const char *heading, const Action *actions)
{
    for (const Action *action = actions; action && action->name; action++) {
        g_array_append_vals(keymap->actions, &(Listed){action, heading}, 1);
        g_array_append_vals(keymap->names, (const void *)&action->name, 1);
        g_free(bind(keymap->bindings, action, action->keys));
    }
}

void keymap_read_settings(Keymap *keymap, const Settings *settings, GPtrArray *problems)
{
    for (guint i = 0; i < settings->keys->len; i++) {
        const SettingLine *line = &g_array_index(settings->keys, SettingLine, i);
        const Action *action = keymap_action_named(keymap, line->name);
        /* In a file made from the defaults, an untouched line must not undo an edited one. */
        if (action && strcmp(action->keys, line->value) == 0)
            continue;
        g_autofree char *complaint = action
                                         ? bind(keymap->bindings, action, line->value)
                                         : text_unknown("action", line->name, keymap_names(keymap));
        if (complaint)
            g_ptr_array_add(problems, settings_problem(settings, line->line, complaint));
    }
}

const Action *keymap_action_at(const Keymap *keymap, guint index, const char **heading)
{
    if (index >= keymap->actions->len)
        return nullptr;
    const Listed *listed = &g_array_index(keymap->actions, Listed, index);
    const bool is_first = index == 0 || strcmp(listed[-1].heading, listed->heading) != 0;
    *heading = is_first ? listed->heading : nullptr;
    return listed->action;
}

const Action *keymap_action_named(const Keymap *keymap, const char *name)
{
    for (guint i = 0; i < keymap->actions->len; i++) {
        if (strcmp(keymap_names(keymap)[i], name) == 0)
            return g_array_index(keymap->actions, Listed, i).action;
    }
    return nullptr;
}

const Action *keymap_action_of_key(const Keymap *keymap, Key key)
{
    return bound_to(keymap->bindings, key);
}

const char *const *keymap_names(const Keymap *keymap)
{
    return &g_array_index(keymap->names, const char *, 0);
}

char *keymap_keys(const Keymap *keymap, const char *action, int most)
{
    GString *names = g_string_new(nullptr);
    for (guint i = 0; i < keymap->bindings->len; i++) {
        const Binding *binding = &g_array_index(keymap->bindings, Binding, i);
        if (strcmp(binding->action->name, action) == 0 && most-- > 0)
            key_append_name(names->len ? g_string_append_c(names, ' ') : names, binding->key);
    }
    return g_string_free(names, FALSE);
}

const char *keymap_hint(const Keymap *keymap, const char *action)
{
    g_autofree char *key = keymap_keys(keymap, action, 1);
    g_autofree char *typed = g_strconcat(":", action, nullptr);
    return g_intern_string(*key ? key : typed);
}
