/* Runs poppler's tools, and takes their output through the steps of pdf.h. pdftohtml costs what
 * pdftotext does but gives fonts; pdfinfo runs beside it; pdftotext runs only for turned text. */
#include "pdf.h"

#include "refdesk/base/error.h"
#include "refdesk/base/process.h"
#include "refdesk/base/threads.h"

#include <stdlib.h>

constexpr size_t OUTPUT_LIMIT = 128 << 20;
constexpr size_t BYTES_PER_PAGE = 30; /* less is a stamp on a scan */

/* From this size on, the pages are counted before any is read. */
constexpr size_t LARGE_FILE = 4 << 20;

struct PdfFile {
    const char *path; /* absolute, so that it cannot be taken for an option or an address */
    const Stop *stop;
    int seconds;
};

[[nodiscard]] static bool run_tool(const PdfFile *file, const char *const *argv,
                                   ProcessResult *result, GError **error)
{
    const ProcessRequest request = {.argv = argv,
                                    .seconds = file->seconds,
                                    .megabytes = PAPER_POPPLER_MEGABYTES,
                                    .output_limit = OUTPUT_LIMIT,
                                    .stop = file->stop};
    g_autoptr(GError) cause = nullptr;
    if (!process_run(&request, result, &cause))
        return cause->code == ERROR_NOT_FOUND
                   ? fail(error, ERROR_FAILED, "reading a PDF needs %s; install poppler-utils",
                          *argv)
                   : fail(error, (ErrorCode)cause->code, "%s", cause->message);
    if (result->status == 0)
        return true;
    if (strstr(result->messages->str, "password"))
        return fail(error, ERROR_FAILED, "this PDF is encrypted; save a copy without the password");
    if (result->status > 128)
        return fail(error, ERROR_FAILED, "this PDF made %s crash or pass the limit of %d MB", *argv,
                    PAPER_POPPLER_MEGABYTES);
    return fail(error, ERROR_FAILED, "this PDF is damaged or cut short; download it again");
}

[[nodiscard]] static bool check_pages(long count, GError **error)
{
    return count <= PAPER_PAGE_LIMIT ||
           fail(error, ERROR_FAILED, "longer than the limit of %d pages", PAPER_PAGE_LIMIT);
}

static int stamped_version(const PdfPage *page)
{
    int version = 0;
    for (guint i = 0; i < page->scraps->len && !version; i++) {
        if (pdf_scrap(page, i)->turn)
            version = paper_stamp_version(pdf_scrap(page, i)->span.text);
    }
    return version;
}

/* Poppler reads the glyph names of bitmap fonts as those of dingbats, U+2700 to U+277F, and gives
 * the bare codes of a font without a map. */
static bool is_garbled(const PdfPage *page)
{
    gssize balance = 0;
    for (guint i = 0; i < page->scraps->len; i++) {
        const FontSpan *span = &pdf_scrap(page, i)->span;
        for (const char *at = span->text; *at && !(span->font.style & STYLE_MATHS);
             at = text_next(at)) {
            const gunichar character = *at & 0x80 ? g_utf8_get_char(at) : (gunichar)*at;
            if ((character >= 0x2700 && character < 0x2780) || character == 0xFFFD)
                balance += 2;
            else if (character < 0x80 && strchr("!\"#$&'*;<>?@\\^_`{|}~", *at))
                balance++;
            else if (character >= 0x80 || g_ascii_isalnum(*at))
                balance--;
        }
    }
    return balance > 0;
}

static size_t count_bytes(const Layout *layout, guint *line, int page)
{
    size_t bytes = 0;
    for (; *line < layout->lines->len && layout_line(layout, *line)->page == page; ++*line)
        bytes += strlen(layout_line(layout, *line)->text);
    return bytes;
}

