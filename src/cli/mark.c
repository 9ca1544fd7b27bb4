#include "refdesk/base/arxiv_id.h"
#include "refdesk/base/text.h"
#include "refdesk/cli/commands.h"
#include "refdesk/cli/load.h"
#include "refdesk/cli/output.h"

#include <string.h>

enum { WAIT_MILLISECONDS = 1000 };

static const char *const decisions[] = {"keep", "maybe", "drop", "none", nullptr};

static void add_texts(GArray *edits, const Invocation *invocation, Option option, EditKind kind)
{
    const GPtrArray *texts = invocation->values[option];
    for (guint i = 0; i < texts->len; i++) {
        const MarkEdit edit = {.kind = kind, .text = texts->pdata[i]};
        g_array_append_val(edits, edit);
    }
}

/* Gathers the edits and finds the first PATH operand. False, with the cause printed, for a slip. */
static bool read_edits(const Invocation *invocation, GArray *edits, size_t *first_path)
{
    const char *word = invocation->operands[1];
    g_autofree char *lower = g_ascii_strdown(word ? word : "", -1);
    Decision decision = DECISION_NONE;
    *first_path = 1;
    if (decision_find(lower, &decision)) {
        const MarkEdit edit = {.kind = EDIT_DECISION, .value = (int)decision};
        g_array_append_val(edits, edit);
        *first_path = 2;
    } else if (word && !strpbrk(word, "./") && !g_str_equal(word, "-") &&
               !g_file_test(word, G_FILE_TEST_EXISTS)) {
        g_autofree char *complaint = text_unknown("mark", word, decisions);
        output_message("%s", complaint);
        return false;
    }
    add_texts(edits, invocation, OPTION_NOTE, EDIT_NOTE);
    add_texts(edits, invocation, OPTION_UNTAG, EDIT_UNTAG);
    add_texts(edits, invocation, OPTION_TAG, EDIT_TAG);
    if (edits->len == 0)
        output_message("nothing to change: give keep, maybe, drop, none, --note, --tag or --untag");
    return edits->len > 0;
}

/* `review` may be nullptr. */
static Status apply(const Invocation *invocation, GArray *edits, const char *key,
                    const Review *review)
{
    for (guint i = 0; i < edits->len; i++) {
        MarkEdit *edit = &g_array_index(edits, MarkEdit, i);
        edit->key = key;
        if (review)
            edit->judged = judged_review(&review->facts);
    }
    g_autoptr(Marks) marks = marks_open(invocation_value(invocation, OPTION_MARKS));
    g_autoptr(GError) error = nullptr;
    if (marks_apply(marks, &g_array_index(edits, MarkEdit, 0), edits->len, &error))
        return STATUS_DONE;
    g_prefix_error(&error, "not saved: ");
    return output_error(error);
}

static Status mark_in_paths(const Invocation *invocation, GArray *edits, size_t first_path)
{
    g_auto(Load) load = {0};
    if (!load_open(&load, invocation, first_path))
        return load.status;
    const Row row = load_find(&load, invocation->operands[0]);
    g_autoptr(Review) review = row == ROW_NONE ? nullptr : load_review(&load, row);
    if (!review)
        return load.status;
    const Status status = apply(invocation, edits, facts_paper_key(&review->facts), review);
    return MAX(status, load.status);
}

/* The library only adds to what is recorded, so nothing wrong with it stops a mark. */
static Review *find_in_library(const Invocation *invocation)
{
    const char *paths[] = {invocation->settings->values[SETTING_LIBRARY], nullptr};
    if (!*paths[0])
        return nullptr;
    const DeskOptions options = {.paths = paths,
                                 .marks_path = invocation_value(invocation, OPTION_MARKS)};
    g_autoptr(Desk) desk = desk_open(&options);
    while (!desk_wait(desk, false, WAIT_MILLISECONDS))
        output_progress("Reading the library");
    const Row row = desk_find(desk, invocation->operands[0]);
    return row == ROW_NONE ? nullptr : desk_review(desk, row, nullptr);
}

/* A mistyped arXiv id must not be saved as a record id that no review will ever claim. */
static bool could_be_record_id(const char *id)
{
    return g_regex_match_simple("^(?!arxiv|[0-9]+\\.)[a-z0-9][a-z0-9_.:-]*$", id, G_REGEX_CASELESS,
                                0);
}

static Status mark_by_id(const Invocation *invocation, GArray *edits)
{
    g_autoptr(Review) review = find_in_library(invocation);
    if (review)
        return apply(invocation, edits, facts_paper_key(&review->facts), review);
    g_autofree char *id = text_line(invocation->operands[0], -1);
    ArxivId arxiv;
    if (arxiv_id_parse(id, &arxiv))
        return apply(invocation, edits, arxiv.text, nullptr);
    if (could_be_record_id(id))
        return apply(invocation, edits, id, nullptr);
    output_message("\"%s\" is not an arXiv id; if it is a record's id, name its PATH too", id);
    return STATUS_USAGE;
}

static Status run(const Invocation *invocation)
{
    g_autoptr(GArray) edits = g_array_new(FALSE, FALSE, sizeof(MarkEdit));
    size_t first_path = 0;
    if (!read_edits(invocation, edits, &first_path))
        return STATUS_USAGE;
    if (first_path < invocation->operand_count || invocation_value(invocation, OPTION_DEMO))
        return mark_in_paths(invocation, edits, first_path);
    return mark_by_id(invocation, edits);
}

const Command command_mark = {
    .name = "mark",
    .operands = "ID [keep|maybe|drop|none] [PATH...]",
    .summary = "Change a paper's mark, note or tags, and only what is named",
    .examples = "refdesk mark 0000.00001 keep --tag reading-group\n"
                "refdesk mark https://arxiv.org/abs/0000.00001v1 --note 'ask about Table I'\n",
    .choices = decisions,
    .options = TAKES(OPTION_NOTE) | TAKES(OPTION_TAG) | TAKES(OPTION_UNTAG),
    .least_operands = 1,
    .run = run,
};
