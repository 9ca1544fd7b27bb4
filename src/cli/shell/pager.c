#include "refdesk/cli/pager.h"

#include "refdesk/cli/output.h"

#include <signal.h>
#include <stdio.h>

void pager_show(const GString *text)
{
    const char *chosen = g_getenv("PAGER");
    g_autofree char *less =
        chosen || !output_is_terminal() ? nullptr : g_find_program_in_path("less");
    const char *command = less ? "less" : chosen;
    /* As git does: keep colours, and leave short text on the screen. */
    g_setenv("LESS", "FRX", FALSE);
    /* The command is the user's own shell text. The review only ever goes to its input. */
    // NOLINTNEXTLINE(bugprone-command-processor)
    FILE *pager = output_is_terminal() && command && *command ? popen(command, "w") : nullptr;
    if (!pager) {
        output_text(text->str, text->len);
        return;
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGINT, SIG_IGN);
    output_glyphs(pager, text->str, text->len);
    pclose(pager);
}
