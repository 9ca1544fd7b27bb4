#include "memory.h"

#include "refdesk/base/file.h"
#include "refdesk/base/text.h"

#include <string.h>

constexpr guint HISTORY_KEPT = 200;

char **memory_read(const char *name)
{
    g_autofree char *path = file_home_path(HOME_STATE, name);
    g_autofree char *bytes = nullptr;
    if (!g_file_get_contents(path, &bytes, nullptr, nullptr))
        return g_new0(char *, 1);
    g_autofree char *text = text_clean(bytes, -1);
    return g_strsplit_set(text, "\n", -1);
}

void memory_write(const char *name, const char *text)
{
    g_autofree char *path = file_home_path(HOME_STATE, name);
    if (file_make_parents(path, nullptr))
        (void)file_replace(path, text, strlen(text), false, nullptr);
}

GPtrArray *history_load(void)
{
    g_auto(GStrv) lines = memory_read("history");
    GPtrArray *history = g_ptr_array_new_with_free_func(g_free);
    for (char **line = lines; *line; line++) {
        if (**line)
            g_ptr_array_add(history, g_strdup(*line));
    }
    return history;
}

void history_add(GPtrArray *history, const char *line)
{
    guint former = 0;
    if (g_ptr_array_find_with_equal_func(history, line, g_str_equal, &former))
        g_ptr_array_remove_index(history, former);
    g_ptr_array_add(history, g_strdup(line));
    g_autoptr(GString) text = g_string_new(nullptr);
    for (guint i = history->len - MIN(history->len, HISTORY_KEPT); i < history->len; i++)
        g_string_append_printf(text, "%s\n", (const char *)history->pdata[i]);
    memory_write("history", text->str);
}
