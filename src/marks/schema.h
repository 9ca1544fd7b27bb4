/* The store's format and its history. */
#pragma once

#include <sqlite3.h>

typedef struct {
    int version; /* 0 for a database with nothing in it */
    bool foreign;
} Schema;

int schema_latest(void);

/* Both return an SQLite result code. Upgrading belongs inside a write transaction. */
int schema_read(sqlite3 *db, Schema *schema);
int schema_upgrade(sqlite3 *db, int from_version);