/* One empty page among others is only empty, but a file of them, or a run, is a scan. */
static void find_scans(const Layout *layout, GArray *sheets)
{
    g_autofree bool *is_bare = g_new0(bool, sheets->len + 2);
    guint bare = 0;
    for (guint page = 1, line = 0; page <= sheets->len; page++) {
        is_bare[page] =
            count_bytes(layout, &line, (int)page) < (sheets->len > 1 ? BYTES_PER_PAGE : 1);
        bare += is_bare[page];
    }
    for (guint page = 1; page <= sheets->len; page++)
        g_array_index(sheets, PaperSheet, page - 1).is_unread |=
            is_bare[page] && (bare * 3 > sheets->len * 2 ||
                              (is_bare[page - 1] && is_bare[page + 1] && bare * 4 > sheets->len));
}

static void add_frame(Layout *layout, const PdfPage *page, int number, int turn, guint first_span)
{
    if (first_span == layout->spans->len)
        return;
    const Area whole =
        area_turn((Area){0, 0, page->width, page->height}, turn, page->width, page->height);
    const Frame frame = {.page = number,
                         .turn = turn,
                         .width = whole.right,
                         .height = whole.bottom,
                         .room = turn ? area_turn(page->visible, turn, page->width, page->height)
                                      : pdf_room_within_notices(page)};
    g_array_append_val(layout->frames, frame);
    const guint first_line = layout->lines->len;
    pdf_make_lines(layout, first_span);
    if (pdf_part_columns(layout, first_line)) {
        g_array_set_size(layout->lines, first_line);
        pdf_make_lines(layout, first_span);
    }
}

/* A symbol that is drawn over another, such as the stroke of ≠, has no width either. */
static bool is_upright(const Scrap *scrap, bool page_has_turned)
{
    const FontSpan *span = &scrap->span;
    return !scrap->turn ||
           (!page_has_turned && (scrap->turn == 180 || (span->font.style & STYLE_MATHS) ||
                                 (!*text_next(span->text) && !g_ascii_isalnum(*span->text))));
}

/* The words of the pages from the first with turned text to the last; none without a file. */
[[nodiscard]] static bool measure_words(const PdfFile *file, const bool *has_turned, guint pages,
                                        guint *first, ProcessResult *result, GError **error)
{
    guint last = pages;
    for (*first = 0; *first < pages && !has_turned[*first];)
        ++*first;
    while (last > *first && !has_turned[last - 1])
        last--;
    if (!file || last == *first)
        return true;
    g_autofree char *from = g_strdup_printf("%u", *first + 1);
    g_autofree char *to = g_strdup_printf("%u", last);
    const char *const argv[] = {"pdftotext", "-bbox", "-enc",     "UTF-8", "-f",   from,
                                "-l",        to,      file->path, "-",     nullptr};
    return run_tool(file, argv, result, error);
}

[[nodiscard]] static bool make_lines(Layout *layout, const GArray *pages, const PdfFile *file,
                                     GError **error)
{
    g_autofree bool *has_turned = g_new0(bool, pages->len);
    for (guint i = 0; i < pages->len; i++)
        has_turned[i] = pdf_has_turned_text(pdf_page(pages, i));
    g_auto(ProcessResult) measured = {};
    guint first_measured = 0;
    if (!measure_words(file, has_turned, pages->len, &first_measured, &measured, error))
        return false;
    const char *words = measured.output ? measured.output->str : nullptr;
    for (guint i = 0; i < pages->len; i++) {
        const PdfPage *page = pdf_page(pages, i);
        guint first = layout->spans->len;
        for (guint j = 0; j < page->scraps->len; j++) {
            if (is_upright(pdf_scrap(page, j), has_turned[i]))
                g_array_append_val(layout->spans, pdf_scrap(page, j)->span);
        }
        add_frame(layout, page, (int)i + 1, 0, first);
        if (!words || i < first_measured)
            continue;
        const char *end = strstr(words, "</page>");
        first = layout->spans->len;
        if (end && has_turned[i])
            add_frame(layout, page, (int)i + 1, pdf_add_turned_spans(layout, page, words, end),
                      first);
        words = end ? end + 1 : nullptr;
    }
    return true;
}

