#include "schema.h"

#include <glib.h>

enum { APPLICATION_ID = 0x52664473 /* "RfDs" */ };

/* Step N takes a store from version N to N + 1. A released step never changes: add another. */
static const char *const steps[] = {
    "CREATE TABLE item ("
    " paper TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL,"
    " value TEXT NOT NULL, changed INTEGER NOT NULL, decided INTEGER NOT NULL,"
    " review TEXT NOT NULL, verdict TEXT NOT NULL, confidence TEXT NOT NULL,"
    " created INTEGER NOT NULL, majors INTEGER NOT NULL, minors INTEGER NOT NULL,"
    " PRIMARY KEY (paper, kind, name)) WITHOUT ROWID",
};

int schema_latest(void)
{
    return G_N_ELEMENTS(steps);
}

int schema_read(sqlite3 *db, Schema *schema)
{
    sqlite3_stmt *statement = nullptr;
    sqlite3_prepare_v2(db,
                       "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
                       " FROM pragma_application_id, pragma_user_version",
                       -1, &statement, nullptr);
    if (!statement)
        return sqlite3_errcode(db);
    if (sqlite3_step(statement) == SQLITE_ROW) {
        const int application = sqlite3_column_int(statement, 0);
        schema->version = sqlite3_column_int(statement, 1);
        const bool is_empty = !application && !schema->version && !sqlite3_column_int(statement, 2);
        schema->foreign = !is_empty && (application != APPLICATION_ID || schema->version < 1);
    }
    return sqlite3_finalize(statement);
}

int schema_upgrade(sqlite3 *db, int from_version)
{
    int code = SQLITE_OK;
    for (int version = from_version; version < schema_latest() && code == SQLITE_OK; version++) {
        g_autofree char *sql =
            g_strdup_printf("%s; PRAGMA application_id = %d; PRAGMA user_version = %d",
                            steps[version], APPLICATION_ID, version + 1);
        code = sqlite3_exec(db, sql, nullptr, nullptr, nullptr);
    }
    return code;
}
