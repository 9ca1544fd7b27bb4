/* The log's tables. Every row has a checksum, which each read of it tests.
 * These are for the work of a transaction; see database.h. */
#pragma once

#include "database.h"
#include "log.h"

/* The numbers of both are written to disk. */
typedef enum : uint8_t { STEP_EDIT, STEP_RESTORE, STEP_SYNC, STEP_OTHER } StepKind;
typedef enum : uint8_t { WITHDRAWS_NOTHING, WITHDRAWS_THEIRS, WITHDRAWS_ALL } Withdrawal;

/* The changes that entered this store together. Only the two members on undoing ever change. */
typedef struct {
    int64_t id; /* from 1; 0 for no step */
    int64_t time;
    char *screener;
    StepKind kind;
    int64_t undone_by; /* a later step, or 0 */
    Withdrawal withdraws;
    int64_t changes;
    GString *papers; /* the keys whose values it bears on, each ending in a NUL */
} LogStep;

void step_clear(LogStep *step);
/* The key after `key`, or the first for nullptr; nullptr at the end. */
const char *step_next_paper(const LogStep *step, const char *key);

typedef struct {
    Database *database;
    const char *screener; /* who I am, and so whose the items of format 1 are */
    GArray *withdrawals;
    GString *scratch;
    int64_t rows_written;
} Store;

Store store_begin(Database *database, const char *screener);
void store_end(Store *store);

/* Makes the tables, and moves the items of an older format into them. */
void store_upgrade(Store *store);

/* Appends a paper's changes to the log, whatever paper that is for, and sorts it. */
void store_read_paper(Store *store, const char *key, PaperLog *log);
/* Visits every paper in the order of their keys. A damaged change costs only itself, and the
 * transaction fails at the end. */
void store_read_all(Store *store, void (*visit)(PaperLog *log, void *data), void *data);
void store_add_change(Store *store, const Change *change);
/* Gives my changes and steps another name, and returns how many changes there were. */
size_t store_rename(Store *store, const char *name);

/* `sql` selects whole rows of `step`. Its parameter ?1 is my name, and ?2 is `number`. */
LogStep store_find_step(Store *store, const char *sql, int64_t number);
LogStep store_last_step(Store *store);
LogStep store_step_after(Store *store, int64_t id);
/* The next step, with no changes yet. */
LogStep store_new_step(Store *store, StepKind kind);
void store_put_step(Store *store, const LogStep *step);

bool step_withdraws(const LogStep *step, const Change *change);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LogStep, step_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Store, store_end)
