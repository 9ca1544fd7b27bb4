/* Rows in aligned columns, for people. */
#pragma once

#include "refdesk/export/rows.h"

typedef struct Table Table;

Table *table_new(const RowLayout *layout);
void table_add(Table *table, GString *out);
void table_end(Table *table, GString *out);
void table_free(Table *table);
