/* Every field of every row: the index's columns, joined with the readers of computed fields.
 * One thread uses a Table. What it lends lasts until the index updates or the next call. */
#pragma once

#include "refdesk/index/index.h"
#include "refdesk/table/field.h"

typedef struct Table Table;

/* Borrows the index. */
Table *table_new(Index *index);
void table_free(Table *table);
Index *table_index(const Table *table);

typedef struct {
    const Row *rows;
    size_t count;
} RowSpan;

typedef struct {
    bool changed; /* values have changed since the last call */
    bool pending; /* and more are being worked out */
} FieldProgress;

/* How a computed field is read. Each function may be nullptr, and is given `data`. A field without
 * a reader is missing in every row. "mark.NAME" goes to the reader of FIELD_MARK. A reader for a
 * record's number or text stands in for the index. */
typedef struct {
    /* A number, a time in microseconds, a flag as 0 or 1, or a label's rank on the field's scale.
     * NAN where it is missing. */
    double (*number)(void *data, Row row, Field field);
    /* Any other type, as clean text with a newline between a list's items; "" where it is missing.
     * `scratch` is empty, and may hold the answer. */
    const char *(*text)(void *data, Row row, Field field, GString *scratch);
    /* Rows that were sorted in the background: by falling number, then as in the input. */
    RowSpan (*descending)(void *data);
    /* True where it is known to have nothing to add to any row. */
    bool (*is_blank)(void *data, Field field);
    /* For work in the background, once the field is in use: starts whatever is out of date, waits
     * for it up to `milliseconds`, and takes in what is done. */
    FieldProgress (*advance)(void *data, Field field, int milliseconds);
    /* Once the input is read: ERROR_USAGE where a spelt-out field names nothing. */
    bool (*check)(void *data, Field field, GError **error);
    void *data;
} FieldReader;

void table_supply(Table *table, Field field, const FieldReader *reader);

/* Puts a field in use, as reading it does too. */
void table_use(Table *table, Field field);
bool table_uses(const Table *table, Field field);
/* Advances every field in use. */
FieldProgress table_advance(Table *table, int milliseconds);
/* As the last table_advance found it; true too where a field has come into use since. */
bool table_is_pending(const Table *table);
[[nodiscard]] bool table_check(Table *table, Field field, GError **error);
/* True where it is known, at no cost for each row, that no row has a value. */
bool table_is_blank(Table *table, Field field);

/* Whether a row stands for its whole paper. See papers.h. */
void table_set_by_paper(Table *table, bool by_paper);
bool table_is_by_paper(const Table *table);

/* Every review, or by paper every lead, in the input's order. */
RowSpan table_rows(Table *table);
/* The reviews that a row stands for: itself, which is then borrowed, or its paper's current ones.
 */
RowSpan table_reviews(Table *table, const Row *row);
/* True where the index's own column holds the field's value for each review. */
bool table_is_indexed(const Table *table, Field field);

/* As FieldReader's `number` and `text`. The text of a label is its name. */
double table_number(Table *table, Row row, Field field);
const char *table_text(Table *table, Row row, Field field);
/* As FieldReader's. It may lack some rows, or all. */
RowSpan table_descending(Table *table, Field field);
/* By paper, true where it is for any current review. */
bool table_flag(Table *table, Row row, Field field);
/* Appends any field as one clean line. */
void table_append_field(Table *table, Row row, Field field, GString *out);

/* A label as a small code, below table_label_count. Code 0 is a missing label. By paper it is the
 * middle one of the reviews'. */
uint32_t table_label(Table *table, Row row, Field field);
size_t table_label_count(const Table *table, Field field);
const char *table_label_text(const Table *table, Field field, uint32_t code);

/* The key that the row's marks belong to; "" where it has none. */
const char *table_paper_key(const Table *table, Row row);

/* Room for a number per row that outlasts the query that fills it, so that slow answers are
 * worked out once. New elements are 0. The caller unrefs it. */
GArray *table_memo(Table *table, const char *name);
