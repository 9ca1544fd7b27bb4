#include "store.h"

#include "bundle.h"
#include "refdesk/base/hash.h"
#include "refdesk/base/text.h"

#include <inttypes.h>

static_assert(STEP_OTHER == 3 && WITHDRAWS_ALL == 2);

/* No column is NOT NULL: the checksums tell more, and checking the structure takes half as long.
 * Columns that a kind of change does not use are NULL. */
static const char tables[] =
    "CREATE TABLE change (paper TEXT, step INTEGER, number INTEGER, checksum INTEGER,"
    " screener TEXT, kind TEXT, name TEXT, value TEXT, changed INTEGER, replaces TEXT,"
    " decided INTEGER, review TEXT, verdict TEXT, confidence TEXT,"
    " created INTEGER, majors INTEGER, minors INTEGER, reviewer TEXT, label TEXT, comment TEXT,"
    " PRIMARY KEY (paper, step, number)) WITHOUT ROWID;"
    "CREATE TABLE step (id INTEGER PRIMARY KEY, time INTEGER, screener TEXT COLLATE NOCASE,"
    " kind INTEGER, undone_by INTEGER, withdraws INTEGER, changes INTEGER, checksum INTEGER,"
    " papers BLOB);"
    "CREATE INDEX undone ON step (undone_by) WHERE undone_by > 0;"
    "CREATE TABLE snapshot (step INTEGER PRIMARY KEY, checksum INTEGER, bundle BLOB)";

typedef enum {
    COLUMN_PAPER,
    COLUMN_STEP,
    COLUMN_NUMBER,
    COLUMN_CHECKSUM,
    COLUMN_SCREENER,
    COLUMN_KIND,
    COLUMN_NAME,
    COLUMN_VALUE,
    COLUMN_CHANGED,
    COLUMN_REPLACES,
    COLUMN_DECIDED,
    COLUMN_REVIEW,
    COLUMN_VERDICT,
    COLUMN_CONFIDENCE,
    COLUMN_CREATED,
    COLUMN_MAJORS,
    COLUMN_MINORS,
    COLUMN_REVIEWER,
    COLUMN_LABEL,
    COLUMN_COMMENT,
} ChangeColumn;

/* Format 1 has a row for each item, which reads as the item's only change. */
#define FORMAT_1_CHANGES                                                                           \
    "SELECT paper, 1, 0, 0, ?2, kind, name, value, changed, '', decided, review, verdict,"         \
    " confidence, created, majors, minors, '', '', '' FROM item"

static const char *const all_changes[] = {
    [1] = FORMAT_1_CHANGES " ORDER BY paper",
    [2] = "SELECT * FROM change ORDER BY paper",
};
static const char *const changes_of_paper[] = {
    [1] = FORMAT_1_CHANGES " WHERE paper = ?1",
    [2] = "SELECT * FROM change WHERE paper = ?1",
};

void step_clear(LogStep *step)
{
    g_free(step->screener);
    if (step->papers)
        g_string_free(step->papers, TRUE);
    *step = (LogStep){};
}

const char *step_next_paper(const LogStep *step, const char *key)
{
    const char *next = key ? key + strlen(key) + 1 : step->papers->str;
    return next < step->papers->str + step->papers->len ? next : nullptr;
}

bool step_withdraws(const LogStep *step, const Change *change)
{
    return change->step == step->id &&
           (step->withdraws == WITHDRAWS_ALL || (step->withdraws == WITHDRAWS_THEIRS &&
                                                 !screener_is(change->screener, step->screener)));
}

static int64_t step_checksum(const LogStep *step)
{
    g_autofree char *members = g_strdup_printf(
        "%" PRId64 " %" PRId64 " %d %" PRId64 " %d %" PRId64 " %s", step->id, step->time,
        step->kind, step->undone_by, step->withdraws, step->changes, step->screener);
    return (int64_t)hash_bytes(step->papers->str, step->papers->len, hash_text(members));
}

