#include "exporting.h"
#include "refdesk/cli/commands.h"
#include "refdesk/cli/output.h"

static Status run(const Invocation *invocation)
{
    const char *name = invocation_value(invocation, OPTION_FORMAT);
    ExportFormat format = output_is_terminal() ? LISTING_TABLE : LISTING_TSV;
    g_autoptr(GError) error = nullptr;
    if (name && !export_find(name, true, &format, &error))
        return output_error(error);
    return exporting_run(invocation, format, nullptr);
}

static const char *const formats[] = {"table", "tsv", "csv", "json", "jsonl", nullptr};

const Command command_list = {
    .name = "list",
    .operands = "[PATH...]",
    .summary = "Print a row for each review: table, tsv, csv, json or jsonl",
    .examples = "refdesk list -q 'verdict:reject confidence:high' -s -novelty reviews/\n"
                "refdesk list --fields arxiv_id,mark,desk_editor.headline --format csv reviews/\n",
    .choices = formats,
    .options = TAKES(OPTION_QUERY) | TAKES(OPTION_SORT) | TAKES(OPTION_FIELDS) |
               TAKES(OPTION_FORMAT) | TAKES(OPTION_COUNT) | TAKES(OPTION_LIMIT) | TAKES(OPTION_BY) |
               TAKES(OPTION_CONFIDENTIAL),
    .run = run,
};
