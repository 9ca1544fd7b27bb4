#pragma once

#include "refdesk/cli/command.h"

typedef struct {
    const char *name;
    char letter;       /* or 0 */
    const char *value; /* "QUERY"; nullptr for a flag */
    const char *help;
} OptionInfo;

const OptionInfo *option_info(Option option);
bool command_takes(const Command *command, Option option);

/* Fills in the options' values and the operands, which stay borrowed from `argv`.
 * The invocation must be cleared either way. */
[[nodiscard]] bool options_parse(int argc, char **argv, Invocation *invocation, GError **error);
void invocation_clear(Invocation *invocation);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Invocation, invocation_clear)
