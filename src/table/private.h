#pragma once

#include "refdesk/table/papers.h"

typedef struct PaperGroups PaperGroups;

struct Table {
    Index *index;
    FieldReader readers[FIELD_COUNT + 1]; /* by family */
    GArray *in_use;                       /* by field */
    FieldProgress progress;               /* `changed` is what table_advance has yet to tell */
    bool by_paper;
    PaperGroups *groups;      /* nullptr until they are needed */
    PaperGroups *first_paper; /* likewise, and only of the first paper that was asked for */
    GArray *paths;            /* by field, from FIELD_COUNT on; see paths.c */
    GHashTable *memos;
    GString *scratch;
};

/* With as few digits as read back to the same number. */
void table_append_number(GString *out, double number);

/* summary.c: a paper's fields, from those of its current reviews. */
void papers_supply_fields(Table *table);
/* The middle one on the field's scale, or the lower of two; else the first that there is. */
uint32_t papers_label(Table *table, Row row, Field field);
/* Each that occurs, on a line of its own. */
const char *papers_list_labels(Table *table, Row row, Field field, GString *out);

/* paths.c: the fields that are JSON paths. */
void paths_supply_fields(Table *table);

void paper_groups_free(PaperGroups *groups);
