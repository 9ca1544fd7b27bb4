#include "marked_paper.h"
#include "refdesk/base/text.h"
#include "refdesk/cli/commands.h"
#include "refdesk/cli/output.h"
#include "refdesk/desk/marking.h"

#include <string.h>

static const char *const decisions[] = {"keep", "maybe", "drop", "none", nullptr};

static void add_texts(MarksRequest *request, const Invocation *invocation, Option option,
                      EditKind kind)
{
    const GPtrArray *texts = invocation->values[option];
    for (guint i = 0; i < texts->len; i++)
        request_add_edit(request, &(MarkEdit){.kind = kind, .text = texts->pdata[i]});
}

/* Gathers the edits and finds the first PATH operand. False, with the cause printed, for a slip. */
static bool read_edits(const Invocation *invocation, MarksRequest *request, size_t *first_path)
{
    const char *word = invocation->operands[1];
    g_autofree char *lower = g_ascii_strdown(word ? word : "", -1);
    const bool is_final = invocation_value(invocation, OPTION_FINAL);
    Decision decision = DECISION_NONE;
    *first_path = 1;
    if (decision_find(lower, &decision)) {
        request_add_edit(
            request, &(MarkEdit){.kind = is_final ? EDIT_FINAL : EDIT_DECISION, .value = decision});
        *first_path = 2;
    } else if (word && !strpbrk(word, "./") && !g_str_equal(word, "-") &&
               !g_file_test(word, G_FILE_TEST_EXISTS)) {
        g_autofree char *complaint = text_unknown("mark", word, decisions);
        output_message("%s", complaint);
        return false;
    } else if (is_final) {
        output_message("--final needs a decision: keep, maybe, drop or none");
        return false;
    }
    add_texts(request, invocation, OPTION_NOTE, EDIT_NOTE);
    add_texts(request, invocation, OPTION_UNTAG, EDIT_UNTAG);
    add_texts(request, invocation, OPTION_TAG, EDIT_TAG);
    if (!request_first_edit(request))
        output_message("nothing to change: give keep, maybe, drop, none, --note, --tag or --untag");
    return request_first_edit(request) != nullptr;
}

static Status run(const Invocation *invocation)
{
    g_autoptr(MarksRequest) request = request_new(REQUEST_EDIT, nullptr);
    size_t first_path = 0;
    if (!read_edits(invocation, request, &first_path))
        return STATUS_USAGE;
    g_auto(MarkedPaper) paper = {};
    if (!marked_paper_find(&paper, invocation, invocation->operands[0], first_path))
        return paper.load.status;
    Desk *desk = paper.load.desk;
    g_autoptr(GError) error = nullptr;
    if (paper.row == ROW_NONE)
        request_add_paper(request, paper.key, nullptr);
    if ((paper.row == ROW_NONE || desk_add_papers(desk, request, &paper.row, 1, &error)) &&
        desk_run_request(desk, request, &error))
        return paper.load.status;
    g_prefix_error(&error, "not saved: ");
    return output_error(error);
}

const Command command_mark = {
    .name = "mark",
    .operands = "ID [keep|maybe|drop|none] [PATH...]",
    .summary = "Change a paper's mark, note or tags, and only what is named",
    .examples = "refdesk mark 0000.00001 keep --tag reading-group\n"
                "refdesk mark https://arxiv.org/abs/0000.00001v1 --note 'ask about Table I'\n",
    .choices = decisions,
    .options = TAKES(OPTION_NOTE) | TAKES(OPTION_TAG) | TAKES(OPTION_UNTAG) | TAKES(OPTION_FINAL),
    .least_operands = 1,
    .run = run,
};
