#include "exporting.h"

#include "refdesk/base/error.h"
#include "refdesk/cli/load.h"
#include "refdesk/cli/output.h"

#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>

static volatile sig_atomic_t caught_signal;

typedef struct {
    Status status;
    bool shows_progress;
} ExportWatcher;

static void note_signal(int number)
{
    caught_signal = number;
}

/* Stopping must wait until the unfinished file is removed. A second signal ends it at once. */
static void defer_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction action = {.sa_handler = note_signal, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        struct sigaction before;
        if (sigaction(numbers[i], nullptr, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(numbers[i], &action, nullptr);
    }
}

static bool output_is_file(void)
{
    struct stat status;
    return fstat(fileno(stdout), &status) == 0 && S_ISREG(status.st_mode);
}

static bool show_progress(size_t done, size_t total, void *data)
{
    const ExportWatcher *watch = data;
    if (done > 0 && watch->shows_progress) {
        g_autofree char *text = g_strdup_printf("Writing %zu of %zu reviews", done, total);
        output_progress(text);
    }
    return !caught_signal;
}

static void show_skipped(const GError *cause, void *data)
{
    ExportWatcher *watch = data;
    watch->status = output_error(cause);
}

static void show_notice(const char *message, void *)
{
    output_message("%s", message);
}

static bool read_limit(const Invocation *invocation, guint64 *limit)
{
    const char *text = invocation_value(invocation, OPTION_LIMIT);
    if (!text || g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT64, limit, nullptr))
        return true;
    output_message("--limit takes a whole number, not \"%s\"", text);
    return false;
}

/* Each --fields adds to the list. nullptr where there is none. */
static char *read_fields(const Invocation *invocation)
{
    const GPtrArray *values = invocation->values[OPTION_FIELDS];
    GString *fields = g_string_new(nullptr);
    for (guint i = 0; i < values->len; i++)
        g_string_append(g_string_append(fields, i ? "," : ""), values->pdata[i]);
    return g_string_free(fields, values->len == 0);
}

Status exporting_run(const Invocation *invocation, ExportFormat format, const char *path)
{
    guint64 limit = G_MAXUINT64;
    if (!read_limit(invocation, &limit))
        return STATUS_USAGE;
    g_auto(Load) load = {0};
    const bool names_all =
        invocation_value(invocation, OPTION_COUNT) ||
        (export_info(format)->is_listing && invocation_value(invocation, OPTION_FIELDS));
    if (!load_open_as(&load, invocation, 0, names_all ? LOAD_NAMED : LOAD_AS_NEEDED))
        return load.status;
    const size_t count = (size_t)MIN(limit, selection_count(load.selection));
    if (invocation_value(invocation, OPTION_COUNT)) {
        printf("%zu\n", count);
        return load_finish(&load);
    }

    g_autofree char *fields = read_fields(invocation);
    /* Progress would be mixed into output on the terminal, or into a pager's screen. */
    ExportWatcher watch = {.status = load.status, .shows_progress = path || output_is_file()};
    const ExportRequest request = {.format = format,
                                   .rows = selection_rows(load.selection),
                                   .count = count,
                                   .path = path,
                                   .fields = fields,
                                   .confidential =
                                       invocation_value(invocation, OPTION_CONFIDENTIAL),
                                   .crops = invocation_value(invocation, OPTION_CROPS),
                                   .keeps_superseded = invocation_value(invocation, OPTION_BY),
                                   .columns = output_columns(),
                                   .colour = output_has_colour(),
                                   .progress = show_progress,
                                   .skipped = show_skipped,
                                   .notice = show_notice,
                                   .data = &watch};
    if (path)
        defer_signals();
    g_autoptr(GError) error = nullptr;
    const bool is_done = desk_export(load.desk, &request, &error);
    output_progress(nullptr);
    if (caught_signal)
        raise(caught_signal);
    load.status = is_done || error->code == ERROR_CANCELLED ? watch.status : output_error(error);
    return load_finish(&load);
}
