/* One step of undo: some edits, and what each of them replaced. */
#pragma once

#include "view.h"

typedef struct Step Step;
typedef enum { STEP_APPLY, STEP_UNDO, STEP_REDO } StepMove;

/* Copies the edits. nullptr where one of them is not valid. */
Step *step_new(const MarkEdit *edits, size_t count, GError **error);
void step_free(Step *step);
const GArray *step_edits(const Step *step);

/* Commits the move, and only then shows it in the view. Undo and redo pass over an item that
 * has since been given another value; `written` counts the rest. */
bool step_run(Step *step, StepMove move, Store *store, View *view, size_t *written, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Step, step_free)
