#include "refdesk/base/error.h"
#include "refdesk/cli/commands.h"
#include "refdesk/cli/output.h"
#include "refdesk/term/loop.h"

#include <string.h>
#include <unistd.h>

/* A mistyped path is better told at the prompt than on an empty screen. */
static bool any_exists(char **paths, GError **error)
{
    for (char **path = paths; *path; path++) {
        const bool is_stdin = strcmp(*path, "-") == 0;
        if (is_stdin ? !isatty(STDIN_FILENO) : access(*path, R_OK) == 0)
            return true;
        if (!path[1])
            return is_stdin ? fail(error, ERROR_USAGE, "nothing is piped in")
                            : fail_errno(error, *path);
    }
    return true;
}

static Status run(const Invocation *invocation)
{
    g_auto(GStrv) paths = invocation_paths(invocation, 0);
    if (!paths)
        return STATUS_USAGE;
    const AppOptions options = {
        .settings = invocation->settings,
        .paths = (const char *const *)paths,
        .query = invocation_value(invocation, OPTION_QUERY),
        .sort = invocation_value(invocation, OPTION_SORT),
        .marks_path = invocation_value(invocation, OPTION_MARKS),
        .screener = invocation_screener(invocation),
        .papers_folder = invocation_papers_folder(invocation),
        .paper_file = invocation_value(invocation, OPTION_PAPER),
        .confidential = invocation_value(invocation, OPTION_CONFIDENTIAL) != nullptr,
    };
    g_autoptr(GError) error = nullptr;
    if (options.paper_file && access(options.paper_file, R_OK) != 0) {
        fail_errno(&error, options.paper_file);
        return output_error(error);
    }
    return any_exists(paths, &error) && loop_run(options, &error) ? STATUS_DONE
                                                                  : output_error(error);
}

const Command command_browse = {
    .name = "",
    .operands = "PATH...",
    .summary = "browse peer reviews beside their papers",
    .examples = "refdesk --demo\n"
                "refdesk -q 'verdict:reject confidence:high' -s -novelty reviews.jsonl\n",
    .options = TAKES(OPTION_QUERY) | TAKES(OPTION_SORT) | TAKES(OPTION_CONFIDENTIAL) |
               TAKES(OPTION_VERSION),
    .run = run,
};
