/* The store keeps a rollback journal and not a write-ahead log. That way the one file holds every
 * committed mark, so it can be copied or synchronised, and reading it needs no free space, no
 * writable folder and no shared memory. */
#include "store.h"

#include "refdesk/base/error.h"
#include "refdesk/base/file.h"
#include "schema.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LOCK_WAIT_SECONDS = 10, LOCK_RETRY_MICROSECONDS = 1000 };

typedef enum { SQL_ALL, SQL_PAPER, SQL_GET, SQL_PUT, SQL_FORGET, SQL_STAMP, SQL_COUNT } Sql;

static const char *const sql_texts[] = {
    [SQL_ALL] = "SELECT * FROM item ORDER BY paper, kind, name",
    [SQL_PAPER] = "SELECT * FROM item WHERE paper = ? ORDER BY kind, name",
    [SQL_GET] = "SELECT * FROM item WHERE paper = ? AND kind = ? AND name = ?",
    [SQL_PUT] = "REPLACE INTO item VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
    [SQL_FORGET] = "DELETE FROM item WHERE paper = ?",
    [SQL_STAMP] = "PRAGMA data_version",
};

/* Reusing the journal spares the file system's own commits. Without spilling, readers are shut
 * out only while a large change is being written, not while it is being made. */
static const char writer_settings[] =
    "PRAGMA journal_mode = PERSIST; PRAGMA journal_size_limit = 65536;"
    "PRAGMA synchronous = FULL; PRAGMA cache_spill = OFF";

struct Store {
    char *path;
    sqlite3 *db; /* nullptr while there is no file */
    sqlite3_stmt *statements[SQL_COUNT];
    struct stat file; /* as it was when opened */
    int version;
    int stamp;
    int64_t wait_end;
    bool verified;
    bool reopened;
    char *problem;
    GError *failure; /* the first one of the operation under way */
};

static bool refuse(Store *store, const char *cause)
{
    if (!store->problem)
        store->problem = g_strdup_printf("%s %s; it is left untouched", store->path, cause);
    if (!store->failure)
        fail(&store->failure, ERROR_FAILED, "%s", store->problem);
    return false;
}

static bool check(Store *store, int code)
{
    if (store->failure)
        return false;
    switch (code) {
    case SQLITE_OK:
    case SQLITE_ROW:
    case SQLITE_DONE:
        return true;
    case SQLITE_CORRUPT:
    case SQLITE_ERROR:
        return refuse(store, "is damaged");
    case SQLITE_NOTADB:
        return refuse(store, "is damaged, or is not a marks store");
    case SQLITE_FULL:
        return fail(&store->failure, ERROR_FAILED, "%s: the disk is full", store->path);
    case SQLITE_BUSY:
        return fail(&store->failure, ERROR_FAILED, "%s: another program keeps it locked",
                    store->path);
    default:
        break;
    }
    const bool is_system = code == SQLITE_IOERR || code == SQLITE_CANTOPEN;
    const int cause = is_system ? sqlite3_system_errno(store->db) : 0;
    return fail(&store->failure, ERROR_FAILED, "%s: %s", store->path,
                cause ? g_strerror(cause) : sqlite3_errstr(code));
}

static bool report(Store *store, GError **error)
{
    if (!store->failure)
        return true;
    g_propagate_error(error, g_steal_pointer(&store->failure));
    return false;
}

static bool execute(Store *store, const char *sql)
{
    return !store->failure && check(store, sqlite3_exec(store->db, sql, nullptr, nullptr, nullptr));
}

/* nullptr after a failure. */
static sqlite3_stmt *statement_for(Store *store, Sql sql)
{
    sqlite3_stmt **statement = &store->statements[sql];
    if (!*statement && !store->failure)
        check(store, sqlite3_prepare_v2(store->db, sql_texts[sql], -1, statement, nullptr));
    sqlite3_reset(*statement);
    return store->failure ? nullptr : *statement;
}

static bool next_row(Store *store, sqlite3_stmt *statement)
{
    const int code = sqlite3_step(statement);
    return check(store, code) && code == SQLITE_ROW;
}

/* SQLite's own handler backs off to 100 ms, and so loses every turn to a busy script. */
static int wait_for_lock(void *data, int attempts)
{
    Store *store = data;
    if (attempts == 0)
        store->wait_end = g_get_monotonic_time() + LOCK_WAIT_SECONDS * G_TIME_SPAN_SECOND;
    g_usleep(LOCK_RETRY_MICROSECONDS);
    return g_get_monotonic_time() < store->wait_end;
}

static bool read_version(Store *store)
{
    Schema schema = {0};
    if (!check(store, schema_read(store->db, &schema)))
        return false;
    if (schema.foreign)
        return refuse(store, "is not a marks store");
    if (schema.version > schema_latest())
        return refuse(store, "was written by a newer version of refdesk");
    store->version = schema.version;
    return true;
}

