/* What `list` and `export` share. */
#pragma once

#include "refdesk/cli/command.h"
#include "refdesk/desk/export.h"

/* Selects reviews and writes them, as the options say, to `path` or, for nullptr, standard output.
 */
Status exporting_run(const Invocation *invocation, ExportFormat format, const char *path);
