#include "readers.h"

#include "refdesk/base/error.h"

#include <string.h>
#include <sys/stat.h>

constexpr size_t MEGABYTE = 1 << 20;
constexpr size_t PDF_HEADER_REACH = 1024;

static bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot + 1, extension) == 0;
}

static bool is_pdf(const char *path, const char *bytes, size_t length)
{
    return g_str_has_prefix(bytes, "%PDF-") ||
           (has_extension(path, "pdf") &&
            g_strstr_len(bytes, (gssize)MIN(length, PDF_HEADER_REACH), "%PDF-"));
}

static bool is_html(const char *path, const char *bytes)
{
    bytes += strspn(bytes, " \r\n");
    return has_extension(path, "html") || has_extension(path, "htm") ||
           g_ascii_strncasecmp(bytes, "<!doctype html", strlen("<!doctype html")) == 0 ||
           g_ascii_strncasecmp(bytes, "<html", strlen("<html")) == 0;
}

[[nodiscard]] static bool check_size(size_t size, int megabytes, GError **error)
{
    return size <= (size_t)megabytes * MEGABYTE ||
           fail(error, ERROR_FAILED, "larger than the limit of %d MB", megabytes);
}

[[nodiscard]] static bool check_text(const char *path, const char *bytes, size_t length,
                                     GError **error)
{
    if (has_extension(path, "pdf"))
        return fail(error, ERROR_FAILED, "not a PDF, despite its name; download it again");
    if (!g_utf8_validate_len(bytes, length, nullptr))
        return fail(error, ERROR_FAILED, "neither a PDF nor text in UTF-8; save text as UTF-8");
    return true;
}

/* These would pass for text, in which no place could be found. */
[[nodiscard]] static bool check_format(const char *path, const char *bytes, GError **error)
{
    static const char *const extensions[] = {
        "tex",  "ltx",  "latex", "bib",   "typ", "rst", "org", "adoc", "rtf",
        "doc",  "docx", "odt",   "epub",  "ps",  "eps", "dvi", "djvu", "xml",
        "nxml", "json", "jsonl", "ipynb", "gz",  "tgz", "tar", "zip"};
    static const char *const starts[] = {"\\documentclass", "{\\rtf", "%!PS", "PK\3\4", "<?xml"};
    bool is_other = false;
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++)
        is_other |= has_extension(path, extensions[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
        is_other |= g_str_has_prefix(bytes, starts[i]);
    return !is_other ||
           fail(error, ERROR_FAILED,
                "this format is not read; give the paper as PDF, HTML, Markdown or text");
}

[[nodiscard]] static bool read_markup(Paper *paper, const char *path, const char *bytes,
                                      size_t length, GError **error)
{
    if (is_html(path, bytes))
        return check_size(length, PAPER_HTML_MEGABYTES, error) &&
               check_text(path, bytes, length, error) && html_read(paper, bytes, length, error);
    const bool markdown = has_extension(path, "md") || has_extension(path, "markdown");
    return check_format(path, bytes, error) && check_text(path, bytes, length, error) &&
           check_size(length, PAPER_TEXT_MEGABYTES, error) &&
           plain_read(paper, bytes, length, markdown, error);
}

static Paper *convert(const char *path, const char *bytes, size_t length, const Stop *stop,
                      GError **error)
{
    const bool pdf = is_pdf(path, bytes, length);
    /* Text is read sooner than it would be fetched from the cache. */
    g_autofree char *entry =
        pdf || is_html(path, bytes) ? paper_cache_path(bytes, length) : nullptr;
    Paper *cached = entry ? paper_cache_read(entry) : nullptr;
    if (cached)
        return cached;
    g_autoptr(Paper) paper = paper_new();
    if (!(pdf ? pdf_read(paper, path, length, stop, error)
              : read_markup(paper, path, bytes, length, error)))
        return nullptr;
    if (paper->blocks->len == 0) {
        fail(error, ERROR_FAILED, "holds no text");
        return nullptr;
    }
    paper_finish(paper);
    if (entry)
        paper_cache_write(entry, paper);
    return g_steal_pointer(&paper);
}

[[nodiscard]] static bool check_file(const struct stat *status, GError **error)
{
    if (!S_ISREG(status->st_mode))
        return fail(error, ERROR_FAILED, "not a regular file");
    if (status->st_size == 0)
        return fail(error, ERROR_FAILED, "the file is empty");
    return check_size((size_t)status->st_size, PAPER_PDF_MEGABYTES, error);
}

Paper *paper_load(const char *path, const Stop *stop, GError **error)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        fail_errno(error, path);
        return nullptr;
    }
    g_autofree char *bytes = nullptr;
    size_t length = 0;
    Paper *paper = nullptr;
    if (check_file(&status, error) && g_file_get_contents(path, &bytes, &length, error))
        paper = convert(path, bytes, length, stop, error);
    if (paper)
        paper->path = g_strdup(path);
    else
        g_prefix_error(error, "%s: ", path);
    return paper;
}
