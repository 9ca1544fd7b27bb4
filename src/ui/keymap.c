#include "actions.h"

#include <string.h>

typedef struct {
    Key key;
    const Action *action;
} Binding;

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
        if (old->action == action || keymap_action(added, old->key))
            g_array_remove_index(bindings, i);
    }
    g_array_append_vals(bindings, added->data, added->len);
    return nullptr;
}

GArray *keymap_new(const Settings *settings, GPtrArray *problems)
{
    GArray *bindings = g_array_new(FALSE, FALSE, sizeof(Binding));
    for (size_t i = 0; i < action_count(); i++) {
        if (action_at(i)->name)
            g_free(bind(bindings, action_at(i), action_at(i)->keys));
    }
    g_autofree const char **names = action_names();
    for (guint i = 0; i < settings->keys->len; i++) {
        const SettingLine *line = &g_array_index(settings->keys, SettingLine, i);
        const Action *action = action_named(line->name);
        /* In a file made from the defaults, an untouched line must not undo an edited one. */
        if (action && strcmp(action->keys, line->value) == 0)
            continue;
        g_autofree char *complaint = action ? bind(bindings, action, line->value)
                                            : text_unknown("action", line->name, names);
        if (complaint)
            g_ptr_array_add(problems, settings_problem(settings, line->line, complaint));
    }
    return bindings;
}

const Action *keymap_action(const GArray *bindings, Key key)
{
    for (guint i = 0; i < bindings->len; i++) {
        if (g_array_index(bindings, Binding, i).key == key)
            return g_array_index(bindings, Binding, i).action;
    }
    return nullptr;
}

char *keymap_keys(const GArray *bindings, const char *action, int most)
{
    GString *names = g_string_new(nullptr);
    for (guint i = 0; i < bindings->len; i++) {
        const Binding *binding = &g_array_index(bindings, Binding, i);
        if (strcmp(binding->action->name, action) == 0 && most-- > 0)
            key_append_name(names->len ? g_string_append_c(names, ' ') : names, binding->key);
    }
    return g_string_free(names, FALSE);
}

char *keymap_hint(const App *app, const char *action)
{
    g_autofree char *key = keymap_keys(app->bindings, action, 1);
    return *key ? g_steal_pointer(&key) : g_strconcat(":", action, nullptr);
}

void app_append_default_keys(GString *out)
{
    g_string_append(
        out,
        "\n# An action's keys, between spaces: a character, ^X, F1 to F12, or a name as below.\n");
    for (size_t i = 0; i < action_count(); i++) {
        const Action *action = action_at(i);
        if (action->name)
            g_string_append_printf(out, "key.%s = %s\n", action->name, action->keys);
        else
            g_string_append_printf(out, "\n# %s\n", action->help);
    }
}
