/* Writes reviews in any format: the one way out for both front ends. */
#pragma once

#include "refdesk/desk/desk.h"

typedef enum {
    EXPORT_MARKDOWN,
    EXPORT_HTML,
    EXPORT_CSV,
    EXPORT_TSV,
    EXPORT_JSONL,
    EXPORT_BIBTEX,
    EXPORT_RIS,
    EXPORT_RESPONSE,
    EXPORT_RESPONSE_LATEX,
    EXPORT_DIGEST,
    LISTING_TABLE,
    LISTING_TSV,
    LISTING_CSV,
    LISTING_JSON,
    LISTING_JSONL,
    EXPORT_FORMATS,
} ExportFormat;

typedef struct {
    const char *name;
    const char *extension; /* without the dot */
    const char *help;
    bool is_listing; /* a format of `list`; the others are exports, for `export` and the browser */
} ExportInfo;

const ExportInfo *export_info(ExportFormat format);
/* Looks among the listings or among the exports. An unknown name is ERROR_USAGE. */
[[nodiscard]] bool export_find(const char *name, bool is_listing, ExportFormat *format,
                               GError **error);
/* The first export whose extension the file name has. */
[[nodiscard]] bool export_for_path(const char *path, ExportFormat *format);

typedef struct {
    ExportFormat format;
    const Row *rows;
    size_t count;
    const char *path;   /* nullptr for standard output */
    GString *into;      /* takes the place of both, if set */
    const char *fields; /* for rows: "verdict,a.json.path"; nullptr for the format's usual ones */
    bool confidential;
    bool crops;            /* in HTML, a picture of what each comment cites */
    bool keeps_superseded; /* an export leaves out reviews that a newer one replaces, unless told */
    int columns;           /* a table's width; 0 for no limit */
    bool colour;           /* in a table */
    /* Called before the first review and then ten times a second.  Returning false cancels. May be
     * nullptr. */
    bool (*progress)(size_t done, size_t total, void *data);
    /* Told of each review that cannot be read, which is then left out. Where this is nullptr, such
     * a review fails the export. */
    void (*skipped)(const GError *cause, void *data);
    /* Told what was left out or cut on purpose. May be nullptr. */
    void (*notice)(const char *message, void *data);
    void *data;
} ExportRequest;

/* Refuses an input file and the marks store. */
[[nodiscard]] bool export_check_path(Desk *desk, const char *path, GError **error);

/* Streams: only the rows, and a line for each paper of a document, are held in memory. A file is
 * replaced whole or not at all, and is never one of the inputs or the marks store. Cancelling, or a
 * reader that goes away, is ERROR_CANCELLED. */
[[nodiscard]] bool desk_export(Desk *desk, const ExportRequest *request, GError **error);