/* A number that changes whenever another connection commits. */
static int read_stamp(Store *store)
{
    sqlite3_stmt *statement = statement_for(store, SQL_STAMP);
    const bool is_read = statement && next_row(store, statement);
    const int stamp = is_read ? sqlite3_column_int(statement, 0) : store->stamp;
    sqlite3_reset(statement);
    return stamp;
}

static void close_file(Store *store)
{
    for (size_t i = 0; i < SQL_COUNT; i++)
        sqlite3_finalize(store->statements[i]);
    sqlite3_close(store->db);
    g_free(store->problem);
    g_clear_error(&store->failure);
    *store = (Store){.path = store->path};
}

static void open_file(Store *store)
{
    if (stat(store->path, &store->file) != 0) {
        if (errno != ENOENT)
            fail_errno(&store->failure, store->path);
    } else if (!S_ISREG(store->file.st_mode) || store->file.st_size == 1) {
        /* SQLite takes a file of one byte for an empty one. */
        refuse(store, "is not a marks store");
    } else if (check(store,
                     sqlite3_open_v2(store->path, &store->db,
                                     SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr))) {
        sqlite3_busy_handler(store->db, wait_for_lock, store);
        store->stamp = read_stamp(store);
        read_version(store);
    }
    if (store->failure && !store->problem)
        store->problem = g_strdup(store->failure->message);
    g_clear_error(&store->failure);
}

/* The file may have been made, repaired, replaced or removed since it was opened. */
static void follow_file(Store *store)
{
    struct stat now = {0};
    const bool exists = stat(store->path, &now) == 0;
    const bool is_same =
        exists ? now.st_ino == store->file.st_ino && now.st_dev == store->file.st_dev : !store->db;
    const bool is_untouched = now.st_ctime == store->file.st_ctime &&
                              now.st_size == store->file.st_size && store->version > 0;
    if (is_same && now.st_mode == store->file.st_mode && (!store->problem || is_untouched))
        return;
    const bool had_problem = store->problem != nullptr;
    const bool was_reopened = store->reopened;
    close_file(store);
    open_file(store);
    store->reopened = was_reopened || !had_problem || !store->problem;
}

/* An older format is brought up to date before it is read. */
static void upgrade_file(Store *store)
{
    g_autoptr(GError) error = nullptr;
    if (!store->problem && store->version > 0 && store->version < schema_latest() &&
        !store_write(store, nullptr, nullptr, &error) && !store->problem)
        store->problem = g_strdup(error->message);
}

static char *locate(const char *path)
{
    if (!path || !*path)
        path = g_getenv("REFDESK_MARKS");
    if (!path || !*path)
        return file_home_path(HOME_DATA, "marks.db");
    g_autofree char *expanded = file_expand_home(path);
    /* SQLite gives names such as ":memory:" and "file:x" a meaning of their own. */
    const bool is_special = *expanded == ':' || g_str_has_prefix(expanded, "file:");
    return g_strconcat(is_special ? "./" : "", expanded, nullptr);
}

Store *store_open(const char *path)
{
    Store *store = g_new0(Store, 1);
    store->path = locate(path);
    open_file(store);
    upgrade_file(store);
    return store;
}

void store_free(Store *store)
{
    close_file(store);
    g_free(store->path);
    g_free(store);
}

const char *store_path(const Store *store)
{
    return store->path;
}

const char *store_problem(const Store *store)
{
    return store->problem;
}

bool store_refresh(Store *store)
{
    follow_file(store);
    bool changed = store->reopened;
    store->reopened = false;
    if (store->db && !store->problem) {
        const int stamp = read_stamp(store);
        if (stamp != store->stamp)
            read_version(store);
        changed |= stamp != store->stamp || store->problem;
        store->stamp = stamp;
    }
    g_clear_error(&store->failure);
    upgrade_file(store);
    return changed;
}

static const char *column_text(sqlite3_stmt *statement, int column)
{
    const unsigned char *text = sqlite3_column_text(statement, column);
    return text ? (const char *)text : "";
}

static bool read_item(Store *store, sqlite3_stmt *row, Item *item)
{
    ItemKind kind = ITEM_MARK;
    if (!item_kind_find(column_text(row, 1), &kind))
        return refuse(store, "is damaged");
    *item = item_blank(column_text(row, 0), kind, column_text(row, 2));
    item->value = column_text(row, 3);
    item->changed = sqlite3_column_int64(row, 4);
    if (kind == ITEM_MARK) {
        item->decided = sqlite3_column_int64(row, 5);
        item->judged = (JudgedReview){.id = column_text(row, 6),
                                      .verdict = column_text(row, 7),
                                      .confidence = column_text(row, 8),
                                      .created = sqlite3_column_int64(row, 9),
                                      .majors = sqlite3_column_int(row, 10),
                                      .minors = sqlite3_column_int(row, 11)};
    }
    return item_check(item, nullptr) || refuse(store, "is damaged");
}

