#include "refdesk/desk/export.h"

#include "export_binder.h"
#include "export_cards.h"
#include "export_rows.h"
#include "read_ahead.h"
#include "refdesk/base/error.h"
#include "refdesk/base/file.h"
#include "refdesk/desk/marking.h"
#include "refdesk/export/bibliography.h"
#include "refdesk/export/record.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define TABLE_FIELDS "arxiv_id,mark,verdict,confidence,novelty,risk,majors,title"
#define RATED_FIELDS "arxiv_id,mark,reviewer,rating,verdict,confidence,majors,title"
#define RATED_PAPER_FIELDS "arxiv_id,mark,ratings,rating,spread,decision,title"
#define LIST_FIELDS "arxiv_id,verdict,confidence,novelty,risk,majors,mark,summary"
#define SHEET_FIELDS                                                                               \
    "arxiv_id,version,mark,note,tag,title,author,verdict,confidence,novelty,risk,recommendation,"  \
    "skeptic,majors,minors,keyword,summary,created,url,id,paper,reviewer,rating,venue,decision"

enum { FLUSH_BYTES = 60 * 1024, PROGRESS_MICROSECONDS = 100000, ROWS_BETWEEN_CLOCKS = 256 };

typedef enum { WRITE_ROWS, WRITE_DOCUMENT, WRITE_RECORDS, WRITE_CARDS } Method;

typedef struct {
    ExportInfo info;
    Method method;
    ExportUnit unit;
    DocumentKind document;
    Language language;
    RowSyntax syntax;
    const char *fields;
} FormatEntry;

#define DOCUMENT(each, kind, in)                                                                   \
    WRITE_DOCUMENT, .unit = (each), .document = (kind), .language = (in)
#define SHEET(as) WRITE_ROWS, .unit = EACH_ROW, .syntax = (as), .fields = SHEET_FIELDS
#define LISTING(as, of) WRITE_ROWS, .unit = EACH_LISTED, .syntax = (as), .fields = (of)

