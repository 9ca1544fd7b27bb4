#pragma once

#include "refdesk/table/papers.h"

typedef struct PaperGroups PaperGroups;

struct Table {
    Index *index;
    FieldReader readers[FIELD_COUNT + 1]; /* by family */
    GArray *in_use;                       /* by field */
    bool by_paper;
    PaperGroups *groups; /* nullptr until they are needed */
    GHashTable *memos;
    GString *scratch;
};

void papers_supply_fields(Table *table);
void paper_groups_free(PaperGroups *groups);
