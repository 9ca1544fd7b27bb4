#include "refdesk/cli/output.h"

#include "refdesk/base/error.h"
#include "refdesk/base/glyph.h"
#include "refdesk/base/text.h"
#include "refdesk/page/theme.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

static int columns_of(int fd)
{
    struct winsize size = {0};
    if (!isatty(fd))
        return 0;
    return ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
}

static bool takes_escapes(int fd)
{
    const char *term = g_getenv("TERM");
    return isatty(fd) && term && *term && strcmp(term, "dumb") != 0;
}

void output_glyphs(FILE *stream, const char *text, size_t length)
{
    for (const char *end = text + length; text < end;) {
        Glyph glyph = {.bytes = {*text}};
        text = (guchar)*text < ' ' ? text + 1 : glyph_next(text, end, &glyph);
        fputs(glyph.bytes, stream);
    }
}

static void write_text(FILE *stream, const char *text, size_t length)
{
    if (glyph_locale_is_utf8() || !isatty(fileno(stream)))
        fwrite(text, 1, length, stream);
    else
        output_glyphs(stream, text, length);
}

void output_message(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(GString) line = g_string_new("refdesk: ");
    text_append_clean(line, message, -1);
    g_string_append_c(line, '\n');
    output_progress(nullptr);
    write_text(stderr, line->str, line->len);
}

Status output_error(const GError *error)
{
    output_message("%s", error->message);
    return g_error_matches(error, REFDESK_ERROR, ERROR_USAGE) ? STATUS_USAGE : STATUS_FAILED;
}

void output_progress(const char *text)
{
    static bool shown;
    if ((!text && !shown) || !takes_escapes(STDERR_FILENO))
        return;
    g_autoptr(GString) line = g_string_new("\r");
    g_autofree char *clean = text_line(text ? text : "", -1);
    glyph_append(line, clean, -1, columns_of(STDERR_FILENO) - 1);
    fputs(g_string_append(line, "\033[K")->str, stderr);
    shown = text != nullptr;
}

bool output_is_terminal(void)
{
    return isatty(STDOUT_FILENO);
}

bool output_has_colour(void)
{
    return takes_escapes(STDOUT_FILENO) && !theme_colour_is_refused();
}

int output_columns(void)
{
    return columns_of(STDOUT_FILENO);
}

void output_text(const char *text, size_t length)
{
    write_text(stdout, text, length);
}

Status output_finish(Status status)
{
    output_progress(nullptr);
    /* A reader that has seen enough, such as head, is no failure. */
    if ((fflush(stdout) == 0 && !ferror(stdout)) || errno == EPIPE)
        return status;
    output_message("cannot write to standard output: %s", g_strerror(errno));
    return STATUS_FAILED;
}
