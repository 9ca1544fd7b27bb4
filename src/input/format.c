#include "refdesk/input/format.h"

#include "refdesk/base/file.h"
#include "stream.h"

#include <string.h>

#define SPACES " \t\r\n\x1E"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* How loudly a file of some kind is told when it was only found in a folder. */
typedef enum { FOUND_SILENT, FOUND_NOTICE, FOUND_FAILURE } WhenFound;

typedef struct {
    const char *magic; /* nullptr for a kind that has only its suffix */
    size_t offset;
    const char *suffix;
    WhenFound when_found;
    const char *complaint;
} Binary;

#define UNPACK(kind, command)                                                                      \
    FOUND_FAILURE, "this is " kind ", which is not read; pipe it through " command
#define ARCHIVE(kind) FOUND_NOTICE, "this is a " kind " archive, which is not read; unpack it"

static const Binary binaries[] = {
    {"PAR1", 0, nullptr, FOUND_FAILURE,
     "this is Parquet; convert it to JSON Lines, as with duckdb -c \"COPY (FROM 'in.parquet') TO "
     "'out.jsonl'\""},
    {"ARROW1", 0, ".arrow", FOUND_FAILURE, "this is Arrow; export the reviews as JSON Lines"},
    {"SQLite format", 0, nullptr, FOUND_SILENT,
     "this is an SQLite database; export the reviews as JSON Lines"},
    {"%PDF", 0, nullptr, FOUND_SILENT,
     "this is a PDF, not reviews; give a paper with --paper, and a report as text, as pdftotext "
     "writes it"},
    {"{\\rtf", 0, nullptr, FOUND_SILENT, "this is rich text; save it as plain text"},
    {"[Content_Types].xml", 30, ".docx", FOUND_SILENT,
     "this is an office file; save a report as plain text, and a table as JSON Lines"},
    {"mimetype", 30, ".xlsx", FOUND_SILENT,
     "this is an office file; save a report as plain text, and a table as JSON Lines"},
    {"PK\3\4", 0, nullptr, ARCHIVE("zip")},
    {"ustar", 257, nullptr, ARCHIVE("tar")},
    {"7z\xBC\xAF", 0, nullptr, ARCHIVE("7z")},
    {"Rar!\x1A", 0, nullptr, ARCHIVE("rar")},
    {"\4\"M\x18", 0, ".lz4", UNPACK("lz4", "lz4cat")},
    {"LZIP\1", 0, nullptr, UNPACK("lzip", "lzip -dc")},
    {"\x89LZO", 0, nullptr, UNPACK("lzop", "lzop -dc")},
    {"\x1F\x9D", 0, nullptr, UNPACK("compress", "zcat")},
    {"sNaPpY", 4, ".snappy", UNPACK("Snappy", "snzip -dc")},
    {nullptr, 0, ".lzma", UNPACK("lzma", "xzcat")},
    {nullptr, 0, ".br", UNPACK("Brotli", "brotli -dc")},
    {nullptr, 0, ".zz", UNPACK("zlib", "pigz -dc")},
};

/* Whatever its case, and before a suffix of packing. */
static bool has_suffix(const Source *source, const char *suffix)
{
    static const char *const packed[] = {"", ".gz", ".zst", ".zstd", ".xz", ".bz2"};
    const size_t length = strlen(source->path);
    const size_t size = strlen(suffix);
    for (size_t i = 0; i < G_N_ELEMENTS(packed); i++) {
        const size_t tail = size + strlen(packed[i]);
        if (length >= tail &&
            g_ascii_strncasecmp(source->path + length - tail, suffix, size) == 0 &&
            g_ascii_strcasecmp(source->path + length - tail + size, packed[i]) == 0)
            return true;
    }
    return false;
}

static const Binary *find_binary(const Source *source, const char *head, size_t length)
{
    for (size_t i = 0; i < G_N_ELEMENTS(binaries); i++) {
        const Binary *binary = &binaries[i];
        if ((binary->magic && length > binary->offset &&
             strncmp(head + binary->offset, binary->magic, strlen(binary->magic)) == 0) ||
            (binary->suffix && has_suffix(source, binary->suffix)))
            return binary;
    }
    return nullptr;
}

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

static bool should_hold_reviews(const Source *source)
{
    return source->named || has_suffix(source, ".json") || has_suffix(source, ".jsonl") ||
           has_suffix(source, ".ndjson");
}

/* People name a report as they like. In a folder, what is plainly something else is not opened. */
static bool may_be_report(const Source *source, const char *head, size_t length)
{
    static const char *const data[] = {".json", ".jsonl", ".ndjson", ".csv", ".tsv"};
    static const char *const prose[] = {".txt", ".text", ".md", ".markdown", ".eml"};
    static const char *const manuals[] = {"readme",  "license",   "licence",
                                          "copying", "changelog", "contributing"};
    const char *name = file_base_name(source->path);
    bool is_candidate = source->named || !strchr(name, '.');
    for (size_t i = 0; i < G_N_ELEMENTS(prose); i++)
        is_candidate |= has_suffix(source, prose[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(data); i++)
        is_candidate &= !has_suffix(source, data[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(manuals) && !source->named; i++)
        is_candidate &= g_ascii_strncasecmp(name, manuals[i], strlen(manuals[i])) != 0;
    return is_candidate && !memchr(head, '\0', MIN(length, FORMAT_HEAD_SIZE));
}

Format format_of(const Source *source, const char *head, size_t length, bool has_record)
{
    /* Records come as *.txt, but so do papers and notes. */
    const bool expected = should_hold_reviews(source) || (has_record && has_suffix(source, ".txt"));
    const char *end = head + length;
    const Binary *binary =
        starts_like_records(head, end) ? nullptr : find_binary(source, head, length);
    if (binary && (expected || binary->when_found != FOUND_SILENT))
        return (Format){.complaint = binary->complaint,
                        .failure = expected || binary->when_found == FOUND_FAILURE};
    if (stream_is_packed(head, length))
        return (Format){.complaint = "this is compressed twice; unpack it once", .failure = true};
    if (is_wide(head, length) &&
        (expected || has_suffix(source, ".txt") || wide_starts_like_records(head, length)))
        return (Format){.complaint = "this is UTF-16; convert it with iconv -f UTF-16 -t UTF-8",
                        .failure = true};
    if (g_str_has_prefix(head, BYTE_ORDER_MARK))
        head += strlen(BYTE_ORDER_MARK);
    if (head == end)
        return (Format){.complaint = "there are no reviews: it is empty", .failure = source->named};
    if (starts_like_records(head, end))
        return (Format){.readable = true};
    const bool is_report = may_be_report(source, head, length) && !(expected && has_record);
    if (!expected)
        return (Format){.is_report = is_report};
    return (Format){
        .readable = true,
        .complaint =
            is_table(head)
                ? "this looks like CSV, not JSON; export it as JSON Lines"
                : "this is not JSON or a referee's report; give reviews as JSON or as plain text",
        .failure = true,
        .is_report = is_report};
}
