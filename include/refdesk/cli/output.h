/* What commands print. A failed write to standard output is reported once, as the program ends. */
#pragma once

#include "refdesk/cli/command.h"

#include <stdio.h>

/* Prints "refdesk: ..." to standard error, cleaned. */
void output_message(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Prints the error and returns the status that it calls for. */
Status output_error(const GError *error);

/* Shows one line of progress where standard error is a terminal; nullptr removes it. */
void output_progress(const char *text);

bool output_is_terminal(void);
/* True on a terminal that takes colour, unless NO_COLOR is set. */
bool output_has_colour(void);
/* The terminal's width, or 0 where standard output is not one. */
int output_columns(void);

/* Writes clean text to standard output; on a terminal, as glyphs that it can show. */
void output_text(const char *text, size_t length);
/* The same to a stream that ends at a terminal. */
void output_glyphs(FILE *stream, const char *text, size_t length);

/* Flushes standard output, and gives `status` unless a write failed. */
Status output_finish(Status status);
