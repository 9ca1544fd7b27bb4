#pragma once

#include "refdesk/cli/command.h"

extern const Command command_browse; /* what runs when no command is named */
extern const Command command_list;
extern const Command command_show;
extern const Command command_cites;
extern const Command command_stats;
extern const Command command_export;
extern const Command command_mark;
extern const Command command_marks;
extern const Command command_outline;
extern const Command command_locate;
extern const Command command_crop;
extern const Command command_verify;
extern const Command command_fetch;
extern const Command command_check;
extern const Command command_index;
extern const Command command_config;
extern const Command command_completion;

/* In the order that help lists them, ending with nullptr. */
const Command *const *commands_all(void);

/* Runs the command line and returns the exit status. */
int commands_main(int argc, char **argv);
