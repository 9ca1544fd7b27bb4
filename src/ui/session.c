#include "session.h"

#include "ui/widget/memory.h"

#include <stdlib.h>
#include <string.h>

/* nullptr for a pipe, which is different input each time. */
static char *session_name(const char *const *paths)
{
    g_autoptr(GChecksum) name = g_checksum_new(G_CHECKSUM_SHA1);
    for (const char *const *path = paths; *path; path++) {
        char *resolved = strcmp(*path, "-") == 0 ? nullptr : realpath(*path, nullptr);
        if (!resolved)
            return nullptr;
        g_checksum_update(name, (const guchar *)resolved, (gssize)strlen(resolved) + 1);
        free(resolved);
    }
    return g_strconcat("positions/", g_checksum_get_string(name), nullptr);
}

Session session_load(const char *const *paths)
{
    g_autofree char *name = session_name(paths);
    g_auto(GStrv) lines = name ? memory_read(name) : nullptr;
    if (!lines || g_strv_length(lines) < 3)
        return (Session){0};
    return (Session){g_strdup(lines[0]), g_strdup(lines[1]), g_strdup(lines[2])};
}

void session_save(const char *const *paths, const char *query, const char *sort, const char *id)
{
    g_autofree char *name = session_name(paths);
    g_autofree char *text = g_strdup_printf("%s\n%s\n%s\n", query, sort, id);
    if (name)
        memory_write(name, text);
}

void session_clear(Session *session)
{
    g_free(session->query);
    g_free(session->sort);
    g_free(session->id);
}
