/* The fields that a record gives. table/field.h goes on with the computed ones. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef uint16_t Field;

enum : Field {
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
    RECORD_FIELD_COUNT,
};

typedef enum {
    TYPE_ID,
    TYPE_LABEL,
    TYPE_NUMBER,
    TYPE_TIME,
    TYPE_TEXT,
    TYPE_LIST,
    TYPE_FLAG,
    TYPE_ANY
} FieldType;

typedef struct {
    const char *name;    /* "confidence" */
    const char *heading; /* "Conf" */
    const char *help;
    FieldType type;
    const char *const
        *scale; /* lowest first, ending with nullptr; nullptr for a field with no scale */
    const char *undecided; /* the usual label off the scale, or nullptr */
} FieldInfo;

const FieldInfo *record_field_info(Field field);

/* A label's position on the field's scale, or -1 where it is off the scale. */
int scale_rank(const FieldInfo *info, const char *label);

/* Appends a label in the field's own spelling: " Major Revision" is major_revision.
 * A negative length means up to the first NUL. */
void label_append(GString *out, const FieldInfo *info, const char *bytes, gssize length);
