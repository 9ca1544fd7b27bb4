#include "refdesk/cli/options.h"

#include "refdesk/base/error.h"
#include "refdesk/base/text.h"
#include "refdesk/cli/output.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONG_OPTION_BASE = 256 };

static const OptionInfo table[OPTION_TOTAL] = {
    [OPTION_QUERY] = {"query", 'q', "QUERY", "only the reviews that match"},
    [OPTION_SORT] = {"sort", 's', "FIELDS", "order by these fields; -field for descending"},
    [OPTION_FIELDS] = {"fields", 0, "FIELDS", "the fields or dotted JSON paths to print"},
    [OPTION_FORMAT] = {"format", 0, "FORMAT", "the output format"},
    [OPTION_COUNT] = {"count", 0, nullptr, "print only the number of matches"},
    [OPTION_LIMIT] = {"limit", 0, "N", "stop after N reviews"},
    [OPTION_OUTPUT] = {"output", 'o', "FILE", "write to this file, whole or not at all"},
    [OPTION_AT] = {"at", 0, "LOCATOR", "only the mentions of these places"},
    [OPTION_PARSE] = {"parse", 0, nullptr, "print the places named by each line of standard input"},
    [OPTION_NOTE] = {"note", 0, "TEXT", "replace the note"},
    [OPTION_TAG] = {"tag", 0, "TAG", "add a tag"},
    [OPTION_UNTAG] = {"untag", 0, "TAG", "remove a tag"},
    [OPTION_FINAL] = {"final", 0, nullptr, "set the group's final decision instead of your own"},
    [OPTION_BY] = {"by", 0, "UNIT", "a row for each paper, or for each review"},
    [OPTION_COMMENTS] = {"comments", 0, nullptr, "find what each line of standard input points to"},
    [OPTION_HTML] = {"html", 0, nullptr, "fetch arXiv's HTML instead of the PDF"},
    [OPTION_CROPS] = {"crops", 0, nullptr, "in HTML, show what each comment cites beside it"},
    [OPTION_CONFIDENTIAL] = {"confidential", 0, nullptr,
                             "include the referee's confidential remarks"},
    [OPTION_PAPER] = {"paper", 0, "FILE", "the paper of the one submission that is read"},
    [OPTION_PAPERS] = {"papers", 0, "DIR", "a folder of papers"},
    [OPTION_MARKS] = {"marks", 0, "FILE", "the marks store to use"},
    [OPTION_AS] = {"as", 0, "NAME", "the screener that you are"},
    [OPTION_DEMO] = {"demo", 0, nullptr, "read the invented sample reviews"},
    [OPTION_HELP] = {"help", 'h', nullptr, "show this help"},
    [OPTION_VERSION] = {"version", 'V', nullptr, "show the version"},
};

const OptionInfo *option_info(Option option)
{
    return &table[option];
}

bool command_takes(const Command *command, Option option)
{
    unsigned taken = command->options | TAKES(OPTION_HELP) | TAKES(OPTION_MARKS) |
                     TAKES(OPTION_AS) | TAKES(OPTION_PAPERS);
    if (strstr(command->operands, "PATH"))
        taken |= TAKES(OPTION_DEMO) | TAKES(OPTION_PAPER);
    return taken & TAKES(option);
}

static bool refuse(int code, char **argv, GError **error)
{
    const bool is_letter = optopt > 0 && optopt < LONG_OPTION_BASE;
    g_autofree char *typed = is_letter
                                 ? g_strdup_printf("-%c", optopt)
                                 : g_strndup(argv[optind - 1], strcspn(argv[optind - 1], "="));
    if (code == ':')
        return fail(error, ERROR_USAGE, "%s needs a value", typed);
    if (optopt >= LONG_OPTION_BASE)
        return fail(error, ERROR_USAGE, "%s takes no value", typed);
    g_auto(GStrv) names = g_new0(char *, OPTION_TOTAL + 1);
    for (Option option = 0; option < OPTION_TOTAL && !is_letter; option++)
        names[option] = g_strconcat("--", table[option].name, nullptr);
    g_autofree char *complaint = text_unknown("option", typed, (const char *const *)names);
    return fail(error, ERROR_USAGE, "%s", complaint);
}