static void bind_text(sqlite3_stmt *statement, int position, const char *text)
{
    sqlite3_bind_text(statement, position, text, -1, SQLITE_STATIC);
}

static void bind_identity(sqlite3_stmt *statement, const Item *item)
{
    bind_text(statement, 1, item->paper);
    bind_text(statement, 2, item_kind_name(item->kind));
    bind_text(statement, 3, item->name);
}

bool store_each(Store *store, const char *paper, ItemVisitor visit, void *data, GError **error)
{
    if (store->problem)
        return fail(error, ERROR_FAILED, "%s", store->problem);
    sqlite3_stmt *rows =
        store->version ? statement_for(store, paper ? SQL_PAPER : SQL_ALL) : nullptr;
    if (rows && paper)
        bind_text(rows, 1, paper);
    Item item;
    while (rows && next_row(store, rows) && read_item(store, rows, &item))
        visit(&item, data);
    sqlite3_reset(rows);
    const bool is_in_write = store->db && !sqlite3_get_autocommit(store->db);
    return is_in_write ? !store->failure : report(store, error);
}

Item store_get(Store *store, const Item *like)
{
    Item item = item_blank(like->paper, like->kind, like->name);
    item.changed = -1;
    sqlite3_stmt *row = statement_for(store, SQL_GET);
    if (row) {
        bind_identity(row, like);
        if (next_row(store, row))
            read_item(store, row, &item);
    }
    return item;
}

void store_put(Store *store, const Item *item)
{
    sqlite3_stmt *row = statement_for(store, SQL_PUT);
    if (!row)
        return;
    bind_identity(row, item);
    bind_text(row, 4, item->value);
    sqlite3_bind_int64(row, 5, item->changed);
    sqlite3_bind_int64(row, 6, item->decided);
    bind_text(row, 7, item->judged.id);
    bind_text(row, 8, item->judged.verdict);
    bind_text(row, 9, item->judged.confidence);
    sqlite3_bind_int64(row, 10, item->judged.created);
    sqlite3_bind_int(row, 11, item->judged.majors);
    sqlite3_bind_int(row, 12, item->judged.minors);
    next_row(store, row);
}

MergeResult store_merge(Store *store, const Item *item)
{
    const Item stored = store_get(store, item);
    if (item->changed <= stored.changed)
        return g_str_equal(item->value, stored.value) ? MERGE_SAME : MERGE_OUTDATED;
    store_put(store, item);
    return MERGE_TAKEN;
}

void store_forget(Store *store, const char *paper)
{
    sqlite3_stmt *statement = statement_for(store, SQL_FORGET);
    if (statement) {
        bind_text(statement, 1, paper);
        next_row(store, statement);
    }
}

/* The system lets root write anything, but a mode without write bits states the user's wish. */
static bool check_writable(Store *store, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || ((status.st_mode & 0222) && access(path, W_OK) == 0))
        return true;
    return fail(&store->failure, ERROR_FAILED, "%s is read-only", path);
}

static bool create_file(Store *store)
{
    if (!file_make_parents(store->path, &store->failure))
        return false;
    const int fd = open(store->path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0)
        return fail_errno(&store->failure, store->path);
    close(fd);
    open_file(store);
    store->reopened = true;
    return store->db && !store->problem ? true : refuse(store, "has vanished");
}

static int expect_ok(void *store, int count, char **values, char **names)
{
    (void)names;
    return count == 1 && g_strcmp0(values[0], "ok") == 0 ? 0 : !refuse(store, "is damaged");
}

/* Writing into a damaged file could destroy what might still be recovered from it. */
static bool verify(Store *store)
{
    if (!store->verified)
        store->verified = check(store, sqlite3_exec(store->db, "PRAGMA quick_check(1)", expect_ok,
                                                    store, nullptr)) &&
                          execute(store, writer_settings);
    return store->verified;
}

static bool begin(Store *store)
{
    follow_file(store);
    if (store->problem)
        return refuse(store, nullptr);
    g_autofree char *folder = g_path_get_dirname(store->path);
    return check_writable(store, folder) && check_writable(store, store->path) &&
           (store->db || create_file(store)) && verify(store) &&
           execute(store, "BEGIN IMMEDIATE") && read_version(store) &&
           check(store, schema_upgrade(store->db, store->version));
}

bool store_write(Store *store, void (*work)(Store *store, void *data), void *data, GError **error)
{
    const bool has_begun = begin(store);
    const int version = store->version;
    if (has_begun) {
        store->version = schema_latest();
        if (work)
            work(store, data);
    }
    sqlite3_reset(store->statements[SQL_GET]);
    if (!execute(store, "COMMIT")) {
        store->version = version;
        if (store->db && !sqlite3_get_autocommit(store->db))
            sqlite3_exec(store->db, "ROLLBACK", nullptr, nullptr, nullptr);
    }
    return report(store, error);
}
