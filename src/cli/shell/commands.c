#include "refdesk/cli/commands.h"

#include "refdesk/base/error.h"
#include "refdesk/base/text.h"
#include "refdesk/cli/help.h"
#include "refdesk/cli/options.h"
#include "refdesk/cli/output.h"

#include <stdio.h>
#include <string.h>

static const Command *const table[] = {
    &command_list,       &command_show,  &command_cites,   &command_stats,  &command_export,
    &command_mark,       &command_marks, &command_outline, &command_locate, &command_crop,
    &command_verify,     &command_fetch, &command_check,   &command_index,  &command_config,
    &command_completion, nullptr,
};

const Command *const *commands_all(void)
{
    return table;
}

/* Takes the command's name off the operands. nullptr where the name is a slip. */
static const Command *choose_command(Invocation *invocation, GError **error)
{
    const char *word = invocation->operands[0];
    const char *names[G_N_ELEMENTS(table)] = {0};
    for (size_t i = 0; word && commands_all()[i]; i++) {
        names[i] = commands_all()[i]->name;
        if (strcmp(word, names[i]) == 0) {
            invocation->operands++;
            invocation->operand_count--;
            return commands_all()[i];
        }
    }
    if (word && !strpbrk(word, "./") && text_suggest(word, names) &&
        !g_file_test(word, G_FILE_TEST_EXISTS)) {
        g_autofree char *complaint = text_unknown("command", word, names);
        fail(error, ERROR_USAGE, "%s", complaint);
        return nullptr;
    }
    const bool asks_about_program =
        invocation_value(invocation, OPTION_HELP) || invocation_value(invocation, OPTION_VERSION);
    return output_is_terminal() || asks_about_program ? &command_browse : &command_list;
}

static bool check_usage(const Command *command, const Invocation *invocation, GError **error)
{
    for (Option option = 0; option < OPTION_TOTAL; option++) {
        if (invocation_value(invocation, option) && !command_takes(command, option))
            return fail(error, ERROR_USAGE, "--%s does not go with %s; see --help",
                        option_info(option)->name, *command->name ? command->name : "the browser");
    }
    g_autofree char *usage = help_usage(command);
    return invocation->operand_count >= command->least_operands ||
           fail(error, ERROR_USAGE, "usage: %s", usage);
}

static Status run(int argc, char **argv)
{
    g_autoptr(GError) error = nullptr;
    g_auto(Invocation) invocation = {0};
    if (!options_parse(argc, argv, &invocation, &error))
        return output_error(error);
    const bool says_help = g_strcmp0(invocation.operands[0], "help") == 0;
    if (says_help) {
        invocation.operands++;
        invocation.operand_count--;
        g_ptr_array_add(invocation.values[OPTION_HELP], g_strdup(""));
    }
    const Command *command = choose_command(&invocation, &error);
    if (!command)
        return output_error(error);
    if (invocation_value(&invocation, OPTION_VERSION)) {
        puts(PACKAGE_STRING);
        return STATUS_DONE;
    }
    if (invocation_value(&invocation, OPTION_HELP)) {
        help_print(command);
        return STATUS_DONE;
    }
    if (!check_usage(command, &invocation, &error))
        return output_error(error);

    g_autoptr(Settings) settings = settings_load();
    invocation.settings = settings;
    /* These two check the keys and colours as well, and report it all themselves. */
    const bool reports_settings = command == &command_browse || command == &command_config;
    for (guint i = 0; i < settings->problems->len && !reports_settings; i++)
        output_message("%s", (const char *)settings->problems->pdata[i]);
    return command->run(&invocation);
}

int commands_main(int argc, char **argv)
{
    return (int)output_finish(run(argc, argv));
}
