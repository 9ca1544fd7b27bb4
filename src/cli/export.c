#include "exporting.h"
#include "refdesk/base/text.h"
#include "refdesk/cli/commands.h"
#include "refdesk/cli/output.h"

static const char *const formats[] = {"markdown",       "html",   "csv",  "tsv",
                                      "jsonl",          "bibtex", "ris",  "response",
                                      "response-latex", "digest", nullptr};

static Status run(const Invocation *invocation)
{
    const char *name = invocation_value(invocation, OPTION_FORMAT);
    const char *path = invocation_value(invocation, OPTION_OUTPUT);
    ExportFormat format = EXPORT_MARKDOWN;
    g_autoptr(GError) error = nullptr;
    if (name && !export_find(name, false, &format, &error))
        return output_error(error);
    if (!name && !(path && export_for_path(path, &format))) {
        g_autofree char *choices = text_join(formats, ", ");
        output_message("give --format: one of %s", choices);
        return STATUS_USAGE;
    }
    return exporting_run(invocation, format, g_strcmp0(path, "-") == 0 ? nullptr : path);
}

const Command command_export = {
    .name = "export",
    .operands = "[PATH...]",
    .summary =
        "Write reviews with your marks as a document, spreadsheet, bibliography, letter or digest",
    .examples = "refdesk export -q mark:keep -o shortlist.html reviews/\n"
                "refdesk export -q arxiv_id:0000.00001 --format response reviews/\n"
                "refdesk export -q 'decided:>-7d mark:keep' --format digest reviews/\n",
    .choices = formats,
    .options = TAKES(OPTION_QUERY) | TAKES(OPTION_SORT) | TAKES(OPTION_FORMAT) |
               TAKES(OPTION_OUTPUT) | TAKES(OPTION_FIELDS) | TAKES(OPTION_LIMIT) |
               TAKES(OPTION_BY) | TAKES(OPTION_CROPS) | TAKES(OPTION_CONFIDENTIAL),
    .run = run,
};
