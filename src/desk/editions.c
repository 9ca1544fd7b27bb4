/* Lets marks follow a text report through edits of its file. For each report that has marks, a
 * state file holds its Edition and then its path. Without that file the marks keep their key. */
#include "private.h"
#include "refdesk/base/file.h"
#include "refdesk/base/hash.h"
#include "refdesk/record/edition.h"

#include <stdlib.h>
#include <string.h>

struct EditionKeeper {
    Pool *pool;
    GHashTable *formers; /* keys (GPtrArray), by their successor */
    HashMap noted;       /* by paper, path and size */
};

typedef struct {
    char *key;
    char *path;
} Noting;

static char *state_path(const char *key)
{
    g_autofree char *name = g_strdup_printf("editions/%016" G_GINT64_MODIFIER "x", hash_text(key));
    return file_home_path(HOME_STATE, name);
}

/* The path, which the caller frees, or nullptr. */
static char *recall(const char *key, Edition *edition)
{
    g_autofree char *file = state_path(key);
    g_autofree char *bytes = nullptr;
    size_t length = 0;
    if (!g_file_get_contents(file, &bytes, &length, nullptr) || length <= sizeof *edition)
        return nullptr;
    memcpy(edition, bytes, sizeof *edition);
    return g_strdup(bytes + sizeof *edition);
}

static bool is_up_to_date(const char *key, const char *path)
{
    g_autofree char *known = recall(key, &(Edition){});
    g_autofree char *file = state_path(key);
    struct stat state;
    struct stat report;
    return g_strcmp0(known, path) == 0 && stat(file, &state) == 0 && stat(path, &report) == 0 &&
           state.st_mtime > report.st_ctime;
}

static void write_state(const char *key, const char *path)
{
    g_autoptr(Editions) editions = is_up_to_date(key, path) ? nullptr : editions_read(path);
    const Edition *edition = editions ? editions_find(editions, key) : nullptr;
    if (!edition)
        return;
    g_autoptr(GString) state = g_string_new_len((const char *)edition, sizeof *edition);
    g_string_append(state, path);
    g_autofree char *file = state_path(key);
    (void)(file_make_parents(file, nullptr) &&
           file_replace(file, state->str, state->len, false, nullptr));
}

static void run_noting(void *task, void **)
{
    Noting *noting = task;
    char *path = realpath(noting->path, nullptr);
    if (path)
        write_state(noting->key, path);
    free(path);
    g_free(noting->key);
    g_free(noting->path);
    g_free(noting);
}

static EditionKeeper *keeper_of(Desk *desk)
{
    if (!desk->editions) {
        desk->editions = g_new0(EditionKeeper, 1);
        desk->editions->pool = pool_new(run_noting, nullptr, YIELD_SOME);
        desk->editions->formers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                        (GDestroyNotify)g_ptr_array_unref);
    }
    return desk->editions;
}

void editions_note(Desk *desk, Row row)
{
    const char *key = table_paper_key(desk->table, row);
    const Source *source = edition_is_key(key) ? index_source(desk->index, row) : nullptr;
    if (!source || source->is_pipe)
        return;
    uint32_t *noted =
        hash_map_put(&keeper_of(desk)->noted,
                     hash_bytes(key, strlen(key), hash_text(source->path) + source->size));
    if (*noted == HASH_ABSENT)
        pool_push(desk->editions->pool,
                  g_memdup2(&(Noting){g_strdup(key), g_strdup(source->path)}, sizeof(Noting)));
    *noted = 0;
}

/* The input's text reports (Source), by their files' names. */
static GHashTable *list_reports(const Index *index)
{
    GHashTable *by_name =
        g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, (GDestroyNotify)g_ptr_array_unref);
    uint32_t code = 0;
    while (code < index_label_count(index) &&
           strcmp(index_label_text(index, code), edition_format) != 0)
        code++;
    for (Row row = 0; code < index_label_count(index) && row < index_row_limit(index); row++) {
        if (index_label(index, row, FIELD_FORMAT) != code)
            continue;
        const Source *source = index_source(index, row);
        char *name = (char *)(uintptr_t)file_base_name(source->path);
        if (!g_hash_table_contains(by_name, name))
            g_hash_table_insert(by_name, name, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(by_name, name), (void *)(uintptr_t)source);
    }
    return by_name;
}

static bool is_among(GHashTable *reports, const char *path)
{
    const GPtrArray *sources = g_hash_table_lookup(reports, file_base_name(path));
    struct stat status;
    if (!sources || stat(path, &status) != 0)
        return false;
    for (guint i = 0; i < sources->len; i++) {
        const Source *source = sources->pdata[i];
        if (source->device == status.st_dev && source->inode == status.st_ino)
            return true;
    }
    return false;
}

void editions_join(Desk *desk, const GArray *absent)
{
    g_autoptr(GHashTable) reports = list_reports(desk->index);
    for (guint i = 0; g_hash_table_size(reports) && i < absent->len; i++) {
        g_autofree char *key =
            g_strdup(marks_at(desk->marks, g_array_index(absent, uint64_t, i))->key);
        Edition former;
        g_autofree char *path = edition_is_key(key) ? recall(key, &former) : nullptr;
        g_autoptr(Editions) now = path && is_among(reports, path) ? editions_read(path) : nullptr;
        const char *successor = now ? editions_find_successor(now, &former) : nullptr;
        if (!successor || strcmp(successor, key) == 0)
            continue;
        marks_join(desk->marks, &(RecordOfPaper){key, successor}, 1);
        GHashTable *formers = keeper_of(desk)->formers;
        if (!g_hash_table_contains(formers, successor))
            g_hash_table_insert(formers, g_strdup(successor),
                                g_ptr_array_new_with_free_func(g_free));
        GPtrArray *keys = g_hash_table_lookup(formers, successor);
        if (!g_ptr_array_find_with_equal_func(keys, key, g_str_equal, nullptr))
            g_ptr_array_add(keys, g_steal_pointer(&key));
    }
}

const GPtrArray *editions_formers(Desk *desk, const char *key)
{
    if (!edition_is_key(key))
        return nullptr;
    desk_marks(desk);
    return desk->editions ? g_hash_table_lookup(desk->editions->formers, key) : nullptr;
}

void editions_close(Desk *desk)
{
    if (!desk->editions)
        return;
    pool_free(desk->editions->pool);
    g_hash_table_unref(desk->editions->formers);
    hash_map_clear(&desk->editions->noted);
    g_free(desk->editions);
}