static LogStep read_step(Store *store, sqlite3_stmt *row)
{
    if (!database_step(store->database, row))
        return (LogStep){};
    const char *papers = sqlite3_column_blob(row, 8);
    LogStep step = {.id = sqlite3_column_int64(row, 0),
                    .time = sqlite3_column_int64(row, 1),
                    .screener = g_strdup(column_text(row, 2)),
                    .kind = (StepKind)sqlite3_column_int(row, 3),
                    .undone_by = sqlite3_column_int64(row, 4),
                    .withdraws = (Withdrawal)sqlite3_column_int(row, 5),
                    .changes = sqlite3_column_int64(row, 6),
                    .papers = g_string_new_len(papers, sqlite3_column_bytes(row, 8))};
    if (step_checksum(&step) != sqlite3_column_int64(row, 7)) {
        database_report_damage(store->database, "in its list of steps");
        step_clear(&step);
    }
    return step;
}

LogStep store_find_step(Store *store, const char *sql, int64_t number)
{
    if (database_format(store->database) < FORMAT_LATEST)
        return (LogStep){};
    sqlite3_stmt *row = database_statement(store->database, sql);
    bind_text(row, 1, store->screener);
    sqlite3_bind_int64(row, 2, number);
    return read_step(store, row);
}

LogStep store_last_step(Store *store)
{
    return store_find_step(store, "SELECT * FROM step ORDER BY id DESC LIMIT 1", 0);
}

LogStep store_step_after(Store *store, int64_t id)
{
    return store_find_step(store, "SELECT * FROM step WHERE id > ?2 ORDER BY id LIMIT 1", id);
}

void store_put_step(Store *store, const LogStep *step)
{
    sqlite3_stmt *row =
        database_statement(store->database, "REPLACE INTO step VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)");
    sqlite3_bind_int64(row, 1, step->id);
    sqlite3_bind_int64(row, 2, step->time);
    bind_text(row, 3, step->screener);
    sqlite3_bind_int(row, 4, step->kind);
    sqlite3_bind_int64(row, 5, step->undone_by);
    sqlite3_bind_int(row, 6, step->withdraws);
    sqlite3_bind_int64(row, 7, step->changes);
    sqlite3_bind_int64(row, 8, step_checksum(step));
    sqlite3_bind_blob64(row, 9, step->papers->str, step->papers->len, SQLITE_STATIC);
    database_step(store->database, row);
    if (step->kind == STEP_RESTORE)
        g_clear_pointer(&store->withdrawals, g_array_unref);
}

static void clear_step(void *step)
{
    step_clear(step);
}

static const GArray *withdrawals(Store *store)
{
    if (store->withdrawals)
        return store->withdrawals;
    store->withdrawals = g_array_new(FALSE, FALSE, sizeof(LogStep));
    g_array_set_clear_func(store->withdrawals, clear_step);
    if (database_format(store->database) == FORMAT_LATEST) {
        sqlite3_stmt *rows = database_statement(
            store->database, "SELECT * FROM step WHERE undone_by > 0 AND withdraws > 0");
        for (LogStep step; (step = read_step(store, rows)).id;)
            g_array_append_val(store->withdrawals, step);
    }
    return store->withdrawals;
}

Store store_begin(Database *database, const char *screener)
{
    return (Store){.database = database, .screener = screener, .scratch = g_string_new(nullptr)};
}

void store_end(Store *store)
{
    g_clear_pointer(&store->withdrawals, g_array_unref);
    g_string_free(store->scratch, TRUE);
}

static void read_details(sqlite3_stmt *row, Change *change)
{
    const ItemTraits *traits = item_traits(change->kind);
    if (traits->is_prose)
        change->replaces = column_text(row, COLUMN_REPLACES);
    if (traits->is_answer) {
        change->about =
            (CommentWords){column_text(row, COLUMN_REVIEWER), column_text(row, COLUMN_LABEL),
                           column_text(row, COLUMN_COMMENT)};
    } else if (change->kind == CHANGE_MARK) {
        change->decided = sqlite3_column_int64(row, COLUMN_DECIDED);
        change->judged = (JudgedReview){.id = column_text(row, COLUMN_REVIEW),
                                        .verdict = column_text(row, COLUMN_VERDICT),
                                        .confidence = column_text(row, COLUMN_CONFIDENCE),
                                        .created = sqlite3_column_int64(row, COLUMN_CREATED),
                                        .majors = sqlite3_column_int(row, COLUMN_MAJORS),
                                        .minors = sqlite3_column_int(row, COLUMN_MINORS)};
    }
}

