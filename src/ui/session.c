/* What is remembered between runs. Losing it costs little, so failures pass in silence. */
#include "parts.h"
#include "refdesk/base/file.h"

#include <stdlib.h>
#include <string.h>

enum { HISTORY_KEPT = 200 };

static char **read_lines(const char *path)
{
    g_autofree char *bytes = nullptr;
    if (!path || !g_file_get_contents(path, &bytes, nullptr, nullptr))
        return g_new0(char *, 1);
    g_autofree char *text = text_clean(bytes, -1);
    return g_strsplit_set(text, "\n", -1);
}

static void write_text(const char *path, const char *text)
{
    if (path && file_make_parents(path, nullptr))
        file_replace(path, text, strlen(text), false, nullptr);
}

/* nullptr for a pipe, which is different input each time. */
static char *session_path(const AppOptions *options)
{
    g_autoptr(GChecksum) name = g_checksum_new(G_CHECKSUM_SHA1);
    for (const char *const *path = options->paths; *path; path++) {
        char *resolved = strcmp(*path, "-") == 0 ? nullptr : realpath(*path, nullptr);
        if (!resolved)
            return nullptr;
        g_checksum_update(name, (const guchar *)resolved, (gssize)strlen(resolved) + 1);
        free(resolved);
    }
    g_autofree char *file = g_strconcat("positions/", g_checksum_get_string(name), nullptr);
    return file_home_path(HOME_STATE, file);
}

Session session_load(const AppOptions *options)
{
    g_autofree char *path = session_path(options);
    g_auto(GStrv) lines = read_lines(path);
    if (g_strv_length(lines) < 3)
        return (Session){0};
    return (Session){g_strdup(lines[0]), g_strdup(lines[1]), g_strdup(lines[2])};
}

void session_save(App *app)
{
    /* Leaving before the remembered review has loaded must not forget it. */
    if (!app->touched && app->resume_id)
        return;
    const Facts *facts = app->reader.dossier ? &app->reader.dossier->review->facts : nullptr;
    const char *id = !facts ? "" : *facts->id ? facts->id : facts->arxiv_id;
    g_autofree char *path = session_path(&app->options);
    g_autofree char *text =
        g_strdup_printf("%s\n%s\n%s\n", app->list.query_text, app->list.sort, id);
    write_text(path, text);
}

void session_clear(Session *session)
{
    g_free(session->query);
    g_free(session->sort);
    g_free(session->id);
}

GPtrArray *history_load(void)
{
    g_autofree char *path = file_home_path(HOME_STATE, "history");
    g_auto(GStrv) lines = read_lines(path);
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
    g_autofree char *path = file_home_path(HOME_STATE, "history");
    write_text(path, text->str);
}
