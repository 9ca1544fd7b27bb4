#include "refdesk/arxiv/fetch.h"

#include "refdesk/base/error.h"
#include "refdesk/base/text.h"
#include "refdesk/cli/commands.h"
#include "refdesk/cli/load.h"
#include "refdesk/cli/output.h"

#include <stdio.h>
#include <stdlib.h>

static void show_progress(const char *message, void *data)
{
    (void)data;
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

static char *field_text(Desk *desk, Row row, Field field)
{
    GString *text = g_string_new(nullptr);
    desk_append_field(desk, row, field, text);
    return g_string_free(text, FALSE);
}

static bool read_id(Load *load, Row row, ArxivId *id)
{
    g_autofree char *arxiv_id = field_text(load->desk, row, FIELD_ARXIV_ID);
    if (arxiv_id_parse(arxiv_id, id)) {
        g_autofree char *version = field_text(load->desk, row, FIELD_VERSION);
        id->version = (int)strtol(version, nullptr, 10);
        return true;
    }
    g_autofree char *record_id = field_text(load->desk, row, FIELD_ID);
    output_message("review \"%.80s\" has no valid arXiv id (\"%.80s\")", record_id, arxiv_id);
    load->status = STATUS_FAILED;
    return false;
}

/* Each reviewed version, and each folder that may hold one, once. */
static void gather(Load *load, GArray *ids, GStrvBuilder *shelves)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    for (size_t i = 0; i < selection_count(load->selection); i++) {
        const Row row = selection_rows(load->selection)[i];
        ArxivId id;
        if (read_id(load, row, &id) && g_hash_table_add(names, fetch_name(&id)))
            g_array_append_val(ids, id);
        g_auto(GStrv) folders = desk_paper_folders(load->desk, row);
        for (char **folder = folders; *folder; folder++) {
            if (g_hash_table_add(seen, g_strdup(*folder)))
                g_strv_builder_add(shelves, *folder);
        }
    }
}

static Status run(const Invocation *invocation)
{
    g_auto(Load) load = {0};
    if (!load_open(&load, invocation, 0))
        return load.status;
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(ArxivId));
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    gather(&load, ids, builder);
    g_auto(GStrv) shelves = g_strv_builder_end(builder);
    g_autofree char *folder = desk_download_folder(load.desk);
    size_t untried = 0;
    const FetchRequest request = {.folder = folder,
                                  .shelves = (const char *const *)shelves,
                                  .progress = show_progress,
                                  .outcome = show_outcome,
                                  .data = &untried};
    const bool has_all = fetch_papers(&request, (const ArxivId *)(void *)ids->data, ids->len);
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
    .options = TAKES(OPTION_QUERY) | TAKES(OPTION_SORT),
    .run = run,
};
