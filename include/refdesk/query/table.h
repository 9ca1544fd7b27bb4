/* Every field of every row: the index's columns, joined with the marks and the catalogue.
 * What it lends lasts until the index updates or the marks change. */
#pragma once

#include "refdesk/arxiv/catalog.h"
#include "refdesk/index/index.h"
#include "refdesk/marks/marks.h"

typedef struct Table Table;

/* Borrows both. */
Table *table_new(Index *index, Marks *marks);
void table_free(Table *table);
Index *table_index(const Table *table);

/* To be called after the marks have changed: by these MarkEdit, or for nullptr in any way. */
void table_take_edits(Table *table, const GArray *edits);
/* To be called after the catalogue's file has changed. */
void table_forget_catalog(Table *table);

/* Marks that were stored under a record id move to that record's paper. Reading any does this. */
void table_join_marks(Table *table);
const PaperMarks *table_marks(Table *table, Row row);
bool table_has_any_marks(Table *table);
/* True once anything has been answered from the marks. */
bool table_has_read_marks(const Table *table);

/* nullptr where the paper has not been fetched. */
const CatalogEntry *table_catalog_entry(Table *table, Row row);

/* The key that the row's marks belong to; see facts_paper_key. */
const char *table_paper_key(const Table *table, Row row);

/* The text of a field that is neither a number nor a time; "" where it is missing. A newline
 * separates a list's items. Borrowed until the next call. */
const char *table_text(Table *table, Row row, Field field);
/* Appends any field as one clean line. */
void table_append_field(Table *table, Row row, Field field, GString *out);

/* A label as a small code, below table_label_count. Code 0 is a missing label. */
uint32_t table_label(Table *table, Row row, Field field);
size_t table_label_count(const Table *table, Field field);
const char *table_label_text(const Table *table, Field field, uint32_t code);

bool table_is_latest(Table *table, Row row);
/* True for a review made after the one that its paper's decision was made on. */
bool table_is_changed(Table *table, Row row);

/* Room for a number per row that outlasts the query that fills it, so that slow answers are
 * worked out once. New elements are 0. The caller unrefs it. */
GArray *table_memo(Table *table, const char *name);
