/* A row for each review, as a table, delimited text or JSON. */
#pragma once

#include "refdesk/base/json.h"
#include "refdesk/record/field.h"

/* Under the header. */
constexpr size_t SHEET_ROW_LIMIT = 1048575;

typedef enum { ROWS_TABLE, ROWS_TSV, ROWS_CSV, ROWS_JSON, ROWS_JSONL } RowSyntax;

typedef struct {
    const char *name;
    const char *heading;
    FieldType type;
    bool has_value; /* its line leaves out structure or line breaks that its value has */
} RowColumn;

/* How to lay rows out, and where their cells come from. */
typedef struct {
    RowSyntax syntax;
    const RowColumn *columns;
    size_t column_count;
    bool for_spreadsheet; /* CSV and TSV get a header, a byte-order mark and CRLF, and ids stay text
                           */
    int width;            /* of a table; 0 for no limit */
    bool colour;
    /* Appends the current row's cell as one clean line; nothing where it is missing. */
    void (*append_line)(void *data, size_t column, GString *out);
    /* A new reference to the cell of a column that has a value; nullptr where it is missing. */
    json_object *(*value)(void *data, size_t column);
    void *data;
} RowLayout;

typedef struct RowWriter RowWriter;

/* The layout must outlive the writer. A table holds its first rows back, to measure them. */
RowWriter *row_writer_new(const RowLayout *layout, GString *out);
void row_writer_add(RowWriter *writer, GString *out);
/* Returns how many cells were too long for a spreadsheet, and were cut. */
size_t row_writer_end(RowWriter *writer, GString *out);
void row_writer_free(RowWriter *writer);
