/* Requests for the tests of the marks. Those without an `error` must succeed. */
#pragma once

#include "refdesk/base/hash.h"
#include "refdesk/marks/request.h"
#include "support/support.h"

#define PAPER "2412.05710"

/* Either may be nullptr, as in MarksOptions. */
Marks *open_as(const char *path, const char *screener);

bool try_edit(Marks *marks, const char *key, MarkEdit edit, GError **error);
void make_edit(Marks *marks, const char *key, MarkEdit edit);
void decide(Marks *marks, const char *key, Decision decision);
void write_text(Marks *marks, EditKind kind, const char *key, const char *text);

/* For a request of which only success matters. */
bool try_request(Marks *marks, RequestKind kind, const char *argument, GError **error);
void run_request(Marks *marks, RequestKind kind, const char *argument);

char *dump_of(Marks *marks);
MergeCounts restore_text(Marks *marks, const char *dump, GError **error);
MergeCounts restore_from(Marks *marks, Marks *source);
/* A line for each change: "ana note: text". */
char *history_text(Marks *marks, const char *key);

/* Gives PAPER one item of each kind, and saves a query. */
void make_every_edit(Marks *marks);
void assert_every_edit(Marks *marks);

char *numbered_key(int number);
/* Keeps the numbered papers below `count`, as one step. */
MarksRequest *request_many_keeps(int count);
bool keep_many(Marks *marks, int count, GError **error);

static inline const PaperMarks *marks_paper(Marks *marks, const char *key)
{
    return marks_at(marks, hash_text(key));
}
