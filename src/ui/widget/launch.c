#include "launch.h"

#include "refdesk/base/error.h"
#include "refdesk/base/file.h"
#include "refdesk/base/process.h"

#include <string.h>
#include <unistd.h>

#define OPENER "xdg-open"

static const char *setting_from(const char *variable, const char *usual)
{
    const char *value = g_getenv(variable);
    return value && *value ? value : usual;
}

/* Splits the user's command into words, then puts in the target for %f or %s, the page for %p and
 * a percent sign for %%. The target goes last where the command has no place for it. */
static char **command_words(const char *command, const char *target, int page, GError **error)
{
    g_auto(GStrv) words = nullptr;
    if (!g_shell_parse_argv(command, nullptr, &words, error))
        return nullptr;
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    bool has_target = false;
    for (char **word = words; *word; word++) {
        g_autoptr(GString) filled = g_string_new(nullptr);
        for (const char *at = *word; *at; at++) {
            const bool is_field = at[0] == '%' && at[1] && strchr("fsp%", at[1]);
            at += is_field;
            if (!is_field || *at == '%') {
                g_string_append_c(filled, *at);
            } else if (*at == 'p') {
                g_string_append_printf(filled, "%d", MAX(page, 1));
            } else {
                g_string_append(filled, target);
                has_target = true;
            }
        }
        g_strv_builder_add(argv, filled->str);
    }
    if (!has_target)
        g_strv_builder_add(argv, target);
    return g_strv_builder_end(argv);
}

static bool run_in_terminal(const Host *host, const char *command, const char *target, int page,
                            GError **error)
{
    g_auto(GStrv) argv = command_words(command, target, page, error);
    return argv && host->run(host->data, (const char *const *)argv, error);
}

char *launch_editor(const Host *host, const char *text, GError **error)
{
    g_autofree char *path = nullptr;
    char *edited = nullptr;
    const int fd = g_file_open_tmp("refdesk-note-XXXXXX.md", &path, error);
    if (fd >= 0) {
        const bool written = file_write_all(fd, text, strlen(text)) || fail_errno(error, path);
        close(fd);
        if (written && run_in_terminal(host, setting_from("VISUAL", setting_from("EDITOR", "vi")),
                                       path, 0, error))
            g_file_get_contents(path, &edited, nullptr, error);
        unlink(path);
    }
    return edited;
}

/* The desktop's opener cannot pass a page on, so viewers that take one are started directly. */
static const char *desktop_viewer(void)
{
    static const char *const viewers[][2] = {
        {"evince", "evince --page-index=%p %f"},
        {"atril", "atril --page-index=%p %f"},
        {"okular", "okular --page %p %f"},
        {"zathura", "zathura --page=%p %f"},
        {"mupdf", "mupdf %f %p"},
        {"xpdf", "xpdf %f %p"},
    };
    const char *argv[] = {"xdg-mime", "query", "default", "application/pdf", nullptr};
    g_auto(ProcessResult) result = {0};
    if (!process_run(&(ProcessRequest){.argv = argv, .seconds = 2, .output_limit = 4096}, &result,
                     nullptr))
        return nullptr;
    g_string_ascii_down(result.output);
    for (size_t i = 0; i < G_N_ELEMENTS(viewers); i++) {
        g_autofree char *program = strstr(result.output->str, viewers[i][0])
                                       ? g_find_program_in_path(viewers[i][0])
                                       : nullptr;
        if (program)
            return viewers[i][1];
    }
    return nullptr;
}

/* A window opens beside the browser. A command after "!", or any without a desktop, gets the
 * terminal. */
static bool launch(const Host *host, const char *command, const char *target, int page,
                   GError **error)
{
    if (*command == '!' || !setting_from("DISPLAY", setting_from("WAYLAND_DISPLAY", nullptr)))
        return run_in_terminal(host, command + (*command == '!'), target, page, error);
    g_auto(GStrv) argv = command_words(command, target, page, error);
    return argv && g_spawn_async(nullptr, argv, nullptr,
                                 G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL |
                                     G_SPAWN_STDERR_TO_DEV_NULL,
                                 nullptr, nullptr, nullptr, error);
}

bool launch_viewer(const Host *host, const char *viewer, const char *path, int page, GError **error)
{
    const char *command = *viewer ? viewer : desktop_viewer();
    g_autofree char *uri = g_filename_to_uri(path, nullptr, nullptr);
    g_autofree char *address = g_strdup_printf("%s#page=%d", uri, page);
    return launch(host, command ? command : OPENER, command ? path : address, page, error);
}

/* $BROWSER is a list of commands between colons, which are tried in turn. */
bool launch_browser(const Host *host, const char *address, GError **error)
{
    g_auto(GStrv) commands = g_strsplit(setting_from("BROWSER", OPENER), ":", -1);
    g_autoptr(GError) failure = nullptr;
    for (char **command = commands; *command; command++) {
        if (!*g_strstrip(*command))
            continue;
        g_clear_error(&failure);
        if (launch(host, *command, address, 0, &failure))
            return true;
    }
    return fail(error, ERROR_FAILED, "%s",
                failure ? failure->message : "$BROWSER names no program");
}
