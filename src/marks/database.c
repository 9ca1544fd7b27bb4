/* The store keeps a rollback journal and not a write-ahead log. That way the one file holds every
 * committed mark, so it can be copied or synchronised, and reading it needs no free space, no
 * writable folder and no shared memory. */
#include "database.h"

#include "refdesk/base/error.h"
#include "refdesk/base/file.h"
#include "refdesk/base/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

constexpr int32_t APPLICATION_ID = 0x52664473; /* "RfDs" */
constexpr int LOCK_WAIT_SECONDS = 10;
constexpr int LOCK_RETRY_MICROSECONDS = 1000;

/* Reusing the journal spares the file system's own commits. Without spilling, readers are shut
 * out only while a large change is being written, not while it is being made. */
static const char writer_settings[] =
    "PRAGMA journal_mode = PERSIST; PRAGMA journal_size_limit = 65536;"
    "PRAGMA synchronous = FULL; PRAGMA cache_spill = OFF; PRAGMA secure_delete = FAST";

struct Database {
    char *path;
    GHashTable *statements; /* by the address of their text */
    sqlite3 *db;            /* nullptr while there is no file */
    struct stat file;       /* as it was when last looked at */
    int format;
    int64_t wait_end;
    bool verified;
    char *problem;
    GError *failure; /* the first one of the transaction under way */
};

static bool refuse(Database *database, const char *cause)
{
    if (!database->problem)
        database->problem = g_strdup_printf("%s %s; it is left untouched", database->path, cause);
    return !database->failure && fail(&database->failure, ERROR_FAILED, "%s", database->problem);
}

void database_report_damage(Database *database, const char *where)
{
    g_autofree char *cause = g_strconcat("is damaged", *where ? " " : "", where,
                                         " (`refdesk marks dump` saves what is whole)", nullptr);
    if (!database->failure)
        refuse(database, cause);
}

static bool check(Database *database, int code)
{
    if (database->failure)
        return false;
    switch (code) {
    case SQLITE_OK:
    case SQLITE_ROW:
    case SQLITE_DONE:
        return true;
    case SQLITE_CORRUPT:
    case SQLITE_CONSTRAINT:
    case SQLITE_ERROR:
        return refuse(database, "is damaged");
    case SQLITE_NOTADB:
        return refuse(database, "is damaged, or is not a marks store");
    case SQLITE_FULL:
        return fail(&database->failure, ERROR_FAILED, "%s: the disk is full", database->path);
    case SQLITE_BUSY:
        return fail(&database->failure, ERROR_FAILED, "%s: another program keeps it locked",
                    database->path);
    default:
        break;
    }
    const bool is_system = code == SQLITE_IOERR || code == SQLITE_CANTOPEN;
    const int cause = is_system ? sqlite3_system_errno(database->db) : 0;
    return fail(&database->failure, ERROR_FAILED, "%s: %s", database->path,
                cause ? g_strerror(cause) : sqlite3_errstr(code));
}

bool database_has_failed(const Database *database)
{
    return database->failure != nullptr;
}

void database_execute(Database *database, const char *sql)
{
    if (!database->failure)
        check(database, sqlite3_exec(database->db, sql, nullptr, nullptr, nullptr));
}

sqlite3_stmt *database_statement(Database *database, const char *sql)
{
    sqlite3_stmt *statement = g_hash_table_lookup(database->statements, sql);
    if (!statement && !database->failure &&
        check(database, sqlite3_prepare_v2(database->db, sql, -1, &statement, nullptr)))
        g_hash_table_insert(database->statements, (void *)(uintptr_t)sql, statement);
    sqlite3_reset(statement);
    return database->failure ? nullptr : statement;
}

bool database_step(Database *database, sqlite3_stmt *statement)
{
    if (database->failure)
        return false;
    const int code = sqlite3_step(statement);
    return check(database, code) && code == SQLITE_ROW;
}

GBytes *database_blob(Database *database, const char *table, const char *column, int64_t row)
{
    sqlite3_blob *blob = nullptr;
    if (database->failure ||
        !check(database, sqlite3_blob_open(database->db, "main", table, column, row, 0, &blob)))
        return nullptr;
    const int size = sqlite3_blob_bytes(blob);
    void *bytes = hash_new_slots((size_t)size + 1); /* in huge pages, which fill far sooner */
    check(database, sqlite3_blob_read(blob, bytes, size, 0));
    sqlite3_blob_close(blob);
    return g_bytes_new_with_free_func(bytes, (size_t)size, free, bytes);
}

