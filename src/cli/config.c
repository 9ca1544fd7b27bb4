#include "refdesk/cli/commands.h"
#include "refdesk/cli/output.h"
#include "refdesk/ui/app.h"

static Status run(const Invocation *invocation)
{
    g_autoptr(GString) text =
        g_string_new("# refdesk's default settings. Keep only the lines that you change.\n\n");
    settings_append_defaults(text);
    theme_append_defaults(text);
    app_append_default_keys(text);
    output_text(text->str, text->len);

    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    app_check_settings(invocation->settings, problems);
    for (guint i = 0; i < problems->len; i++)
        output_message("%s", (const char *)problems->pdata[i]);
    return STATUS_DONE;
}

const Command command_config = {
    .name = "config",
    .operands = "",
    .summary = "print the default settings, and any mistakes in yours",
    .examples = "mkdir -p ~/.config/refdesk && refdesk config >~/.config/refdesk/config\n",
    .run = run,
};
