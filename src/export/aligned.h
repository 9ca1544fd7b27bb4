/* Rows in aligned columns, for people. */
#pragma once

#include "refdesk/export/rows.h"

typedef struct Aligned Aligned;

Aligned *aligned_new(const RowLayout *layout);
void aligned_add(Aligned *table, GString *out);
void aligned_end(Aligned *table, GString *out);
void aligned_free(Aligned *table);