const char *column_text(sqlite3_stmt *statement, int column)
{
    const unsigned char *text = sqlite3_column_text(statement, column);
    return text ? (const char *)text : "";
}

void bind_text(sqlite3_stmt *statement, int position, const char *text)
{
    sqlite3_bind_text(statement, position, text, -1, SQLITE_STATIC);
}

/* SQLite's own handler backs off to 100 ms, and so loses every turn to a busy script. */
static int wait_for_lock(void *data, int attempts)
{
    Database *database = data;
    if (attempts == 0)
        database->wait_end = g_get_monotonic_time() + LOCK_WAIT_SECONDS * G_TIME_SPAN_SECOND;
    g_usleep(LOCK_RETRY_MICROSECONDS);
    return g_get_monotonic_time() < database->wait_end;
}

static int read_number(Database *database, const char *sql)
{
    sqlite3_stmt *row = database_statement(database, sql);
    const int number = database_step(database, row) ? sqlite3_column_int(row, 0) : 0;
    sqlite3_reset(row);
    return number;
}

static bool read_format(Database *database)
{
    const int application = read_number(database, "PRAGMA application_id");
    database->format = read_number(database, "PRAGMA user_version");
    const bool is_empty = !application && !database->format &&
                          !read_number(database, "SELECT count(*) FROM sqlite_master");
    if (database->failure)
        return false;
    if (!is_empty && (application != APPLICATION_ID || database->format < 1))
        return refuse(database, "is not a marks store");
    return database->format <= FORMAT_LATEST ||
           refuse(database, "was written by a newer version of refdesk");
}

int database_format(const Database *database)
{
    return database->format;
}

static void close_file(Database *database)
{
    g_hash_table_remove_all(database->statements);
    sqlite3_close(database->db);
    g_free(database->problem);
    *database = (Database){.path = database->path, .statements = database->statements};
}

static void open_file(Database *database)
{
    if (stat(database->path, &database->file) != 0) {
        if (errno != ENOENT)
            (void)fail_errno(&database->failure, database->path);
    } else if (!S_ISREG(database->file.st_mode) || database->file.st_size == 1) {
        /* SQLite takes a file of one byte for an empty one. */
        refuse(database, "is not a marks store");
    } else if (check(database,
                     sqlite3_open_v2(database->path, &database->db,
                                     SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr))) {
        sqlite3_busy_handler(database->db, wait_for_lock, database);
    } else {
        sqlite3_close(g_steal_pointer(&database->db));
    }
}

/* The file may have been made, repaired, replaced or removed since it was opened. */
static bool follow_file(Database *database)
{
    struct stat now = {};
    const struct stat *then = &database->file;
    const bool is_same = stat(database->path, &now) == 0 && now.st_ino == then->st_ino &&
                         now.st_dev == then->st_dev && now.st_mode == then->st_mode;
    const bool is_untouched = now.st_ctim.tv_sec == then->st_ctim.tv_sec &&
                              now.st_ctim.tv_nsec == then->st_ctim.tv_nsec &&
                              now.st_size == then->st_size;
    if (is_same && database->problem && is_untouched)
        return refuse(database, nullptr);
    if (!is_same || database->problem || !database->db) {
        close_file(database);
        open_file(database);
    } else {
        database->file = now;
    }
    return !database->failure;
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

static void finalize(void *statement)
{
    sqlite3_finalize(statement);
}

Database *database_new(const char *path)
{
    Database *database = g_new0(Database, 1);
    database->path = locate(path);
    database->statements = g_hash_table_new_full(nullptr, nullptr, nullptr, finalize);
    return database;
}

void database_free(Database *database)
{
    close_file(database);
    g_hash_table_unref(database->statements);
    g_free(database->path);
    g_free(database);
}

const char *database_path(const Database *database)
{
    return database->path;
}

const char *database_problem(const Database *database)
{
    return database->problem;
}

/* The system lets root write anything, but a mode without write bits states the user's wish. */
static bool check_writable(Database *database, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || ((status.st_mode & 0222) && access(path, W_OK) == 0))
        return true;
    return fail(&database->failure, ERROR_FAILED, "%s is read-only", path);
}

