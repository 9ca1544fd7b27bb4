#pragma once

#include "refdesk/cli/command.h"

/* For command_browse this is the program's help, with the list of commands. */
void help_print(const Command *command);

/* "refdesk show [OPTIONS] ID PATH...". The caller frees it. */
char *help_usage(const Command *command);
