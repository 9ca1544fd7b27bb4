#include "refdesk/desk/export.h"

#include "export_cards.h"
#include "export_rows.h"
#include "private.h"
#include "read_ahead.h"
#include "refdesk/base/error.h"
#include "refdesk/base/file.h"
#include "refdesk/export/bibliography.h"
#include "refdesk/export/document.h"
#include "refdesk/export/record.h"
#include "refdesk/table/papers.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define TABLE_FIELDS "arxiv_id,mark,verdict,confidence,novelty,risk,majors,title"
#define LIST_FIELDS "arxiv_id,verdict,confidence,novelty,risk,majors,mark,summary"
#define SHEET_FIELDS                                                                               \
    "arxiv_id,version,mark,note,tag,title,author,verdict,confidence,novelty,risk,recommendation,"  \
    "skeptic,majors,minors,keyword,summary,created,url,id"

enum { FLUSH_BYTES = 60 * 1024, PROGRESS_MICROSECONDS = 100000, ROWS_BETWEEN_CLOCKS = 256 };

typedef enum { WRITE_ROWS, WRITE_DOCUMENT, WRITE_RECORDS, WRITE_CARDS } Method;

typedef struct {
    ExportInfo info;
    Method method;
    DocumentFormat document;
    RowSyntax syntax;
    const char *fields;
} FormatEntry;

static const FormatEntry formats[EXPORT_FORMATS] = {
    [EXPORT_MARKDOWN] = {{"markdown", "md", "whole reviews as Markdown", false, false},
                         WRITE_DOCUMENT,
                         .document = DOCUMENT_MARKDOWN},
    [EXPORT_HTML] = {{"html", "html", "whole reviews as one linked page", false, false},
                     WRITE_DOCUMENT,
                     .document = DOCUMENT_HTML},
    [EXPORT_CSV] = {{"csv", "csv", "a row for each review, for a spreadsheet", false, true},
                    .syntax = ROWS_CSV,
                    .fields = SHEET_FIELDS},
    [EXPORT_TSV] = {{"tsv", "tsv", "the same, separated by tabs", false, true},
                    .syntax = ROWS_TSV,
                    .fields = SHEET_FIELDS},
    [EXPORT_JSONL] = {{"jsonl", "jsonl", "whole records, which load again", false, false},
                      .method = WRITE_RECORDS},
    [EXPORT_BIBTEX] = {{"bibtex", "bib", "an entry for each paper, for LaTeX", false, false},
                       .method = WRITE_CARDS},
    [EXPORT_RIS] = {{"ris", "ris", "the same, for Zotero, Rayyan and ASReview", false, false},
                    .method = WRITE_CARDS},
    [EXPORT_RESPONSE] = {{"response", "md", "each comment with your reply", false, false},
                         WRITE_DOCUMENT,
                         .document = DOCUMENT_RESPONSE},
    [LISTING_TABLE] = {{"table", "txt", "aligned columns", true, true},
                       .syntax = ROWS_TABLE,
                       .fields = TABLE_FIELDS},
    [LISTING_TSV] = {{"tsv", "tsv", "separated by tabs, with no header", true, true},
                     .syntax = ROWS_TSV,
                     .fields = LIST_FIELDS},
    [LISTING_CSV] = {{"csv", "csv", "separated by commas, with a header", true, true},
                     .syntax = ROWS_CSV,
                     .fields = LIST_FIELDS},
    [LISTING_JSON] = {{"json", "json", "an array of objects", true, true},
                      .syntax = ROWS_JSON,
                      .fields = LIST_FIELDS},
    [LISTING_JSONL] = {{"jsonl", "jsonl", "an object on each line", true, true},
                       .syntax = ROWS_JSONL,
                       .fields = LIST_FIELDS},
};

const ExportInfo *export_info(ExportFormat format)
{
    return &formats[format].info;
}

bool export_find(const char *name, bool is_listing, ExportFormat *format, GError **error)
{
    const char *names[EXPORT_FORMATS + 1] = {0};
    size_t count = 0;
    for (*format = 0; *format < EXPORT_FORMATS; ++*format) {
        const ExportInfo *info = export_info(*format);
        if (info->is_listing != is_listing)
            continue;
        if (g_ascii_strcasecmp(name, info->name) == 0)
            return true;
        names[count++] = info->name;
    }
    g_autofree char *choices = text_join(names, ", ");
    return fail(error, ERROR_USAGE, "unknown format \"%s\"; choose from %s", name, choices);
}

bool export_for_path(const char *path, ExportFormat *format)
{
    const char *dot = strrchr(path, '.');
    for (*format = 0; dot && !export_info(*format)->is_listing; ++*format) {
        if (g_ascii_strcasecmp(dot + 1, export_info(*format)->extension) == 0)
            return true;
    }
    return false;
}

