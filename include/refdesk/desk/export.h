/* Writes reviews in any format: the one way out for both front ends. */
#pragma once

#include "refdesk/desk/desk.h"

typedef enum {
    FORMAT_MARKDOWN,
    FORMAT_HTML,
    FORMAT_CSV,
    FORMAT_TSV,
    FORMAT_JSONL,
    FORMAT_BIBTEX,
    FORMAT_RESPONSE,
    FORMAT_LIST_TABLE,
    FORMAT_LIST_TSV,
    FORMAT_LIST_CSV,
    FORMAT_LIST_JSON,
    FORMAT_LIST_JSONL,
    FORMAT_COUNT,
} Format;

typedef struct {
    const char *name;
    const char *extension; /* without the dot */
    const char *help;
    bool is_listing; /* a format of `list`; the others are exports, for `export` and the browser */
    bool has_rows;   /* a row of fields for each review, not the whole review */
} FormatInfo;

const FormatInfo *format_info(Format format);
/* Looks among the listings or among the exports. An unknown name is ERROR_USAGE. */
bool format_find(const char *name, bool is_listing, Format *format, GError **error);
/* The first export whose extension the file name has. */
bool format_for_path(const char *path, Format *format);

typedef struct {
    Format format;
    const Row *rows;
    size_t count;
    const char *path;   /* nullptr for standard output */
    const char *fields; /* for rows: "verdict,a.json.path"; nullptr for the format's usual ones */
    bool confidential;
    int columns; /* a table's width; 0 for no limit */
    bool colour; /* in a table */
    /* Called before the first review and then ten times a second.  Returning false cancels. May be
     * nullptr. */
    bool (*progress)(size_t done, size_t total, void *data);
    /* Told of each review that cannot be read, which is then left out. Where this is nullptr, such
     * a review fails the export. */
    void (*skipped)(const GError *cause, void *data);
    void *data;
} ExportRequest;

/* Refuses an input file and the marks store. */
bool export_check_path(Desk *desk, const char *path, GError **error);

/* Streams, in constant memory. A file is replaced whole or not at all, and is never one of the
 * inputs or the marks store. Cancelling, or a reader that goes away, is ERROR_CANCELLED. */
bool desk_export(Desk *desk, const ExportRequest *request, GError **error);
