#include "refdesk/cli/commands.h"
#include "refdesk/cli/load.h"
#include "refdesk/cli/output.h"

static Status run(const Invocation *invocation)
{
    g_auto(Load) load = {0};
    if (!load_open_as(&load, invocation, 0, LOAD_WORDS))
        return load.status;
    g_autoptr(GError) error = nullptr;
    if (!desk_sweep_cache(load.desk, &error))
        return output_error(error);
    const size_t reviews = desk_progress(load.desk).reviews;
    if (output_is_terminal())
        printf("%zu review%s indexed\n", reviews, text_plural(reviews));
    return load.status;
}

const Command command_index = {
    .name = "index",
    .operands = "[PATH...]",
    .summary = "Build the whole cache now, rather than when it is first needed",
    .examples = "refdesk index reviews/\n",
    .run = run,
};
