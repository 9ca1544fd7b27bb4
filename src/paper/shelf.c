#include "refdesk/paper/shelf.h"

#include <string.h>

/* Best first: HTML keeps the formulae and the structure that a PDF loses. */
static const char *const extensions[] = {"html", "pdf", "md", "txt"};

enum { VERSION_LIMIT = 10000 };

char *shelf_file_name(const ArxivId *id, const char *extension)
{
    char *name = id->version ? g_strdup_printf("%sv%d.%s", id->text, id->version, extension)
                             : g_strdup_printf("%s.%s", id->text, extension);
    return g_strdelimit(name, "/", '_');
}

/* Lower is better: the reviewed version, none named, then the nearest, or else the latest. */
static int version_rank(int wanted, int version)
{
    if (version == wanted || version == 0)
        return version != wanted;
    return wanted ? 1 + ABS(version - wanted) : 1 + VERSION_LIMIT - version;
}

/* False for a file that is not this paper's. */
static bool rank_name(const char *name, const ArxivId *id, const char *stem, int *version,
                      int *rank)
{
    if (!g_str_has_prefix(name, stem))
        return false;
    const char *rest = name + strlen(stem);
    *version = 0;
    if (*rest == 'v') {
        for (rest++; g_ascii_isdigit(*rest) && *version < VERSION_LIMIT / 10; rest++)
            *version = *version * 10 + *rest - '0';
    }
    for (int i = 0; *rest == '.' && i < (int)G_N_ELEMENTS(extensions); i++) {
        *rank = version_rank(id->version, *version) * (int)G_N_ELEMENTS(extensions) + i;
        if (g_ascii_strcasecmp(rest + 1, extensions[i]) == 0)
            return true;
    }
    return false;
}

char *shelf_find(const char *const *folders, const ArxivId *id, int *file_version)
{
    g_autofree char *stem = g_strdelimit(g_strdup(id->text), "/", '_');
    char *best = nullptr;
    int best_rank = G_MAXINT;
    *file_version = 0;
    for (; *folders; folders++) {
        g_autoptr(GDir) listing = g_dir_open(*folders, 0, nullptr);
        for (const char *name = nullptr; listing && (name = g_dir_read_name(listing));) {
            int version = 0;
            int rank = 0;
            if (!rank_name(name, id, stem, &version, &rank) || rank >= best_rank)
                continue;
            g_autofree char *path = g_build_filename(*folders, name, nullptr);
            if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
                continue;
            g_free(best);
            best = g_steal_pointer(&path);
            best_rank = rank;
            *file_version = version;
        }
    }
    return best;
}
