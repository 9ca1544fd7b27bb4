/* The store's SQLite file: finding it, following it when it is replaced, and transactions.
 * One thread at a time uses a Database. */
#pragma once

#include <glib.h>
#include <sqlite3.h>

constexpr int FORMAT_LATEST = 2;

typedef struct Database Database;

/* Opens nothing yet; the file is made by the first write. `path` is as in MarksOptions. */
[[nodiscard]] Database *database_new(const char *path);
void database_free(Database *database);
const char *database_path(const Database *database);

/* Why the file cannot be used as long as it stays as it is, or nullptr. */
const char *database_problem(const Database *database);

/* Each runs `work` as one transaction. A write is durable, and shuts other writers out. */
typedef void (*DatabaseWork)(Database *database, void *data);
[[nodiscard]] bool database_read(Database *database, DatabaseWork work, void *data, GError **error);
[[nodiscard]] bool database_write(Database *database, DatabaseWork work, void *data,
                                  GError **error);

/* The rest is for `work`. After the first failure they do nothing, and the transaction reports
 * that failure. */

/* 0 where there is no file, or nothing in it. */
int database_format(const Database *database);
/* Keeps a copy of a file in an older format beside it, then declares the latest. */
void database_raise_format(Database *database);

void database_execute(Database *database, const char *sql);
/* Prepared once for each constant `sql`, and ready to be bound. nullptr after a failure, which
 * SQLite's functions take. */
sqlite3_stmt *database_statement(Database *database, const char *sql);
/* True where it gave a row. */
bool database_step(Database *database, sqlite3_stmt *statement);
/* The whole of a blob, which the caller unrefs, or nullptr. */
GBytes *database_blob(Database *database, const char *table, const char *column, int64_t row);

bool database_has_failed(const Database *database);
/* `where` is "" or a phrase that follows "is damaged". */
void database_report_damage(Database *database, const char *where);

/* "" for NULL. */
const char *column_text(sqlite3_stmt *statement, int column);
/* The text is borrowed until the statement has been stepped. */
void bind_text(sqlite3_stmt *statement, int position, const char *text);
