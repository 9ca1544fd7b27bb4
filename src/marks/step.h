/* The ways in which the log grows. Each writes one step, inside a transaction. */
#pragma once

#include "store.h"

typedef struct {
    const char *key;
    JudgedReview judged;
} EditedPaper;

/* Makes each MarkEdit to each EditedPaper, which it sorts. */
void step_edit(Store *store, StepKind kind, const GArray *edits, GArray *papers, Receipt *receipt);

/* Undoes my last edit or restore, or redoes the one undone last. An item that has been given
 * another value since is left as it is. */
void step_travel(Store *store, bool is_undo, Receipt *receipt);

/* Adds those of the changes (Change) that the log lacks. */
void step_merge(Store *store, StepKind kind, const GArray *changes, Receipt *receipt);
