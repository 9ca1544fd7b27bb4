#include "refdesk/cli/commands.h"
#include "refdesk/cli/load.h"
#include "refdesk/cli/output.h"
#include "refdesk/cli/pager.h"
#include "refdesk/desk/dossiers.h"
#include "refdesk/export/plain.h"
#include "refdesk/page/tabs.h"

#include <string.h>

static int colours_available(void)
{
    return strstr(g_getenv("TERM"), "256") || g_getenv("COLORTERM") ? 256 : 8;
}

static Status run(const Invocation *invocation)
{
    g_auto(Load) load = {0};
    const Row row =
        load_open(&load, invocation, 1) ? load_find(&load, invocation->operands[0]) : ROW_NONE;
    Review *review = row == ROW_NONE ? nullptr : load_review(&load, row);
    if (!review)
        return load.status;
    /* A review's own id asks for that review, and anything else for its paper's. */
    desk_set_by_paper(load.desk, strcmp(review->facts.id, invocation->operands[0]) != 0);
    const Settings *settings = invocation->settings;
    g_autoptr(Dossier) dossier = desk_dossier_of(load.desk, row, review);
    dossier->confidential = invocation_value(invocation, OPTION_CONFIDENTIAL) != nullptr;
    dossier->maths = settings_flag(settings, SETTING_MATHS);
    g_autoptr(Page) page = tabs_whole_review(dossier, false);

    Theme theme;
    if (output_has_colour())
        theme_init(&theme, settings, colours_available(), nullptr);
    /* In a pipe a paragraph is one line, so that grep finds any phrase in it. */
    const int width = output_is_terminal()
                          ? MIN(output_columns(), settings_number(settings, SETTING_TEXT_WIDTH))
                          : G_MAXINT / 2;
    g_autoptr(GString) text = g_string_new(nullptr);
    plain_append_page(text, page, width, output_has_colour() ? &theme : nullptr);
    pager_show(text);
    return load_finish(&load);
}

const Command command_show = {
    .name = "show",
    .operands = "ID PATH...",
    .summary = "print the reviews of one paper",
    .examples = "refdesk show 0000.00001 --demo\n"
                "refdesk show https://arxiv.org/abs/0000.00002v1 --confidential --demo\n",
    .options = TAKES(OPTION_CONFIDENTIAL),
    .least_operands = 1,
    .run = run,
};