static void add_sheets(Paper *paper, GArray *pages)
{
    constexpr float unit = UNITS_PER_POINT;
    for (guint i = 0; i < pages->len; i++) {
        PdfPage *page = pdf_page(pages, i);
        const Area seen = page->visible;
        const PaperSheet sheet = {.width = (float)page->width / unit,
                                  .height = (float)page->height / unit,
                                  .visible = {(int)i + 1, (float)seen.left / unit,
                                              (float)seen.top / unit,
                                              (float)(seen.right - seen.left) / unit,
                                              (float)(seen.bottom - seen.top) / unit},
                                  .is_unread = is_garbled(page)};
        g_array_append_val(paper->sheets, sheet);
        if (sheet.is_unread)
            g_array_set_size(page->scraps, 0);
    }
    paper->pages = (int)pages->len;
}

bool pdf_read_output(Paper *paper, const char *xml, size_t length, const char *info,
                     const PdfFile *file, GError **error)
{
    g_auto(Layout) layout;
    layout_init(&layout);
    g_autoptr(GArray) pages = pdf_read_pages(xml, length, layout.strings);
    if (pages->len == 0)
        return fail(error, ERROR_FAILED, "this PDF is damaged or cut short; download it again");
    if (!check_pages(pages->len, error))
        return false;
    paper->version = stamped_version(pdf_page(pages, 0));
    pdf_crop(pages, info);
    add_sheets(paper, pages);
    g_autoptr(GArray) ticks = pdf_take_ticks(pages);
    pdf_drop_watermarks(pages);
    if (!make_lines(&layout, pages, file, error))
        return false;
    pdf_drop_furniture(&layout, paper->sheets);
    find_scans(&layout, paper->sheets);
    if (layout.lines->len > 0)
        pdf_measure(&layout);
    pdf_number_lines(&layout, ticks);
    layout_flow(&layout, paper);
    return true;
}

typedef enum { TOOL_INFO, TOOL_TEXT, TOOLS } Tool;

typedef struct {
    const PdfFile *file;
    const char *const *commands[TOOLS];
    ProcessResult results[TOOLS];
    GError *errors[TOOLS];
    atomic_uint next;
} ToolRuns;

/* The last such line is poppler's own; a title comes before it. */
static long count_pages(const char *info)
{
    const char *line = g_strrstr(info, "\nPages:");
    return line ? strtol(line + strlen("\nPages:"), nullptr, 10) : 0;
}

static void *run_tools(void *data)
{
    ToolRuns *runs = data;
    for (guint i; (i = atomic_fetch_add(&runs->next, 1)) < TOOLS;) {
        if (!run_tool(runs->file, runs->commands[i], &runs->results[i], &runs->errors[i]) ||
            (i == TOOL_INFO &&
             !check_pages(count_pages(runs->results[i].output->str), &runs->errors[i])))
            break;
    }
    return nullptr;
}

bool pdf_read(Paper *paper, const char *path, size_t size, const Stop *stop, GError **error)
{
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *absolute =
        g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(folder, path, nullptr);
    const int seconds = PAPER_SECONDS_PER_MEGABYTE * (int)((size >> 20) + 1);
    const PdfFile file = {absolute, stop, MIN(seconds, PAPER_SECONDS)};
    const char *last = G_STRINGIFY(PAPER_PAGE_LIMIT);
    const char *const text[] = {"pdftohtml", "-xml", "-stdout", "-i", "-hidden", "-nodrm", "-zoom",
                                "3",         "-enc", "UTF-8",   "-l", last,      absolute, nullptr};
    const char *const boxes[] = {"pdfinfo", "-box", "-l", last, absolute, nullptr};
    ToolRuns runs = {.file = &file, .commands = {[TOOL_INFO] = boxes, [TOOL_TEXT] = text}};
    threads_share(run_tools, &runs, size < LARGE_FILE ? TOOLS : 1, YIELD_NOT);
    const GError *cause = runs.errors[runs.errors[TOOL_INFO] ? TOOL_INFO : TOOL_TEXT];
    const GString *xml = runs.results[TOOL_TEXT].output;
    const bool is_read = cause ? fail(error, (ErrorCode)cause->code, "%s", cause->message)
                               : pdf_read_output(paper, xml->str, xml->len,
                                                 runs.results[TOOL_INFO].output->str, &file, error);
    for (Tool tool = 0; tool < TOOLS; tool++) {
        process_result_clear(&runs.results[tool]);
        g_clear_error(&runs.errors[tool]);
    }
    return is_read;
}
