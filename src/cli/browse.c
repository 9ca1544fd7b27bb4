#include "refdesk/cli/commands.h"

static Status run(const Invocation *invocation)
{
    return commands_all()[0]->run(invocation);
}

const Command command_browse = {
    .name = "",
    .operands = "PATH...",
    .summary = "browse machine-written peer reviews of arXiv papers",
    .examples = "refdesk --demo\n"
                "refdesk -q 'verdict:reject confidence:high' -s -novelty reviews.jsonl\n",
    .options = TAKES(OPTION_QUERY) | TAKES(OPTION_SORT) | TAKES(OPTION_VERSION),
    .run = run,
};
