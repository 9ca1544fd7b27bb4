/* Remembers which reviews and papers each input had when the browser was last open on it.
 * The file is a table of hashes that is probed where it lies, so opening it costs nothing, and its
 * time is that of the visit. Damage can only make a review new again. */
#include "private.h"
#include "refdesk/base/file.h"
#include "refdesk/base/hash.h"
#include "refdesk/base/text.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint64_t *slots; /* 0 for a free one */
    size_t count;
} SeenSet;

struct LastVisit {
    char **paths;
    char *file; /* nullptr until it is read */
    GMappedFile *mapped;
    SeenSet seen;
    Arrivals arrivals;
    unsigned counted_generation;
};

/* The key's slot, or the free one where it would go; nullptr in a table that is full. */
static uint64_t *find_slot(SeenSet set, uint64_t key)
{
    for (size_t tried = 0, at = key & (set.count - 1); tried < set.count;
         tried++, at = (at + 1) & (set.count - 1)) {
        if (set.slots[at] == key || !set.slots[at])
            return &set.slots[at];
    }
    return nullptr;
}

static bool has_seen(SeenSet set, uint64_t key)
{
    const uint64_t *slot = find_slot(set, key);
    return slot && *slot;
}

/* A shell's pattern gives other files each week, so several files stand for their folders. */
static char *name_input(char *const *paths)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(free);
    for (char *const *path = paths; *path; path++) {
        const bool stands_for_folder = paths[1] && g_file_test(*path, G_FILE_TEST_IS_REGULAR);
        g_autofree char *name = stands_for_folder ? g_path_get_dirname(*path) : g_strdup(*path);
        char *resolved = realpath(name, nullptr);
        g_ptr_array_add(names, resolved ? resolved : strdup(name));
    }
    g_ptr_array_sort(names, text_compare_pointed);
    uint64_t hash = 0;
    for (guint i = 0; i < names->len; i++) {
        if (i == 0 || strcmp(names->pdata[i], names->pdata[i - 1]) != 0)
            hash = hash_bytes(names->pdata[i], strlen(names->pdata[i]), hash);
    }
    g_autofree char *name = g_strdup_printf("seen/%016" G_GINT64_MODIFIER "x", hash);
    return file_home_path(HOME_STATE, name);
}

static void read_visit(LastVisit *visit)
{
    g_clear_pointer(&visit->mapped, g_mapped_file_unref);
    visit->file = visit->file ? visit->file : name_input(visit->paths);
    visit->mapped = g_mapped_file_new(visit->file, FALSE, nullptr);
    const size_t count =
        visit->mapped ? g_mapped_file_get_length(visit->mapped) / sizeof(uint64_t) : 0;
    struct stat status;
    const bool is_whole = count && !(count & (count - 1)) && stat(visit->file, &status) == 0;
    visit->seen = is_whole ? (SeenSet){(void *)g_mapped_file_get_contents(visit->mapped), count}
                           : (SeenSet){};
    visit->arrivals = (Arrivals){.since = is_whole ? status.st_mtime * (int64_t)G_USEC_PER_SEC : 0};
}

static LastVisit *visit_of(Desk *desk)
{
    if (!desk->visit->file)
        read_visit(desk->visit);
    return desk->visit;
}

/* A review that is run again may keep its id, while one that is exported again changes its bytes.
 */
static uint64_t review_key(const Index *index, Row row)
{
    const char *id = index_text(index, row, FIELD_ID);
    return *id ? hash_bytes(id, strlen(id), (uint64_t)index_created(index, row))
               : index_hash(index, row);
}

static double is_new(void *data, Row row, Field)
{
    Desk *desk = data;
    const SeenSet seen = visit_of(desk)->seen;
    return !seen.count || !has_seen(seen, review_key(desk->index, row));
}

Arrivals desk_arrivals(Desk *desk)
{
    LastVisit *visit = visit_of(desk);
    Arrivals *arrivals = &visit->arrivals;
    if (!arrivals->since || visit->counted_generation == index_generation(desk->index))
        return *arrivals;
    visit->counted_generation = index_generation(desk->index);
    *arrivals = (Arrivals){.since = arrivals->since};
    const RowSpan leads = papers_leads(desk->table);
    for (size_t i = 0; i < leads.count; i++) {
        RowSpan rest = papers_current(desk->table, leads.rows[i]);
        while (rest.count && is_new(desk, rest.rows[rest.count - 1], FIELD_IS_NEW) <= 0)
            rest.count--;
        if (rest.count && has_seen(visit->seen, index_paper(desk->index, leads.rows[i])))
            arrivals->reviewed_again++;
        else if (rest.count)
            arrivals->papers++;
    }
    return *arrivals;
}

/* What was seen before stays, so that opening a part of a folder forgets nothing. */
static void remember_visit(Desk *desk)
{
    LastVisit *visit = desk->visit;
    read_visit(visit);
    size_t count = 0;
    const Row *rows = index_rows(desk->index, &count);
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    for (size_t i = 0; i < count; i++) {
        const uint64_t both[] = {review_key(desk->index, rows[i]),
                                 index_paper(desk->index, rows[i])};
        if (!has_seen(visit->seen, both[0]))
            g_array_append_vals(keys, both, both[1] ? 2 : 1);
    }
    /* A first visit that ended early would make the rest of the input news. */
    if (!visit->seen.count && index_progress(desk->index).loading)
        return;
    if (!keys->len && utimensat(AT_FDCWD, visit->file, nullptr, 0) == 0)
        return;
    for (size_t i = 0; i < visit->seen.count; i++) {
        if (visit->seen.slots[i])
            g_array_append_val(keys, visit->seen.slots[i]);
    }
    const size_t room = (size_t)1 << g_bit_storage((gulong)keys->len * 3 / 2);
    g_autofree uint64_t *slots = g_new0(uint64_t, room);
    for (guint i = 0; i < keys->len; i++)
        *find_slot((SeenSet){slots, room}, g_array_index(keys, uint64_t, i)) =
            g_array_index(keys, uint64_t, i);
    /* Should this fail, the same reviews are new once more. */
    (void)(file_make_parents(visit->file, nullptr) &&
           file_replace(visit->file, (const char *)slots, room * sizeof *slots, false, nullptr));
}

void arrivals_open(Desk *desk)
{
    desk->visit = g_new0(LastVisit, 1);
    desk->visit->paths = g_strdupv((char **)(uintptr_t)desk->options.paths);
    table_supply(desk->table, FIELD_IS_NEW, &(FieldReader){.number = is_new, .data = desk});
}

void arrivals_close(Desk *desk)
{
    if (desk->options.live)
        remember_visit(desk);
    g_clear_pointer(&desk->visit->mapped, g_mapped_file_unref);
    g_strfreev(desk->visit->paths);
    g_free(desk->visit->file);
    g_free(desk->visit);
}
