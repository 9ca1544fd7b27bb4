#include "snapshot.h"

#include "bundle.h"
#include "refdesk/base/hash.h"

/* Of the keys in the steps after the snapshot: some 400 papers, which take 2 ms to read. */
constexpr int64_t TAIL_BYTES = 4096;

/* 0 where there is none. */
static int64_t snapshot_step(Store *store, uint64_t *checksum)
{
    if (database_format(store->database) < FORMAT_LATEST)
        return 0;
    sqlite3_stmt *row = database_statement(store->database, "SELECT step, checksum FROM snapshot");
    if (!database_step(store->database, row))
        return 0;
    *checksum = (uint64_t)sqlite3_column_int64(row, 1);
    const int64_t step = sqlite3_column_int64(row, 0);
    sqlite3_reset(row);
    return step;
}

static GBytes *read_bundle(Store *store, int64_t step, uint64_t checksum)
{
    GBytes *bundle = database_blob(store->database, "snapshot", "bundle", step);
    if (!bundle)
        return g_bytes_new_static("", 0);
    if (hash_bytes(g_bytes_get_data(bundle, nullptr), g_bytes_get_size(bundle), (uint64_t)step) !=
        checksum)
        database_report_damage(store->database, "in its snapshot");
    return bundle;
}

static bool is_first_sight(HashMap *seen, uint64_t paper)
{
    uint32_t *slot = hash_map_put(seen, paper);
    const bool is_first = *slot == HASH_ABSENT;
    *slot = 0;
    return is_first;
}

/* Appends the papers of the steps after `since`, save those in `seen`. Returns how many of those
 * steps' changes were not met. */
static int64_t append_tail(Store *store, int64_t since, HashMap *seen, GString *out)
{
    g_auto(PaperLog) log = log_new();
    int64_t unmet = 0;
    for (int64_t id = since;;) {
        g_auto(LogStep) step = store_step_after(store, id);
        if (!step.id)
            return unmet;
        id = step.id;
        unmet += step.changes;
        for (const char *key = nullptr; (key = step_next_paper(&step, key));) {
            if (!is_first_sight(seen, hash_text(key)))
                continue;
            log_restart(&log, key);
            store_read_paper(store, key, &log);
            for (guint i = 0; i < log.changes->len; i++)
                unmet -= g_array_index(log.changes, Change, i).step > since;
            bundle_append_paper(out, &log);
        }
    }
}

static void append_paper(PaperLog *log, void *out)
{
    bundle_append_paper(out, log);
}

static bool has_step(Store *store, const Bookmark *bookmark)
{
    g_auto(LogStep) step = store_step_after(store, bookmark->step - 1);
    return step.id && step.id == bookmark->step && step.time == bookmark->time;
}

News snapshot_read(Store *store, Bookmark *bookmark)
{
    uint64_t checksum = 0;
    const int64_t kept = snapshot_step(store, &checksum);
    const bool is_known = has_step(store, bookmark);
    const News news = {.is_whole = kept > bookmark->step || !is_known,
                       .is_foreign = bookmark->step && !is_known,
                       .bundles = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref)};
    GString *tail = g_string_new(nullptr);
    g_auto(HashMap) seen = {};
    if (news.is_whole && kept)
        g_ptr_array_add(news.bundles, read_bundle(store, kept, checksum));
    if (news.is_whole && !kept)
        store_read_all(store, append_paper, tail);
    else if (append_tail(store, news.is_whole ? kept : bookmark->step, &seen, tail) != 0)
        database_report_damage(store->database, "and has lost some changes");
    if (tail->len)
        g_ptr_array_add(news.bundles, g_string_free_to_bytes(tail));
    else
        g_string_free(tail, TRUE);
    g_auto(LogStep) last = store_last_step(store);
    *bookmark = (Bookmark){last.id, last.time};
    return news;
}

static void append_unseen(Packed bundle, HashMap *seen, GString *out)
{
    for (PackedPaper paper; bundle_next_paper(&bundle, &paper);) {
        if (is_first_sight(seen, paper.hash) && paper.items.start < paper.items.end)
            g_string_append_len(out, paper.whole.start, paper.whole.end - paper.whole.start);
    }
}

static int64_t tail_bytes(Store *store, int64_t since)
{
    sqlite3_stmt *row =
        database_statement(store->database, "SELECT sum(length(papers)) FROM step WHERE id > ?");
    sqlite3_bind_int64(row, 1, since);
    return database_step(store->database, row) ? sqlite3_column_int64(row, 0) : 0;
}

void snapshot_keep_up(Store *store, const GString *fresh)
{
    uint64_t checksum = 0;
    const int64_t kept = snapshot_step(store, &checksum);
    if (tail_bytes(store, kept) < TAIL_BYTES)
        return;
    g_autoptr(GString) bundle = g_string_new(nullptr);
    g_auto(HashMap) seen = {};
    if (fresh)
        append_unseen(packed_string(fresh), &seen, bundle);
    append_tail(store, kept, &seen, bundle);
    if (kept) {
        g_autoptr(GBytes) old = read_bundle(store, kept, checksum);
        append_unseen(packed_bytes(old), &seen, bundle);
    }
    g_auto(LogStep) last = store_last_step(store);
    database_execute(store->database, "DELETE FROM snapshot");
    sqlite3_stmt *row =
        database_statement(store->database, "INSERT INTO snapshot VALUES (?, ?, ?)");
    sqlite3_bind_int64(row, 1, last.id);
    sqlite3_bind_int64(row, 2, (int64_t)hash_bytes(bundle->str, bundle->len, (uint64_t)last.id));
    sqlite3_bind_blob64(row, 3, bundle->str, bundle->len, SQLITE_STATIC);
    database_step(store->database, row);
}
