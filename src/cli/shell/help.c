#include "refdesk/cli/help.h"

#include "refdesk/base/text.h"
#include "refdesk/cli/commands.h"
#include "refdesk/cli/options.h"

#include <stdio.h>
#include <string.h>

char *help_usage(const Command *command)
{
    return g_strchomp(g_strdup_printf("refdesk %s%s[OPTIONS] %s", command->name,
                                      *command->name ? " " : "", command->operands));
}

static void print_options(const Command *command)
{
    puts("\nOptions:");
    for (Option option = 0; option < OPTION_TOTAL; option++) {
        const OptionInfo *info = option_info(option);
        if (!command_takes(command, option))
            continue;
        const char letter[] = {'-', info->letter, ',', '\0'};
        g_autofree char *spelling = g_strconcat(info->name, " ", info->value, nullptr);
        printf("  %-3s --%-15s %s\n", info->letter ? letter : "", spelling, info->help);
        if (option == OPTION_FORMAT && command->choices) {
            g_autofree char *formats = text_join(command->choices, ", ");
            printf("%24s%s\n", "", formats);
        }
    }
}

void help_print(const Command *command)
{
    g_autofree char *usage = help_usage(command);
    const bool is_top = command == &command_browse;
    printf("Usage: %s\n%s\n%c%s.\n", usage, is_top ? "       refdesk COMMAND [OPTIONS] ...\n" : "",
           g_ascii_toupper(command->summary[0]), command->summary + 1);
    if (is_top) {
        puts("\nCommands:");
        for (const Command *const *each = commands_all(); *each; each++)
            printf("  %-11s %c%s\n", (*each)->name, g_ascii_tolower((*each)->summary[0]),
                   (*each)->summary + 1);
    }
    print_options(command);
    puts("\nExamples:");
    for (const char *line = command->examples; *line; line = strchr(line, '\n') + 1)
        printf("  %.*s\n", (int)strcspn(line, "\n"), line);
    if (is_top)
        puts("\nSee also: refdesk COMMAND --help, man refdesk, and ? in the browser.");
}
