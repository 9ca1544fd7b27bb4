#include "refdesk/paper/shelf.h"

#include "readers.h"

#include <string.h>
#include <sys/stat.h>

/* Best first: referees cite the PDF's numbers, and HTML may have others. */
static const struct {
    const char *extension;
    ShelfKind kind;
} kinds[] = {{"pdf", SHELF_PDF}, {"html", SHELF_HTML}, {"md", SHELF_ANY}, {"txt", SHELF_ANY}};

constexpr int VERSION_LIMIT = 10000;
/* Larger HTML is taken for a paper unread, so that finding stays quick. */
constexpr off_t STUB_BYTES = 128 << 10;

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

/* Lower is better. -1 for a file that is not this paper's, or not of the kind. */
static int rank_name(const char *name, const char *stem, int wanted, ShelfKind kind, int *version)
{
    if (!g_str_has_prefix(name, stem))
        return -1;
    const char *rest = name + strlen(stem);
    *version = 0;
    if (*rest == 'v') {
        for (rest++; g_ascii_isdigit(*rest) && *version < VERSION_LIMIT / 10; rest++)
            *version = *version * 10 + *rest - '0';
    }
    for (int i = 0; *rest == '.' && i < (int)G_N_ELEMENTS(kinds); i++) {
        if (g_ascii_strcasecmp(rest + 1, kinds[i].extension) == 0 &&
            (kind == SHELF_ANY || kind == kinds[i].kind))
            return version_rank(wanted, *version) * (int)G_N_ELEMENTS(kinds) + i;
    }
    return -1;
}

bool shelf_check_html(const char *bytes, size_t length, GError **error)
{
    g_autoptr(Paper) paper = paper_new();
    return html_read(paper, bytes, length, error);
}

static bool may_be_paper(const char *path, ShelfKind kind)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    g_autofree char *bytes = nullptr;
    size_t length = 0;
    return kind != SHELF_HTML || status.st_size > STUB_BYTES ||
           !g_file_get_contents(path, &bytes, &length, nullptr) ||
           shelf_check_html(bytes, length, nullptr);
}

char *shelf_find_kind(const char *const *folders, const ArxivId *id, ShelfKind kind,
                      int *file_version)
{
    g_autofree char *stem = g_strdelimit(g_strdup(id->text), "/", '_');
    char *best = nullptr;
    int best_rank = G_MAXINT;
    *file_version = 0;
    for (; *folders; folders++) {
        g_autoptr(GDir) listing = g_dir_open(*folders, 0, nullptr);
        for (const char *name = nullptr; listing && (name = g_dir_read_name(listing));) {
            int version = 0;
            const int rank = rank_name(name, stem, id->version, kind, &version);
            if (rank < 0 || rank >= best_rank)
                continue;
            g_autofree char *path = g_build_filename(*folders, name, nullptr);
            if (!may_be_paper(path, kinds[(size_t)rank % G_N_ELEMENTS(kinds)].kind))
                continue;
            g_free(best);
            best = g_steal_pointer(&path);
            best_rank = rank;
            *file_version = version;
        }
    }
    return best;
}

char *shelf_find(const char *const *folders, const ArxivId *id, int *file_version)
{
    return shelf_find_kind(folders, id, SHELF_ANY, file_version);
}
