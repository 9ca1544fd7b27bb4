#include "anchor_row.h"

#include "refdesk/cli/commands.h"
#include "refdesk/cli/output.h"
#include "refdesk/desk/papers.h"

static Status run_outline(const Invocation *invocation)
{
    if (invocation->operand_count > 1) {
        output_message("outline reads one paper at a time");
        return STATUS_USAGE;
    }
    g_autoptr(GError) error = nullptr;
    g_autoptr(Paper) paper = desk_read_paper(invocation->operands[0], &error);
    if (!paper)
        return output_error(error);
    for (guint i = 0; i < paper->anchors->len; i++) {
        const PaperAnchor *anchor = &g_array_index(paper->anchors, PaperAnchor, i);
        g_autofree char *words = anchor_words(anchor);
        anchor_row_print(&anchor->place, anchor->page, words);
    }
    return STATUS_DONE;
}

const Command command_outline = {
    .name = "outline",
    .operands = "PAPER",
    .summary = "List the places found in a paper file",
    .examples = "refdesk outline papers/0000.00001v1.pdf\n",
    .least_operands = 1,
    .run = run_outline,
};
