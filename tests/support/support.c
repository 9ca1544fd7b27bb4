#include "support/support.h"

#include <stdio.h>
#include <sys/wait.h>

void write_file(const char *path, const char *text)
{
    g_autofree char *folder = g_path_get_dirname(path);
    ck_assert_int_eq(g_mkdir_with_parents(folder, 0700), 0);
    FILE *file = fopen(path, "w");
    ck_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

char *read_file(const char *path)
{
    char *text = nullptr;
    ck_assert_msg(g_file_get_contents(path, &text, nullptr, nullptr), "cannot read %s", path);
    return text;
}

char *shared_path(const char *name)
{
    g_autofree char *path = g_build_filename(SOURCE_DIR, "..", "shared", name, nullptr);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        skip_test("../shared is absent");
    return g_steal_pointer(&path);
}

void need_program(const char *name)
{
    g_autofree char *path = g_find_program_in_path(name);
    if (!path)
        ck_abort_msg(SKIP_MARK "%s is not installed", name);
}

static Run run_line(const char *line)
{
    const char *argv[] = {"/bin/sh", "-c", line, nullptr};
    Run result = {0};
    int status = 0;
    ck_assert(g_spawn_sync(nullptr, (char **)argv, nullptr, 0, nullptr, nullptr, &result.out,
                           &result.err, &status, nullptr));
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    assert_lacks(result.err, "Sanitizer");
    assert_lacks(result.err, "CRITICAL **");
    return result;
}

Run run(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return run_line(line);
}

void run_clear(Run *result)
{
    g_clear_pointer(&result->out, g_free);
    g_clear_pointer(&result->err, g_free);
}

char *output_of(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_auto(Run) result = run_line(line);
    ck_assert_msg(result.status == 0, "%s: status %d: %.2000s", line, result.status, result.err);
    return g_steal_pointer(&result.out);
}