static const FormatEntry formats[EXPORT_FORMATS] = {
    [EXPORT_MARKDOWN] = {{"markdown", "md", "whole reviews as Markdown", false},
                         DOCUMENT(EACH_DOSSIER, DOCUMENT_REVIEWS, LANGUAGE_MARKDOWN)},
    [EXPORT_HTML] = {{"html", "html", "whole reviews as one linked page", false},
                     DOCUMENT(EACH_DOSSIER, DOCUMENT_REVIEWS, LANGUAGE_HTML)},
    [EXPORT_CSV] = {{"csv", "csv", "the list's rows, for a spreadsheet", false}, SHEET(ROWS_CSV)},
    [EXPORT_TSV] = {{"tsv", "tsv", "the same, separated by tabs", false}, SHEET(ROWS_TSV)},
    [EXPORT_JSONL] = {{"jsonl", "jsonl", "whole records, which load again", false},
                      WRITE_RECORDS,
                      .unit = EACH_RECORD},
    [EXPORT_BIBTEX] = {{"bibtex", "bib", "an entry for each paper, for LaTeX", false},
                       WRITE_CARDS,
                       .unit = EACH_PAPER},
    [EXPORT_RIS] = {{"ris", "ris", "the same, for Zotero, Rayyan and ASReview", false},
                    WRITE_CARDS,
                    .unit = EACH_PAPER},
    [EXPORT_RESPONSE] = {{"response", "md", "a letter: each comment with your reply", false},
                         DOCUMENT(EACH_DOSSIER, DOCUMENT_LETTER, LANGUAGE_MARKDOWN)},
    [EXPORT_RESPONSE_LATEX] = {{"response-latex", "tex", "the same, for pdflatex", false},
                               DOCUMENT(EACH_DOSSIER, DOCUMENT_LETTER, LANGUAGE_LATEX)},
    [EXPORT_DIGEST] = {{"digest", "md", "a few lines for each paper, to send", false},
                       DOCUMENT(EACH_PAPER, DOCUMENT_DIGEST, LANGUAGE_MARKDOWN)},
    [LISTING_TABLE] = {{"table", "txt", "aligned columns", true},
                       LISTING(ROWS_TABLE, TABLE_FIELDS)},
    [LISTING_TSV] = {{"tsv", "tsv", "separated by tabs, with no header", true},
                     LISTING(ROWS_TSV, LIST_FIELDS)},
    [LISTING_CSV] = {{"csv", "csv", "separated by commas, with a header", true},
                     LISTING(ROWS_CSV, LIST_FIELDS)},
    [LISTING_JSON] = {{"json", "json", "an array of objects", true},
                      LISTING(ROWS_JSON, LIST_FIELDS)},
    [LISTING_JSONL] = {{"jsonl", "jsonl", "an object on each line", true},
                       LISTING(ROWS_JSONL, LIST_FIELDS)},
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

/* A digest is HTML where its file's name says so. */
static Language language_of(const ExportRequest *request)
{
    ExportFormat named = request->format;
    const bool is_page = request->format == EXPORT_DIGEST && request->path &&
                         export_for_path(request->path, &named) && named == EXPORT_HTML;
    return is_page ? LANGUAGE_HTML : formats[request->format].language;
}

typedef struct {
    Desk *desk;
    const ExportRequest *request;
    const FormatEntry *format;
    ExportChoice choice;
    GPtrArray *notices;
    int fd;
    GString *out;
    size_t written; /* reviews */
    int64_t next_progress;
    ReadAhead *records; /* nullptr where the columns are enough */
    Cells *cells;
    RowLayout layout;
    RowWriter *writer;
    Binder *binder;
    GHashTable *bibtex_keys;
} Export;

static void export_clear(Export *export)
{
    g_clear_pointer(&export->records, read_ahead_free);
    g_clear_pointer(&export->writer, row_writer_free);
    g_clear_pointer(&export->cells, cells_free);
    g_clear_pointer(&export->binder, binder_free);
    g_hash_table_unref(export->bibtex_keys);
    export_choice_clear(&export->choice);
    g_ptr_array_unref(export->notices);
    g_string_free(export->out, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Export, export_clear)

static const char *usual_fields(const Export *export)
{
    if (!export->format->info.is_listing || !desk_has_field(export->desk, FIELD_RATING))
        return export->format->fields;
    /* A script finds the same columns first, whatever the input. */
    if (export->request->format != LISTING_TABLE)
        return LIST_FIELDS ",paper,reviewer,rating";
    return desk_is_by_paper(export->desk) ? RATED_PAPER_FIELDS : RATED_FIELDS;
}

static bool begin_rows(Export *export, GError **error)
{
    const ExportRequest *request = export->request;
    const FormatEntry *format = export->format;
    if (!format->info.is_listing && export->choice.rows->len > SHEET_ROW_LIMIT)
        return fail(error, ERROR_FAILED,
                    "a spreadsheet holds at most %zu rows: narrow the query, or use list",
                    SHEET_ROW_LIMIT);
    export->cells = cells_new(export->desk, request,
                              request->fields ? request->fields : usual_fields(export), error);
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

static bool begin(Export *export, GError **error)
{
    const ExportRequest *request = export->request;
    const FormatEntry *format = export->format;
    if (request->crops && request->format != EXPORT_HTML)
        return fail(error, ERROR_USAGE, "only html carries pictures");
    if (format->method == WRITE_ROWS)
        return begin_rows(export, error);
    if (request->fields)
        return fail(error, ERROR_USAGE, "fields cannot be chosen for %s", format->info.name);
    if (format->method == WRITE_DOCUMENT)
        export->binder =
            binder_new(export->desk, request, &export->choice,
                       (Document){.kind = format->document, .language = language_of(request)},
                       export->notices, export->out);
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

static void start_reading(Export *export)
{
    const GPtrArray *paths = export->cells ? cells_paths(export->cells) : nullptr;
    const Row *rows = (const Row *)(void *)export->choice.rows->data;
    const size_t count = export->choice.rows->len;
    if (paths && paths->len > 0)
        export->records =
            read_ahead_values(export->desk, rows, count, paths, export->request->confidential);
    else if (!paths && export->format->method != WRITE_CARDS)
        export->records = read_ahead_reviews(export->desk, rows, count);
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
    const bool is_read = !export->records || values || review;
    if (method == WRITE_DOCUMENT) {
        binder_add(export->binder, g_steal_pointer(&review), export->out);
    } else if (method == WRITE_CARDS) {
        add_card(export, row);
    } else if (is_read && method == WRITE_RECORDS) {
        g_autoptr(MarkSheet) sheet = desk_mark_sheet(export->desk, row, review, nullptr);
        record_append_line(export->out, review, sheet, export->request->confidential);
    } else if (is_read) {
        cells_move(export->cells, row, values);
        row_writer_add(export->writer, export->out);
    }
    export->written += is_read;
    return is_read;
}

static void end(Export *export)
{
    const size_t superseded = export->choice.superseded;
    const size_t cut = export->writer ? row_writer_end(export->writer, export->out) : 0;
    if (export->binder)
        binder_end(export->binder, export->out);
    if (cut > 0)
        g_ptr_array_add(export->notices,
                        g_strdup_printf("cut %zu cell%s to the length that a spreadsheet holds",
                                        cut, text_plural(cut)));
    if (superseded > 0 && export->format->unit != EACH_PAPER)
        g_ptr_array_add(
            export->notices,
            g_strdup_printf("left out %zu superseded review%s; --by review writes every one",
                            superseded, text_plural(superseded)));
}

static bool flush(Export *export, GError **error)
{
    const ExportRequest *request = export->request;
    if (request->into)
        g_string_append_len(request->into, export->out->str, (gssize)export->out->len);
    if (request->into || file_write_all(export->fd, export->out->str, export->out->len)) {
        g_string_truncate(export->out, 0);
        return true;
    }
    if (errno == EPIPE)
        return fail(error, ERROR_CANCELLED, "the reader has gone");
    return fail_errno(error, request->path ? request->path : "cannot write to standard output");
}

static bool tell_progress(Export *export, size_t done, GError **error)
{
    const ExportRequest *request = export->request;
    if (!request->progress || (done % ROWS_BETWEEN_CLOCKS != 0 && !export->records) ||
        g_get_monotonic_time() < export->next_progress)
        return true;
    export->next_progress = g_get_monotonic_time() + PROGRESS_MICROSECONDS;
    return request->progress(done, export->choice.rows->len, request->data) ||
           fail(error, ERROR_CANCELLED, "cancelled");
}

static bool write_all(Export *export, GError **error)
{
    const ExportRequest *request = export->request;
    start_reading(export);
    for (size_t i = 0; i < export->choice.rows->len; i++) {
        g_autoptr(GError) cause = nullptr;
        if (!tell_progress(export, i, error))
            return false;
        const Row *rest = &g_array_index(export->choice.rows, Row, i);
        if (export->cells && i % INDEX_PREFETCH_ROWS == 0)
            cells_prefetch(export->cells, rest,
                           MIN(export->choice.rows->len - i, INDEX_PREFETCH_ROWS));
        if (!add(export, *rest, request->skipped ? &cause : error)) {
            if (!request->skipped)
                return false;
            request->skipped(cause, request->data);
        }
        if (export->out->len >= FLUSH_BYTES && !flush(export, error))
            return false;
    }
    if (request->path && export->choice.rows->len > 0 && export->written == 0)
        return fail(error, ERROR_FAILED, "no review could be read, so %s is not written",
                    request->path);
    end(export);
    if (!flush(export, error))
        return false;
    for (guint i = 0; request->notice && i < export->notices->len; i++)
        request->notice(export->notices->pdata[i], request->data);
    return true;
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
    if (is_same_file(path, desk_marks_path(desk)))
        return fail(error, ERROR_FAILED, "%s is the marks store, and is never overwritten", path);
    return true;
}

bool desk_export(Desk *desk, const ExportRequest *request, GError **error)
{
    g_auto(Export) export = {.desk = desk,
                             .request = request,
                             .format = &formats[request->format],
                             .choice = export_choose(desk, request, formats[request->format].unit),
                             .notices = g_ptr_array_new_with_free_func(g_free),
                             .bibtex_keys =
                                 g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr),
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
