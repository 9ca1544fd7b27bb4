/* Dataframes, and models' raw answers, write a nested block as a string: perhaps more than once,
 * or in a Markdown fence. */
#pragma once

#include "refdesk/record/dialect.h"

/* The record's text with one layer of such blocks put back; nullptr where it has none. */
GString *packed_restore(const Dialect *dialect, const TapeNode *top);