/* False for a damaged row. */
static bool read_change(Store *store, sqlite3_stmt *row, const char *key, PaperLog *log)
{
    ChangeKind kind = CHANGE_MARK;
    if (!change_kind_find(column_text(row, COLUMN_KIND), &kind))
        return false;
    Change change = change_blank(column_text(row, COLUMN_SCREENER), key, kind,
                                 item_traits(kind)->is_named ? column_text(row, COLUMN_NAME) : "");
    change.value = column_text(row, COLUMN_VALUE);
    change.changed = sqlite3_column_int64(row, COLUMN_CHANGED);
    change.step = sqlite3_column_int64(row, COLUMN_STEP);
    read_details(row, &change);
    if (database_format(store->database) < FORMAT_LATEST
            ? !change_check(&change, nullptr)
            : (int64_t)change_checksum(&change, store->scratch) !=
                  sqlite3_column_int64(row, COLUMN_CHECKSUM))
        return false;
    const GArray *steps = withdrawals(store);
    for (guint i = 0; i < steps->len; i++)
        change.withdrawn |= step_withdraws(&g_array_index(steps, LogStep, i), &change);
    change = change_keep(log->strings, &change);
    log_append(log, &change);
    return true;
}

static void report_damage_in(Store *store, const char *key)
{
    g_autofree char *clean = text_line(key, -1);
    g_autofree char *where =
        g_strdup_printf("in the marks of %s", *clean ? clean : "the saved queries");
    database_report_damage(store->database, where);
}

static sqlite3_stmt *select_changes(Store *store, const char *const *by_format, int format)
{
    sqlite3_stmt *rows = format ? database_statement(store->database, by_format[format]) : nullptr;
    if (format == 1)
        bind_text(rows, 2, store->screener);
    return rows;
}

void store_read_paper(Store *store, const char *key, PaperLog *log)
{
    sqlite3_stmt *rows = select_changes(store, changes_of_paper, database_format(store->database));
    bind_text(rows, 1, key);
    while (rows && database_step(store->database, rows)) {
        if (!read_change(store, rows, key, log))
            report_damage_in(store, key);
    }
    log_sort(log);
}

static int64_t count_changes_of_steps(Store *store)
{
    sqlite3_stmt *row = database_statement(store->database, "SELECT sum(changes) FROM step");
    return database_step(store->database, row) ? sqlite3_column_int64(row, 0) : 0;
}

void store_read_all(Store *store, void (*visit)(PaperLog *log, void *data), void *data)
{
    const int format = database_format(store->database);
    sqlite3_stmt *rows = select_changes(store, all_changes, format);
    g_auto(PaperLog) log = log_new();
    g_autofree char *damaged = nullptr;
    int64_t count = 0;
    for (bool more = rows != nullptr; more; count += more) {
        more = database_step(store->database, rows);
        const char *key = more ? column_text(rows, COLUMN_PAPER) : "";
        if (!more || !g_str_equal(key, log.paper)) {
            log_sort(&log);
            if (log.changes->len)
                visit(&log, data);
            log_restart(&log, key);
        }
        if (more && !read_change(store, rows, log.paper, &log) && !damaged)
            damaged = g_strdup(log.paper);
    }
    if (damaged)
        report_damage_in(store, damaged);
    if (format == FORMAT_LATEST && count != count_changes_of_steps(store))
        database_report_damage(store->database, "and has lost some changes");
}

#define INSERT_CHANGE(columns, values)                                                             \
    "INSERT INTO change (paper, step, number, checksum, screener, kind, name, value, changed,"     \
    " replaces" columns ") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?" values ")"

