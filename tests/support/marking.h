/* Edits for the tests of the marks store. Those that return nothing must succeed. */
#pragma once

#include "refdesk/marks/marks.h"
#include "support/support.h"

#define PAPER "2412.05710"

void decide(Marks *marks, const char *key, Decision decision);
void write_text(Marks *marks, EditKind kind, const char *key, const char *text);

/* Gives PAPER one item of each kind, and saves a query. */
void make_every_edit(Marks *marks);
void assert_every_edit(Marks *marks);

char *numbered_key(int number);
/* Keeps the numbered papers below `count`, as one step. */
bool keep_many(Marks *marks, int count, GError **error);
