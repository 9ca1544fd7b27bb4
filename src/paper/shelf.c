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

/* A folder that changed this lately could change again without its time showing it. */
constexpr int64_t CLOCK_TICK_MICROSECONDS = 20000;

typedef struct {
    int64_t changed;     /* the folder's time; 0 where the listing is not to be used again */
    GHashTable *by_stem; /* a GPtrArray of names, under the stem with and without its version */
    char *pdf;           /* the first one listed */
    size_t pdf_count;
} FolderListing;

struct Shelf {
    GHashTable *listings; /* by folder */
};

static void free_listing(void *data)
{
    FolderListing *listing = data;
    g_hash_table_unref(listing->by_stem);
    g_free(listing->pdf);
    g_free(listing);
}

Shelf *shelf_new(void)
{
    const Shelf shelf = {g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_listing)};
    return g_memdup2(&shelf, sizeof shelf);
}

void shelf_free(Shelf *shelf)
{
    g_hash_table_unref(shelf->listings);
    g_free(shelf);
}

/* Its place in `kinds`, or -1. */
static int extension_rank(const char *name)
{
    const char *dot = strrchr(name, '.');
    for (int i = 0; dot && i < (int)G_N_ELEMENTS(kinds); i++) {
        if (g_ascii_strcasecmp(dot + 1, kinds[i].extension) == 0)
            return i;
    }
    return -1;
}

ShelfKind shelf_kind_of(const char *path)
{
    const int rank = extension_rank(path);
    return rank < 0 ? SHELF_ANY : kinds[rank].kind;
}

static void file_under(FolderListing *listing, const char *name, const char *stem_end)
{
    g_autofree char *stem = g_strndup(name, (size_t)(stem_end - name));
    GPtrArray *names = g_hash_table_lookup(listing->by_stem, stem);
    if (!names)
        g_hash_table_insert(listing->by_stem, g_steal_pointer(&stem),
                            names = g_ptr_array_new_with_free_func(g_free));
    g_ptr_array_add(names, g_strdup(name));
}

static void list_name(FolderListing *listing, const char *name)
{
    if (*name == '.' || extension_rank(name) < 0)
        return;
    const char *dot = strrchr(name, '.');
    const char *digits = dot;
    while (digits > name && g_ascii_isdigit(digits[-1]))
        digits--;
    file_under(listing, name, dot);
    if (digits < dot && digits > name && digits[-1] == 'v')
        file_under(listing, name, digits - 1);
    if (shelf_kind_of(name) == SHELF_PDF && !listing->pdf_count++)
        listing->pdf = g_strdup(name);
}

/* nullptr where there is no such folder. */
static const FolderListing *listing_of(Shelf *shelf, const char *folder)
{
    struct stat status;
    if (stat(folder, &status) != 0)
        return nullptr;
    const int64_t changed = status.st_ctim.tv_sec * G_USEC_PER_SEC + status.st_ctim.tv_nsec / 1000;
    FolderListing *listing = g_hash_table_lookup(shelf->listings, folder);
    if (listing && listing->changed == changed)
        return listing;
    listing = g_new(FolderListing, 1);
    *listing = (FolderListing){
        .changed = ABS(g_get_real_time() - changed) > CLOCK_TICK_MICROSECONDS ? changed : 0,
        .by_stem = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                         (GDestroyNotify)g_ptr_array_unref)};
    g_hash_table_insert(shelf->listings, g_strdup(folder), listing);
    g_autoptr(GDir) names = g_dir_open(folder, 0, nullptr);
    for (const char *name = nullptr; names && (name = g_dir_read_name(names));)
        list_name(listing, name);
    return listing;
}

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

char *shelf_find(Shelf *shelf, const char *const *folders, ShelfWish wish, int *file_version)
{
    g_autofree char *stem = g_strdelimit(g_strdup(wish.key), "/", '_');
    char *best = nullptr;
    int best_rank = G_MAXINT;
    *file_version = 0;
    for (; *folders; folders++) {
        const FolderListing *listing = listing_of(shelf, *folders);
        const GPtrArray *names = listing ? g_hash_table_lookup(listing->by_stem, stem) : nullptr;
        for (guint i = 0; names && i < names->len; i++) {
            const char *name = names->pdata[i];
            const char *rest = name + strlen(stem);
            const int version =
                *rest == 'v' ? (int)MIN(g_ascii_strtoull(rest + 1, nullptr, 10), VERSION_LIMIT) : 0;
            const int rank = version_rank(wish.version, version) * (int)G_N_ELEMENTS(kinds) +
                             extension_rank(name);
            const ShelfKind kind = shelf_kind_of(name);
            g_autofree char *path = g_build_filename(*folders, name, nullptr);
            if (rank >= best_rank || (wish.kind != SHELF_ANY && wish.kind != kind) ||
                !may_be_paper(path, kind))
                continue;
            g_free(best);
            best = g_steal_pointer(&path);
            best_rank = rank;
            *file_version = version;
        }
    }
    return best;
}

char *shelf_find_kind(const char *const *folders, const ArxivId *id, ShelfKind kind,
                      int *file_version)
{
    g_autoptr(Shelf) shelf = shelf_new();
    return shelf_find(shelf, folders, (ShelfWish){id->text, id->version, kind}, file_version);
}

char *shelf_find_only_pdf(Shelf *shelf, const char *folder)
{
    const FolderListing *listing = listing_of(shelf, folder);
    return listing && listing->pdf_count == 1 ? g_build_filename(folder, listing->pdf, nullptr)
                                              : nullptr;
}
