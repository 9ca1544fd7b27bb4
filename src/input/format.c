#include "refdesk/input/format.h"

#include <string.h>

#define SPACES " \t\r\n\x1E"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static const struct {
    const char *magic;
    const char *complaint;
    bool may_hold_reviews;
} binaries[] = {
    {"PAR1",
     "this is Parquet; convert it to JSON Lines, as with duckdb -c \"COPY (FROM 'in.parquet') TO "
     "'out.jsonl'\"",
     true},
    {"%PDF", "this is a PDF, not reviews; give the reviews' JSON, and papers with --papers", false},
    {"PK\3\4", "this is a zip archive or a spreadsheet; unpack it, or save it as JSON Lines",
     false},
    {"BZh9", "this is bzip2, which is not supported; pipe it through bzcat", true},
    {"SQLite format", "this is an SQLite database; export the reviews as JSON Lines", false},
};

/* True also where the head ends before it shows. */
static bool starts_like_records(const char *text, const char *end)
{
    text += strspn(text, SPACES);
    const bool in_array = *text == '[';
    text += strspn(text, "[" SPACES);
    if (*text != '{')
        return text == end || (in_array && *text == ']');
    text += 1 + strspn(text + 1, SPACES);
    return *text == '"' || *text == '}' || text == end;
}

static bool is_wide(const char *head, size_t length)
{
    return length >= 4 &&
           (g_str_has_prefix(head, "\xFF\xFE") || g_str_has_prefix(head, "\xFE\xFF") ||
            (!head[0] != !head[1] && !head[0] == !head[2] && !head[1] == !head[3]));
}

static bool wide_starts_like_records(const char *head, size_t length)
{
    while (length && (!*head || strchr("\xFF\xFE" SPACES, *head))) {
        head++;
        length--;
    }
    return *head == '{' || *head == '[';
}

static bool is_table(const char *head)
{
    const size_t line = strcspn(head, "\n");
    return strcspn(head, ",;\t") < line && strcspn(head, "{[:") >= line;
}

/* Records come as *.txt, but so do papers and notes. */
static bool should_hold_reviews(const Source *source, const char *head)
{
    return source->named || g_str_has_suffix(source->path, ".json") ||
           g_str_has_suffix(source->path, ".jsonl") || g_str_has_suffix(source->path, ".ndjson") ||
           (g_str_has_suffix(source->path, ".txt") && strstr(head, "\"arxiv_id\""));
}

Format format_of(const Source *source, const char *head, size_t length)
{
    const bool expected = should_hold_reviews(source, head);
    const char *end = head + length;
    if (is_wide(head, length) && (expected || wide_starts_like_records(head, length)))
        return (Format){.complaint = "this is UTF-16; convert it with iconv -f UTF-16 -t UTF-8",
                        .failure = true};
    if (g_str_has_prefix(head, BYTE_ORDER_MARK))
        head += strlen(BYTE_ORDER_MARK);
    if (head == end)
        return (Format){.complaint = "there are no reviews: it is empty", .failure = source->named};
    if (starts_like_records(head, end))
        return (Format){.readable = true};
    for (size_t i = 0; i < G_N_ELEMENTS(binaries); i++) {
        if (g_str_has_prefix(head, binaries[i].magic) && (expected || binaries[i].may_hold_reviews))
            return (Format){.complaint = binaries[i].complaint, .failure = true};
    }
    if (!expected)
        return (Format){0};
    if (length > 262 && memcmp(end - length + 257, "ustar", 5) == 0)
        return (Format){.complaint = "this is a tar archive; unpack it, or pipe in tar -xOf FILE",
                        .failure = true};
    return (Format){.readable = true,
                    .complaint = is_table(head)
                                     ? "this looks like CSV, not JSON; export it as JSON Lines"
                                     : "this is not JSON; give reviews as JSON or JSON Lines",
                    .failure = true};
}
