/* The cells that a list of fields and JSON paths names, taken from the desk. */
#pragma once

#include "refdesk/desk/export.h"
#include "refdesk/export/rows.h"

typedef struct Cells Cells;

/* A name that is neither a field nor a member of the requested reviews is ERROR_USAGE. */
[[nodiscard]] Cells *cells_new(Desk *desk, const ExportRequest *request, const char *fields,
                               GError **error);
void cells_free(Cells *cells);

/* Fills in the layout's columns and callbacks. */
void cells_describe(Cells *cells, RowLayout *layout);
/* The steps of each JSON path among the cells; with none, the record is not needed. */
const GPtrArray *cells_paths(const Cells *cells);

/* As index_prefetch. */
void cells_prefetch(const Cells *cells, const Row *rows, size_t count);
/* Makes the row current. `values` has one for each path, and is borrowed. */
void cells_move(Cells *cells, Row row, json_object *values);
