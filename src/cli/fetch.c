#include "refdesk/base/error.h"
#include "refdesk/base/text.h"
#include "refdesk/cli/commands.h"
#include "refdesk/cli/load.h"
#include "refdesk/cli/output.h"
#include "refdesk/desk/download.h"

#include <stdio.h>

static void show_progress(const char *message, void *)
{
    output_progress(message);
}

static void show_outcome(const ArxivId *id, const char *path, const GError *failure, void *untried)
{
    g_autofree char *name = id ? fetch_name(id) : nullptr;
    if (!failure) {
        g_autoptr(GString) line = g_string_new(name);
        text_append_line(g_string_append_c(line, '\t'), path, -1);
        g_string_append_c(line, '\n');
        output_progress(nullptr);
        output_text(line->str, line->len);
        fflush(stdout);
    } else if (!name) {
        output_message("%s", failure->message);
    } else if (failure->code == ERROR_CANCELLED) {
        ++*(size_t *)untried;
    } else {
        output_message("%s: %s", name, failure->message);
    }
}

static void tell_of_missing_ids(Load *load)
{
    for (size_t i = 0; i < selection_count(load->selection); i++) {
        const Row row = selection_rows(load->selection)[i];
        if (desk_arxiv_id(load->desk, row, &(ArxivId){}))
            continue;
        g_autoptr(GString) id = g_string_new(nullptr);
        g_autoptr(GString) arxiv_id = g_string_new(nullptr);
        g_autoptr(GString) key = g_string_new(nullptr);
        desk_append_field(load->desk, row, FIELD_PAPER, key);
        desk_append_field(load->desk, row, FIELD_ID, id);
        desk_append_field(load->desk, row, FIELD_ARXIV_ID, arxiv_id);
        /* A paper that has a key of its own is simply not arXiv's. */
        if (!arxiv_id->len && key->len && !g_string_equal(key, id))
            continue;
        output_message("review \"%.80s\" has no valid arXiv id", id->str);
        load->status = STATUS_FAILED;
    }
}

static Status run(const Invocation *invocation)
{
    g_auto(Load) load = {};
    if (!load_open(&load, invocation, 0))
        return load.status;
    tell_of_missing_ids(&load);
    size_t untried = 0;
    const FetchRequest request = {.wants_html = invocation_value(invocation, OPTION_HTML),
                                  .progress = show_progress,
                                  .outcome = show_outcome,
                                  .data = &untried};
    const bool has_all = desk_fetch(load.desk, selection_rows(load.selection),
                                    selection_count(load.selection), request);
    if (untried)
        output_message("stopped with %zu paper%s not tried", untried, text_plural(untried));
    return has_all ? load_finish(&load) : STATUS_FAILED;
}

const Command command_fetch = {
    .name = "fetch",
    .operands = "[PATH...]",
    .summary = "Download the reviewed version of each paper, with its title and authors",
    .examples = "refdesk fetch -q mark:keep reviews/\n"
                "refdesk fetch --papers reviews/papers reviews/\n",
    .options = TAKES(OPTION_QUERY) | TAKES(OPTION_SORT) | TAKES(OPTION_HTML),
    .run = run,
};