bool options_parse(int argc, char **argv, Invocation *invocation, GError **error)
{
    struct option longs[OPTION_TOTAL + 1] = {{0}};
    g_autoptr(GString) letters = g_string_new(":");
    for (Option option = 0; option < OPTION_TOTAL; option++) {
        const OptionInfo *info = &table[option];
        invocation->values[option] = g_ptr_array_new_with_free_func(g_free);
        longs[option] = (struct option){info->name, info->value ? required_argument : no_argument,
                                        nullptr, LONG_OPTION_BASE + (int)option};
        if (info->letter)
            g_string_append_printf(letters, "%c%s", info->letter, info->value ? ":" : "");
    }
    for (int code; (code = getopt_long(argc, argv, letters->str, longs, nullptr)) != -1;) {
        Option option = 0;
        while (option < OPTION_TOTAL && code != longs[option].val && code != table[option].letter)
            option++;
        if (option == OPTION_TOTAL)
            return refuse(code, argv, error);
        g_ptr_array_add(invocation->values[option], g_strdup(table[option].value ? optarg : ""));
    }
    invocation->operands = (const char *const *)argv + optind;
    invocation->operand_count = (size_t)(argc - optind);
    return true;
}

void invocation_clear(Invocation *invocation)
{
    for (Option option = 0; option < OPTION_TOTAL; option++)
        g_clear_pointer(&invocation->values[option], g_ptr_array_unref);
}

const char *invocation_value(const Invocation *invocation, Option option)
{
    const GPtrArray *values = invocation->values[option];
    return values->len ? values->pdata[values->len - 1] : nullptr;
}

/* A terminal or /dev/null on standard input is not piped input. */
static bool input_is_piped(void)
{
    struct stat status;
    return fstat(STDIN_FILENO, &status) == 0 && !S_ISCHR(status.st_mode);
}

char **invocation_paths(const Invocation *invocation, size_t first)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    const char *library = invocation->settings->values[SETTING_LIBRARY];
    for (size_t i = first; i < invocation->operand_count; i++)
        g_strv_builder_add(paths, invocation->operands[i]);
    if (invocation_value(invocation, OPTION_DEMO)) {
        /* Before it is installed, the program runs from the top of its source tree. */
        const bool installed = g_file_test(SAMPLE_DIR, G_FILE_TEST_IS_DIR);
        g_strv_builder_add(paths, installed ? SAMPLE_DIR : "sample-data");
    } else if (first >= invocation->operand_count) {
        if (!input_is_piped() && !*library) {
            fputs("refdesk: no reviews to read. To start:\n\n"
                  "  refdesk --demo         browse the sample reviews\n"
                  "  refdesk PATH...        browse a file or folder of reviews\n"
                  "  refdesk --help         list the commands\n\n",
                  stderr);
            output_message("to open one collection by default, put \"library = PATH\" in %s",
                           invocation->settings->path);
            return nullptr;
        }
        g_strv_builder_add(paths, input_is_piped() ? "-" : library);
    }
    return g_strv_builder_end(paths);
}

static const char *given_or_set(const Invocation *invocation, Option option, Setting setting)
{
    const char *given = invocation_value(invocation, option);
    const char *configured = invocation->settings->values[setting];
    return given ? given : *configured ? configured : nullptr;
}

const char *invocation_papers_folder(const Invocation *invocation)
{
    return given_or_set(invocation, OPTION_PAPERS, SETTING_PAPERS);
}

const char *invocation_screener(const Invocation *invocation)
{
    return given_or_set(invocation, OPTION_AS, SETTING_AS);
}
