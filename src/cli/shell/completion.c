/* Shell completions, made from the tables of commands, options and fields. */
#include "refdesk/base/text.h"
#include "refdesk/cli/commands.h"
#include "refdesk/cli/options.h"
#include "refdesk/cli/output.h"
#include "refdesk/table/field.h"

#include <stdio.h>
#include <string.h>

static char *command_names(void)
{
    GString *names = g_string_new(nullptr);
    for (const Command *const *each = commands_all(); *each; each++)
        g_string_append_printf(names, "%s%s", names->len ? " " : "", (*each)->name);
    return g_string_free(names, FALSE);
}

static bool takes_path(Option option)
{
    const char *value = option_info(option)->value;
    return value && (strcmp(value, "FILE") == 0 || strcmp(value, "DIR") == 0);
}

/* The words that an option's value may be, between spaces. */
static char *value_words(const Command *command, Option option)
{
    if (option == OPTION_FORMAT && command->choices)
        return text_join(command->choices, " ");
    GString *words = g_string_new(nullptr);
    const bool takes_fields =
        option == OPTION_QUERY || option == OPTION_SORT || option == OPTION_FIELDS;
    for (Field field = 0; takes_fields && field < FIELD_COUNT; field++)
        g_string_append_printf(words, "%s%s%s", field ? " " : "", field_info(field)->name,
                               option == OPTION_QUERY ? ":" : "");
    return g_string_free(words, FALSE);
}

static char *operand_words(const Command *command)
{
    if (command == &command_browse)
        return command_names();
    return command->choices && !command_takes(command, OPTION_FORMAT)
               ? text_join(command->choices, " ")
               : g_strdup("");
}

/* The browser comes last, as the case that matches when no command is named. */
static void each_command(void (*print)(const Command *command))
{
    for (const Command *const *each = commands_all(); *each; each++)
        print(*each);
    print(&command_browse);
}

static void print_bash_case(const Command *command)
{
    g_autoptr(GString) options = g_string_new(nullptr);
    printf("    %s)\n        case $3 in\n", *command->name ? command->name : "*");
    for (Option option = 0; option < OPTION_TOTAL; option++) {
        const OptionInfo *info = option_info(option);
        if (!command_takes(command, option))
            continue;
        g_string_append_printf(options, " --%s", info->name);
        g_autofree char *words = value_words(command, option);
        const char letter[] = {'|', '-', info->letter, '\0'};
        if (info->value)
            printf("        --%s%s) words='%s' ;;\n", info->name, info->letter ? letter : "",
                   words);
    }
    g_autofree char *operands = operand_words(command);
    printf("        *) [[ $2 == -* ]] && words='%s' || words='%s' ;;\n        esac ;;\n",
           options->str + 1, operands);
}

static void print_bash(void)
{
    puts("_refdesk() {\n    local words\n    case ${COMP_WORDS[1]} in");
    each_command(print_bash_case);
    puts("    esac\n"
         "    COMPREPLY=($(compgen -W \"$words\" -- \"$2\"))\n"
         "    [[ -z $2 && $COMP_CWORD -gt 1 && $3 != -* ]] && COMPREPLY=()\n"
         "    return 0\n"
         "}\ncomplete -o default -F _refdesk refdesk");
}

static void print_zsh_case(const Command *command)
{
    if (*command->name)
        printf("%s)\n    shift words; (( CURRENT-- ))\n    _arguments -s", command->name);
    else
        printf("*)\n    _arguments -s");
    for (Option option = 0; option < OPTION_TOTAL; option++) {
        const OptionInfo *info = option_info(option);
        if (!command_takes(command, option))
            continue;
        g_autofree char *words = value_words(command, option);
        g_autofree char *value = !info->value ? g_strdup("")
                                 : takes_path(option)
                                     ? g_strdup_printf(":%s:_files", info->value)
                                     : g_strdup_printf(":%s:(%s)", info->value, words);
        printf(" \\\n        \"*--%s[%s]%s\"", info->name, info->help, value);
        if (info->letter)
            printf(" \\\n        \"*-%c[%s]%s\"", info->letter, info->help, value);
    }
    g_autofree char *operands = operand_words(command);
    printf(" \\\n        \"*:argument:{compadd %s; _files}\" ;;\n", operands);
}

static void print_zsh(void)
{
    puts("#compdef refdesk\ncase ${${CURRENT:#2}:+$words[2]} in");
    each_command(print_zsh_case);
    puts("esac");
}

static void print_fish_lines(const Command *command)
{
    g_autofree char *names = command_names();
    g_autofree char *start =
        g_strdup_printf("complete -c refdesk -n '%s__fish_seen_subcommand_from %s'",
                        *command->name ? "" : "not ", *command->name ? command->name : names);
    g_autofree char *operands = operand_words(command);
    if (*operands)
        printf("%s -a '%s'\n", start, operands);
    for (Option option = 0; option < OPTION_TOTAL; option++) {
        const OptionInfo *info = option_info(option);
        if (!command_takes(command, option))
            continue;
        g_autofree char *words = value_words(command, option);
        printf("%s -l %s -d \"%s\"", start, info->name, info->help);
        if (info->letter)
            printf(" -s %c", info->letter);
        if (info->value)
            printf(" %s -a '%s'", takes_path(option) ? "-r" : "-x", words);
        putchar('\n');
    }
}

static const char *const shells[] = {"bash", "zsh", "fish", nullptr};

static Status run(const Invocation *invocation)
{
    const char *shell = invocation->operands[0];
    if (strcmp(shell, "bash") == 0) {
        print_bash();
    } else if (strcmp(shell, "zsh") == 0) {
        print_zsh();
    } else if (strcmp(shell, "fish") == 0) {
        each_command(print_fish_lines);
    } else {
        g_autofree char *complaint = text_unknown("shell", shell, shells);
        output_message("%s", complaint);
        return STATUS_USAGE;
    }
    return STATUS_DONE;
}

const Command command_completion = {
    .name = "completion",
    .operands = "bash|zsh|fish",
    .summary = "print a shell's completion script",
    .examples = "refdesk completion bash >refdesk.bash\n",
    .choices = shells,
    .least_operands = 1,
    .run = run,
};