static bool create_private(Database *database, const char *path)
{
    if (!file_make_parents(path, &database->failure))
        return false;
    const int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0)
        return fail_errno(&database->failure, path);
    close(fd);
    return true;
}

static bool create_file(Database *database)
{
    if (create_private(database, database->path))
        open_file(database);
    return !database->failure && (database->db || refuse(database, "has vanished"));
}

/* Writing into a damaged file could destroy what might still be recovered from it. */
static bool verify(Database *database)
{
    if (database->verified)
        return true;
    sqlite3_stmt *row = database_statement(database, "PRAGMA quick_check(1)");
    if (database_step(database, row) && !g_str_equal(column_text(row, 0), "ok"))
        database_report_damage(database, "");
    sqlite3_reset(row);
    database_execute(database, writer_settings);
    return database->verified = !database->failure;
}

/* True where the file is absent or empty, or is this very copy, left by an upgrade that failed. */
static bool may_hold_copy(const char *path, const char *bytes, size_t length)
{
    g_autofree char *old = nullptr;
    size_t old_length = 0;
    if (!g_file_get_contents(path, &old, &old_length, nullptr))
        return !g_file_test(path, G_FILE_TEST_EXISTS);
    return old_length == 0 || (old_length == length && memcmp(old, bytes, length) == 0);
}

/* Through SQLite, because closing another descriptor of the file would release its locks. */
static void keep_copy(Database *database)
{
    sqlite3_int64 length = 0;
    char *bytes = (char *)sqlite3_serialize(database->db, "main", &length, 0);
    if (!bytes) {
        check(database, SQLITE_NOMEM);
        return;
    }
    g_autofree char *first = g_strdup_printf("%s.format%d", database->path, database->format);
    g_autoptr(GString) path = g_string_new(first);
    for (int number = 2; !may_hold_copy(path->str, bytes, (size_t)length); number++)
        g_string_printf(path, "%s-%d", first, number);
    if (!create_private(database, path->str) ||
        !file_replace(path->str, bytes, (size_t)length, true, &database->failure))
        g_prefix_error(&database->failure, "cannot keep a copy of the store before its upgrade: ");
    sqlite3_free(bytes);
}

void database_raise_format(Database *database)
{
    if (database->format > 0 && !database->failure)
        keep_copy(database);
    g_autofree char *sql = g_strdup_printf("PRAGMA application_id = %d; PRAGMA user_version = %d",
                                           APPLICATION_ID, FORMAT_LATEST);
    database_execute(database, sql);
    database->format = FORMAT_LATEST;
}

static void reset_statement(void *, void *statement, void *)
{
    sqlite3_reset(statement);
}

static void transact(Database *database, const char *begin, DatabaseWork work, void *data)
{
    database_execute(database, begin);
    if (read_format(database))
        work(database, data);
    g_hash_table_foreach(database->statements, reset_statement, nullptr);
    database_execute(database, "COMMIT");
    if (!sqlite3_get_autocommit(database->db))
        sqlite3_exec(database->db, "ROLLBACK", nullptr, nullptr, nullptr);
}

static bool report(Database *database, GError **error)
{
    if (!database->failure)
        return true;
    g_propagate_error(error, g_steal_pointer(&database->failure));
    return false;
}

bool database_read(Database *database, DatabaseWork work, void *data, GError **error)
{
    if (follow_file(database) && database->db)
        transact(database, "BEGIN", work, data);
    else if (!database->failure)
        work(database, data);
    return report(database, error);
}

static void do_nothing(Database *, void *)
{
}

bool database_write(Database *database, DatabaseWork work, void *data, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(database->path);
    /* The read refuses some other program's file before any setting of ours can touch it. */
    if (!database_read(database, do_nothing, nullptr, error))
        return false;
    if (check_writable(database, folder) && check_writable(database, database->path) &&
        (database->db || create_file(database)) && verify(database))
        transact(database, "BEGIN IMMEDIATE", work, data);
    return report(database, error);
}
