/* The one table of fields: what lists show, sorts order and queries test. */
#pragma once

#include <glib.h>

typedef enum {
    FIELD_ID,
    FIELD_ARXIV_ID,
    FIELD_VERSION,
    FIELD_VERDICT,
    FIELD_CONFIDENCE,
    FIELD_NOVELTY,
    FIELD_RISK,
    FIELD_RECOMMENDATION,
    FIELD_SKEPTIC,
    FIELD_KIND,
    FIELD_MAJORS,
    FIELD_MINORS,
    FIELD_CREATED,
    FIELD_MODEL,
    FIELD_KEYWORD,
    FIELD_SUMMARY,
    FIELD_TITLE,
    FIELD_AUTHOR,
    FIELD_CATEGORY,
    FIELD_MARK,
    FIELD_NOTE,
    FIELD_TAG,
    FIELD_COUNT,
} Field;

typedef enum { TYPE_ID, TYPE_LABEL, TYPE_NUMBER, TYPE_TIME, TYPE_TEXT, TYPE_LIST } FieldType;

typedef struct {
    const char *name;    /* "confidence" */
    const char *heading; /* "Conf" */
    const char *help;
    FieldType type;
    const char *const
        *scale; /* lowest first, ending with nullptr; nullptr for a field with no scale */
    const char *undecided; /* the usual label off the scale, or nullptr */
} FieldInfo;

const FieldInfo *field_info(Field field);
bool field_find(const char *name, Field *field);
/* The same for a name that a user typed: an unknown one is ERROR_USAGE, with a suggestion. */
bool field_parse(const char *name, Field *field, GError **error);
/* Ends with nullptr. */
const char *const *field_names(void);

/* A label's position on the field's scale, or -1 where it is off the scale. */
int field_rank(Field field, const char *label);

/* Appends a label in the field's own spelling: " Major Revision" is major_revision.
 * A negative length means up to the first NUL. */
void field_append_label(GString *out, Field field, const char *bytes, gssize length);
