#include "refdesk/base/text.h"
#include "refdesk/cli/commands.h"
#include "refdesk/cli/output.h"
#include "refdesk/marks/dump.h"

static const char *const actions[] = {"dump", "restore", nullptr};

static Status dump(const char *store)
{
    g_autoptr(GError) error = nullptr;
    g_autoptr(GString) lines = g_string_new(nullptr);
    const bool is_whole = marks_dump(store, lines, &error);
    output_text(lines->str, lines->len);
    return is_whole ? STATUS_DONE : output_error(error);
}

static Status restore(const char *store, const char *file)
{
    const bool is_piped = g_str_equal(file, "-");
    g_autoptr(GError) error = nullptr;
    g_autofree char *lines = nullptr;
    size_t length = 0;
    if (!g_file_get_contents(is_piped ? "/dev/stdin" : file, &lines, &length, &error))
        return output_error(error);
    RestoreCounts counts;
    const bool is_whole =
        marks_restore(store, is_piped ? "standard input" : file, lines, length, &counts, &error);
    if (is_whole || counts.restored)
        output_message("restored %zu item%s", counts.restored, text_plural(counts.restored));
    if (counts.outdated)
        output_message("kept %zu newer item%s", counts.outdated, text_plural(counts.outdated));
    return is_whole ? STATUS_DONE : output_error(error);
}

static Status run(const Invocation *invocation)
{
    const char *action = invocation->operands[0];
    const char *store = invocation_value(invocation, OPTION_MARKS);
    if (g_str_equal(action, "dump") && invocation->operand_count == 1)
        return dump(store);
    if (g_str_equal(action, "restore") && invocation->operand_count == 2)
        return restore(store, invocation->operands[1]);
    output_message("usage: refdesk marks %s", command_marks.operands);
    return STATUS_USAGE;
}

const Command command_marks = {
    .name = "marks",
    .operands = "dump | restore FILE",
    .summary = "Write your marks as JSON Lines, or merge such a file back in",
    .examples = "refdesk marks dump > marks.jsonl\n"
                "refdesk marks restore marks.jsonl\n",
    .choices = actions,
    .least_operands = 1,
    .run = run,
};
