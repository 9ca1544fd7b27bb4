/* One paper's changes, and the values that follow from them. A value depends only on which changes
 * there are, never on the order of their arrival, and so all who have synced agree. */
#pragma once

#include "change.h"

typedef struct {
    const char *paper;
    GArray *changes; /* Change, in the order of change_compare */
    GStringChunk *strings;
} PaperLog;

/* The changes of one item, oldest first. Borrowed until the log is added to. */
typedef struct {
    Change *changes;
    size_t count;
} ItemLog;

constexpr int64_t EVERY_STEP = INT64_MAX;

PaperLog log_new(void);
void log_clear(PaperLog *log);
/* Empties it for another paper. */
void log_restart(PaperLog *log, const char *paper);

/* Borrows the change's texts. Sort before reading the log again. */
void log_append(PaperLog *log, const Change *change);
void log_sort(PaperLog *log);

/* The item whose first change is at `position`; its count is 0 at the log's end. */
ItemLog log_item_at(const PaperLog *log, size_t position);
ItemLog log_item_of(const PaperLog *log, const Change *like);

/* The item's newest change up to a step, or a blank one. The value of prose is every version that
 * nothing has replaced, oldest first. An answer has the last comment's words that any change has.
 * The item must have a change. */
Change item_present(PaperLog *log, ItemLog item, int64_t last_step);

/* Sets the time and ancestry of a change that comes after all the item's others, even where the
 * clock has gone back. `seen` is as in MarkEdit. */
void item_follow(PaperLog *log, ItemLog item, int64_t now, const char *seen, Change *change);

/* Whether a value of prose holds this text as one or more whole versions. */
bool prose_has_version(const char *value, const char *text);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PaperLog, log_clear)
