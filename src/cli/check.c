#include "refdesk/cli/commands.h"
#include "refdesk/cli/load.h"
#include "refdesk/cli/output.h"

static Status run(const Invocation *invocation)
{
    g_auto(Load) load = {0};
    if (!load_open_as(&load, invocation, 0, LOAD_THOROUGHLY))
        return load.status;
    const size_t reviews = desk_progress(load.desk).reviews;
    const size_t problems = desk_problems(load.desk)->len;
    if (output_is_terminal())
        printf("%zu review%s, %zu problem%s\n", reviews, text_plural(reviews), problems,
               text_plural(problems));
    return load.status;
}

const Command command_check = {
    .name = "check",
    .operands = "[PATH...]",
    .summary = "Read every record in full, and report each problem as file:line:column: cause",
    .examples = "refdesk check reviews.jsonl\n",
    .run = run,
};
