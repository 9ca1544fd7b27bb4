/* Builds records from a short description, so that no test spells out escaped JSON:
 *
 *     "id=r1 | novelty_score:=7.5 | referee_report.major_comments.0.comment=See Table 2."
 *
 * " | " parts the members. After a dotted path, in which a number is a position in an array,
 * "=" gives text and ":=" any JSON value. A later member replaces an earlier one. */
#pragma once

#include <glib.h>

/* One line of JSON, without a newline. The caller frees it. */
char *record_of(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Writes a file with a line for each description. */
#define write_records(path, ...) write_record_list(path, (const char *[]){__VA_ARGS__, nullptr})
void write_record_list(const char *path, const char *const *descriptions);