typedef struct {
    Desk *desk;
    const ExportRequest *request;
    const FormatEntry *format;
    GArray *chosen; /* Row; nullptr where the request's rows are written as they are */
    RowSpan rows;
    int fd;
    GString *out;
    size_t written; /* reviews */
    int64_t next_progress;
    ReadAhead *records; /* nullptr where the columns are enough */
    Cells *cells;
    RowLayout layout;
    RowWriter *writer;
    GHashTable *bibtex_keys;
} Export;

static void export_clear(Export *export)
{
    g_clear_pointer(&export->records, read_ahead_free);
    g_clear_pointer(&export->writer, row_writer_free);
    g_clear_pointer(&export->cells, cells_free);
    g_clear_pointer(&export->bibtex_keys, g_hash_table_unref);
    g_clear_pointer(&export->chosen, g_array_unref);
    g_string_free(export->out, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Export, export_clear)

static void tell(const ExportRequest *request, const char *format, ...) G_GNUC_PRINTF(2, 3);

static void tell(const ExportRequest *request, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (request->notice)
        request->notice(message, request->data);
}

/* A paper that was reviewed again is one paper, by its latest review. */
static void choose_rows(Export *export)
{
    const ExportRequest *request = export->request;
    Table *table = export->desk->table;
    export->rows = (RowSpan){request->rows, request->count};
    if (export->format->info.is_listing)
        return;
    export->chosen = g_array_new(FALSE, FALSE, sizeof(Row));
    g_autoptr(GHashTable) papers = g_hash_table_new(nullptr, nullptr);
    size_t superseded = 0;
    for (size_t i = 0; i < request->count; i++) {
        const Row *row = &request->rows[i];
        const bool is_old = papers_is_superseded(table, *row);
        const RowSpan reviews = is_old || export->format->method != WRITE_RECORDS
                                    ? (RowSpan){row, 1}
                                    : table_reviews(table, row);
        if (is_old && !request->keeps_superseded)
            superseded++;
        else if (export->format->method != WRITE_CARDS ||
                 g_hash_table_add(papers, GUINT_TO_POINTER(*papers_current(table, *row).rows)))
            g_array_append_vals(export->chosen, reviews.rows, (guint)reviews.count);
    }
    export->rows = (RowSpan){(const Row *)(void *)export->chosen->data, export->chosen->len};
    if (superseded > 0 && export->format->method != WRITE_CARDS)
        tell(request, "left out %zu superseded review%s; --by review writes every one", superseded,
             text_plural(superseded));
}

static bool begin(Export *export, GError **error)
{
    const ExportRequest *request = export->request;
    const FormatEntry *format = export->format;
    choose_rows(export);
    if (format->method != WRITE_ROWS) {
        if (format->method == WRITE_DOCUMENT)
            document_begin(export->out, format->document);
        export->bibtex_keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
        return !request->fields ||
               fail(error, ERROR_USAGE, "fields cannot be chosen for %s", format->info.name);
    }
    if (!format->info.is_listing && export->rows.count > SHEET_ROW_LIMIT)
        return fail(
            error, ERROR_FAILED,
            "a spreadsheet holds %zu rows at most: narrow the query, or use list --format csv",
            SHEET_ROW_LIMIT);
    export->cells =
        cells_new(export->desk, request, request->fields ? request->fields : format->fields, error);
    if (!export->cells)
        return false;
    export->layout = (RowLayout){.syntax = format->syntax,
                                 .for_spreadsheet = !format->info.is_listing,
                                 .width = request->columns,
                                 .colour = request->colour};
    cells_describe(export->cells, &export->layout);
    export->writer = row_writer_new(&export->layout, export->out);
    return true;
}

static void add_card(Export *export, Row row)
{
    g_auto(PaperCard) card = desk_card(export->desk, row);
    if (export->request->format == EXPORT_BIBTEX)
        bibtex_append(export->out, &card, export->bibtex_keys);
    else
        ris_append(export->out, &card);
}

/* Takes the review. */
static void add_document(Export *export, Row row, Review *review)
{
    g_autoptr(Dossier) dossier = dossier_new(review);
    dossier->entry = desk_catalog_entry(export->desk, row);
    dossier->marks = desk_marks(export->desk);
    dossier->confidential = export->request->confidential;
    document_append(export->out, export->format->document, dossier, export->written);
}

static void start_reading(Export *export)
{
    const ExportRequest *request = export->request;
    const GPtrArray *paths = export->cells ? cells_paths(export->cells) : nullptr;
    const RowSpan rows = export->rows;
    if (paths && paths->len > 0)
        export->records =
            read_ahead_values(export->desk, rows.rows, rows.count, paths, request->confidential);
    else if (!paths && export->format->method != WRITE_CARDS)
        export->records = read_ahead_reviews(export->desk, rows.rows, rows.count);
}

static bool add(Export *export, Row row, GError **error)
{
    const Method method = export->format->method;
    g_autoptr(json_object) values = nullptr;
    g_autoptr(Review) review = nullptr;
    if (export->records && method == WRITE_ROWS)
        values = read_ahead_next_values(export->records, error);
    else if (export->records)
        review = read_ahead_next_review(export->records, error);
    if (export->records && !values && !review)
        return false;
    switch (method) {
    case WRITE_ROWS:
        cells_move(export->cells, row, values);
        row_writer_add(export->writer, export->out);
        break;
    case WRITE_DOCUMENT:
        add_document(export, row, g_steal_pointer(&review));
        break;
    case WRITE_RECORDS:
        record_append_line(export->out, review, desk_marks(export->desk),
                           export->request->confidential);
        break;
    case WRITE_CARDS:
        add_card(export, row);
        break;
    }
    export->written++;
    return true;
}

static bool flush(Export *export, GError **error)
{
    const char *path = export->request->path;
    if (file_write_all(export->fd, export->out->str, export->out->len)) {
        g_string_truncate(export->out, 0);
        return true;
    }
    if (errno == EPIPE)
        return fail(error, ERROR_CANCELLED, "the reader has gone");
    return fail_errno(error, path ? path : "cannot write to standard output");
}

static bool tell_progress(Export *export, size_t done, GError **error)
{
    const ExportRequest *request = export->request;
    if (!request->progress || (done % ROWS_BETWEEN_CLOCKS != 0 && !export->records) ||
        g_get_monotonic_time() < export->next_progress)
        return true;
    export->next_progress = g_get_monotonic_time() + PROGRESS_MICROSECONDS;
    return request->progress(done, export->rows.count, request->data) ||
           fail(error, ERROR_CANCELLED, "cancelled");
}

static bool write_all(Export *export, GError **error)
{
    const ExportRequest *request = export->request;
    start_reading(export);
    for (size_t i = 0; i < export->rows.count; i++) {
        g_autoptr(GError) cause = nullptr;
        if (!tell_progress(export, i, error))
            return false;
        if (!add(export, export->rows.rows[i], request->skipped ? &cause : error)) {
            if (!request->skipped)
                return false;
            request->skipped(cause, request->data);
        }
        if (export->out->len >= FLUSH_BYTES && !flush(export, error))
            return false;
    }
    if (request->path && export->rows.count > 0 && export->written == 0)
        return fail(error, ERROR_FAILED, "no review could be read, so %s is not written",
                    request->path);
    const size_t cut = export->writer ? row_writer_end(export->writer, export->out) : 0;
    if (cut > 0)
        tell(request, "cut %zu cell%s to the length that a spreadsheet holds", cut,
             text_plural(cut));
    if (export->format->method == WRITE_DOCUMENT)
        document_end(export->out, export->format->document);
    return flush(export, error);
}

static bool is_same_file(const char *first, const char *second)
{
    struct stat a;
    struct stat b;
    if (stat(first, &a) == 0 && stat(second, &b) == 0)
        return a.st_dev == b.st_dev && a.st_ino == b.st_ino;
    g_autofree char *first_name = g_canonicalize_filename(first, nullptr);
    g_autofree char *second_name = g_canonicalize_filename(second, nullptr);
    return g_str_equal(first_name, second_name);
}

bool export_check_path(Desk *desk, const char *path, GError **error)
{
    if (desk_is_input(desk, path))
        return fail(error, ERROR_FAILED, "%s is an input file, and is never overwritten", path);
    if (is_same_file(path, marks_path(desk_marks(desk))))
        return fail(error, ERROR_FAILED, "%s is the marks store, and is never overwritten", path);
    return true;
}

bool desk_export(Desk *desk, const ExportRequest *request, GError **error)
{
    g_auto(Export) export = {.desk = desk,
                             .request = request,
                             .format = &formats[request->format],
                             .fd = STDOUT_FILENO,
                             .out = g_string_sized_new(2 * FLUSH_BYTES)};
    if (!begin(&export, error))
        return false;
    if (!request->path)
        return write_all(&export, error);
    g_auto(FileDraft) draft = {.fd = -1};
    if (!export_check_path(desk, request->path, error) ||
        !file_draft_open(&draft, request->path, error))
        return false;
    export.fd = draft.fd;
    return write_all(&export, error) && file_draft_commit(&draft, true, error);
}
