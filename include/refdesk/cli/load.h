/* The steps that commands share: read the input completely, select from it, find a review. */
#pragma once

#include "refdesk/cli/command.h"
#include "refdesk/desk/selection.h"

typedef struct {
    Desk *desk;
    Query *query;         /* from -q; empty where it was not given */
    Selection *selection; /* complete, in the order of -s */
    Status status;        /* what the command should exit with, so far */
} Load;

/* Reads the paths from operand `first` on, with progress on a terminal, and prints each problem.
 * False, with the cause printed and `status` set, where the command cannot go on. An input that
 * could be read only in part sets `status` too, but gives true. Clear the load either way. */
bool load_open(Load *load, const Invocation *invocation, size_t first);
typedef enum {
    LOAD_AS_NEEDED,
    LOAD_PAPERS,     /* the same, but a row is a paper unless --by says otherwise */
    LOAD_NAMED,      /* no fields are asked for but those of -q, -s and --fields */
    LOAD_WORDS,      /* the word index too, whatever the query */
    LOAD_THOROUGHLY, /* parse all in full, and print the problems to standard output */
} LoadDepth;

bool load_open_as(Load *load, const Invocation *invocation, size_t first, LoadDepth depth);

/* The status to exit with. Marks that were needed and could not be read are a failure. */
Status load_finish(Load *load);
void load_clear(Load *load);

/* The review that an ID operand names. Else ROW_NONE, with that printed and `status` set. */
Row load_find(Load *load, const char *id);

/* The row's review, which the caller frees. Else nullptr, with the cause printed and `status` set.
 */
Review *load_review(Load *load, Row row);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Load, load_clear)
