#include "mail.h"

#include "line.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

constexpr int MIME_PART_LIMIT = 16;

typedef struct {
    size_t body; /* where it starts */
    bool is_mime;
    bool is_plain;
    bool is_printable;
    bool is_base64;
} MimeHeaders;

static ReportText text_in(const GString *string)
{
    return (ReportText){string->str, string->len};
}

static bool holds(ReportText text, const ReportLine *line, const char *word)
{
    for (TextRange rest = line->words; rest.start < rest.end; rest.start++) {
        if (line_starts_with(text, rest, word))
            return true;
    }
    return false;
}

/* Appends the headers that people read to `shown`. */
static MimeHeaders read_headers(ReportText text, size_t start, GString *shown)
{
    MimeHeaders headers = {.is_plain = true};
    ReportLine line = line_at(text, start);
    for (; !line_is_blank(&line); line = line_at(text, line.next)) {
        if (line_starts_with(text, line.words, "Content-Type:")) {
            headers.is_mime = true;
            headers.is_plain = holds(text, &line, "text/plain");
        } else if (line_starts_with(text, line.words, "Content-Transfer-Encoding:")) {
            headers.is_mime = true;
            headers.is_printable = holds(text, &line, "quoted-printable");
            headers.is_base64 = holds(text, &line, "base64");
        } else if (line_starts_with(text, line.words, "From:") ||
                   line_starts_with(text, line.words, "Date:") ||
                   line_starts_with(text, line.words, "Subject:")) {
            g_string_append_len(shown, text.bytes + line.start, (gssize)(line.next - line.start));
        }
    }
    headers.body = line.next;
    return headers;
}

/* The next line that parts a MIME message, which starts with the boundary that it declares. */
static size_t find_boundary(ReportText text, size_t from)
{
    const char *declared = strstr(text.bytes, "boundary=");
    if (!declared)
        return text.length;
    declared += strlen("boundary=") + (declared[strlen("boundary=")] == '"');
    for (ReportLine line = line_at(text, from); line.start < text.length;
         line = line_at(text, line.next)) {
        const ReportLine next = line_at(text, line.next);
        if (line_starts_with(text, line.words, "--") &&
            (strncmp(text.bytes + line.words.start + 2, declared,
                     MAX(strcspn(declared, "\";\n"), 1)) == 0 ||
             line_starts_with(text, next.words, "Content-T")))
            return line.start;
    }
    return text.length;
}

static void append_printable(GString *out, const char *at, const char *end)
{
    for (; at < end; at++) {
        if (*at == '=' && at[1] == '\n') {
            at++;
        } else if (*at == '=' && g_ascii_isxdigit(at[1]) && g_ascii_isxdigit(at[2])) {
            g_string_append_c(
                out, (char)(g_ascii_xdigit_value(at[1]) * 16 + g_ascii_xdigit_value(at[2])));
            at += 2;
        } else {
            g_string_append_c(out, *at);
        }
    }
}

static void decode_message(GString *message)
{
    const ReportText text = text_in(message);
    g_autoptr(GString) plain = g_string_new(nullptr);
    MimeHeaders headers = read_headers(text, 0, plain);
    for (int part = 0; headers.is_mime && !headers.is_plain && part < MIME_PART_LIMIT; part++)
        headers = read_headers(text, find_boundary(text, headers.body), plain);
    if (!headers.is_mime || !headers.is_plain)
        return;
    g_autofree char *body =
        g_strndup(text.bytes + headers.body, find_boundary(text, headers.body) - headers.body);
    gsize length = strlen(body);
    if (headers.is_base64 && length > 1)
        g_base64_decode_inplace(body, &length);
    g_string_append_c(plain, '\n');
    if (headers.is_printable)
        append_printable(plain, body, body + length);
    else
        g_string_append_len(plain, body, (gssize)length);
    g_string_append_len(g_string_truncate(message, 0), plain->str, (gssize)plain->len);
}

static void unify_line_ends(GString *text)
{
    size_t length = 0;
    for (size_t at = 0; at < text->len; at++) {
        const char byte = text->str[at];
        if (byte != '\r' || text->str[at + 1] != '\n')
            text->str[length++] = byte == '\r' || byte == '\f' ? '\n' : byte;
    }
    g_string_truncate(text, length);
}

static void unquote(GString *string)
{
    const ReportText text = text_in(string);
    gssize quoted = 0;
    for (ReportLine line = line_at(text, 0); line.start < text.length;
         line = line_at(text, line.next))
        quoted += text.bytes[line.start] == '>' ? 1 : line_is_blank(&line) ? 0 : -3;
    size_t length = 0;
    for (ReportLine line = line_at(text, 0); quoted > 0 && line.start < text.length;
         line = line_at(text, line.next)) {
        const char *start = text.bytes + line.start;
        const size_t mark = *start != '>' ? 0 : start[1] == ' ' ? 2 : 1;
        memmove(string->str + length, start + mark, line.next - line.start - mark);
        length += line.next - line.start - mark;
    }
    if (quoted > 0)
        g_string_truncate(string, length);
}

/* Web pages and word processors leave these between any words. */
static GString *without_hard_spaces(GString *text)
{
    size_t length = 0;
    for (size_t at = 0; at < text->len; at++) {
        const bool is_hard = text->str[at] == '\xC2' && text->str[at + 1] == '\xA0';
        text->str[length++] = is_hard ? ' ' : text->str[at];
        at += is_hard;
    }
    return g_string_truncate(text, length);
}

GString *mail_unwrap(const char *bytes, size_t length)
{
    const size_t mark = g_str_has_prefix(bytes, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    GString *text = g_string_new_len(bytes + mark, (gssize)(length - mark));
    unify_line_ends(text);
    decode_message(text);
    unify_line_ends(text);
    unquote(text);
    return without_hard_spaces(text);
}