static sqlite3_stmt *bind_details(Store *store, const Change *change)
{
    constexpr int first = COLUMN_REPLACES + 2;
    if (item_traits(change->kind)->is_answer) {
        sqlite3_stmt *row = database_statement(
            store->database, INSERT_CHANGE(", reviewer, label, comment", ", ?, ?, ?"));
        bind_text(row, first, change->about.reviewer);
        bind_text(row, first + 1, change->about.label);
        bind_text(row, first + 2, change->about.text);
        return row;
    }
    if (change->kind != CHANGE_MARK)
        return database_statement(store->database, INSERT_CHANGE("", ""));
    sqlite3_stmt *row = database_statement(
        store->database,
        INSERT_CHANGE(", decided, review, verdict, confidence, created, majors, minors",
                      ", ?, ?, ?, ?, ?, ?, ?"));
    sqlite3_bind_int64(row, first, change->decided);
    bind_text(row, first + 1, change->judged.id);
    bind_text(row, first + 2, change->judged.verdict);
    bind_text(row, first + 3, change->judged.confidence);
    sqlite3_bind_int64(row, first + 4, change->judged.created);
    sqlite3_bind_int(row, first + 5, change->judged.majors);
    sqlite3_bind_int(row, first + 6, change->judged.minors);
    return row;
}

void store_add_change(Store *store, const Change *change)
{
    sqlite3_stmt *row = bind_details(store, change);
    bind_text(row, COLUMN_PAPER + 1, change->paper);
    sqlite3_bind_int64(row, COLUMN_STEP + 1, change->step);
    sqlite3_bind_int64(row, COLUMN_NUMBER + 1, store->rows_written++);
    sqlite3_bind_int64(row, COLUMN_CHECKSUM + 1, (int64_t)change_checksum(change, store->scratch));
    bind_text(row, COLUMN_SCREENER + 1, change->screener);
    bind_text(row, COLUMN_KIND + 1, item_traits(change->kind)->name);
    bind_text(row, COLUMN_NAME + 1, change->name);
    bind_text(row, COLUMN_VALUE + 1, change->value);
    sqlite3_bind_int64(row, COLUMN_CHANGED + 1, change->changed);
    bind_text(row, COLUMN_REPLACES + 1, change->replaces);
    database_step(store->database, row);
}

typedef struct {
    GArray *changes;
    GStringChunk *strings;
    GString *papers;
} WholeLog;

static void gather(PaperLog *log, void *data)
{
    WholeLog *whole = data;
    const char *key = keep_text(whole->strings, log->paper);
    g_string_append_len(whole->papers, key, (gssize)strlen(key) + 1);
    for (guint i = 0; i < log->changes->len; i++) {
        Change change = change_keep(whole->strings, &g_array_index(log->changes, Change, i));
        change.paper = key;
        g_array_append_val(whole->changes, change);
    }
}

LogStep store_new_step(Store *store, StepKind kind)
{
    g_auto(LogStep) last = store_last_step(store);
    return (LogStep){.id = last.id + 1,
                     .time = g_get_real_time(),
                     .screener = g_strdup(store->screener),
                     .kind = kind,
                     .papers = g_string_new(nullptr)};
}

void store_upgrade(Store *store)
{
    Database *database = store->database;
    if (database_format(database) == FORMAT_LATEST)
        return;
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(Change));
    g_autoptr(GStringChunk) strings = g_string_chunk_new(65536);
    g_auto(LogStep) step = store_new_step(store, STEP_OTHER);
    store_read_all(store, gather, &(WholeLog){changes, strings, step.papers});
    database_raise_format(database);
    database_execute(database, "DROP TABLE IF EXISTS item");
    database_execute(database, tables);
    for (; step.changes < changes->len; step.changes++)
        store_add_change(store, &g_array_index(changes, Change, step.changes));
    if (step.changes)
        store_put_step(store, &step);
}

size_t store_rename(Store *store, const char *name)
{
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(Change));
    g_autoptr(GStringChunk) strings = g_string_chunk_new(65536);
    g_auto(LogStep) step = store_new_step(store, STEP_OTHER);
    store_read_all(store, gather, &(WholeLog){changes, strings, step.papers});
    database_execute(store->database, "DELETE FROM change");
    size_t renamed = 0;
    for (guint i = 0; i < changes->len; i++) {
        Change *change = &g_array_index(changes, Change, i);
        if (screener_is(change->screener, store->screener)) {
            change->screener = name;
            renamed++;
        }
        store_add_change(store, change);
    }
    store_put_step(store, &step);
    for (int64_t id = 0; id < step.id; id++) {
        g_auto(LogStep) earlier = store_step_after(store, id);
        if (earlier.id && screener_is(earlier.screener, store->screener)) {
            g_free(earlier.screener);
            earlier.screener = g_strdup(name);
            store_put_step(store, &earlier);
        }
    }
    return renamed;
}
