#include "marked_paper.h"

#include "refdesk/base/text.h"
#include "refdesk/cli/output.h"
#include "refdesk/desk/marking.h"

constexpr int WAIT_MILLISECONDS = 1000;

Desk *marks_desk_open(const Invocation *invocation, const char *path)
{
    Desk *desk =
        desk_open(&(DeskOptions){.paths = (const char *[]){*path ? path : nullptr, nullptr},
                                 .marks_path = invocation_value(invocation, OPTION_MARKS),
                                 .screener = invocation_screener(invocation)});
    while (!desk_wait(desk, false, WAIT_MILLISECONDS))
        output_progress("Reading the library");
    output_progress(nullptr);
    return desk;
}

/* A mistyped arXiv id must not be saved as a record id that no review will ever claim. */
static bool could_be_record_id(const char *id)
{
    return g_regex_match_simple("^(?!arxiv|[0-9]+\\.)[a-z0-9_-][a-z0-9_.:-]*$", id,
                                G_REGEX_CASELESS, 0);
}

static char *key_as_typed(const char *typed)
{
    g_autofree char *id = text_line(typed, -1);
    int version = 0;
    char *pasted = query_pasted_key(id, &version);
    if (pasted)
        return pasted;
    if (could_be_record_id(id))
        return g_steal_pointer(&id);
    output_message("\"%s\" is not an arXiv id; if it is another key, name its PATH too", id);
    return nullptr;
}

bool marked_paper_find(MarkedPaper *paper, const Invocation *invocation, const char *id,
                       size_t first_path)
{
    *paper = (MarkedPaper){.row = ROW_NONE};
    Load *load = &paper->load;
    if (first_path < invocation->operand_count || invocation_value(invocation, OPTION_DEMO)) {
        if (!load_open(load, invocation, first_path))
            return false;
        paper->row = load_find(load, id);
        if (paper->row == ROW_NONE)
            return false;
    } else {
        /* The library only adds to what is known, so nothing wrong with it stops the command. */
        load->desk = marks_desk_open(invocation, invocation->settings->values[SETTING_LIBRARY]);
        paper->row = desk_find(load->desk, id);
    }
    paper->key = paper->row == ROW_NONE ? key_as_typed(id)
                                        : g_strdup(desk_marks_key(load->desk, paper->row));
    if (!paper->key)
        load->status = STATUS_USAGE;
    return paper->key != nullptr;
}

void marked_paper_clear(MarkedPaper *paper)
{
    load_clear(&paper->load);
    g_free(paper->key);
}
