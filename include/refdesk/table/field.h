/* Every name that a query, a sort, a facet, a column or an export can read: the record's own
 * fields, the computed ones below, and those that a user spells out, which get their numbers as
 * they are met and keep them until the program ends. */
#pragma once

#include "refdesk/record/field.h"

enum : Field {
    FIELD_CATEGORY = RECORD_FIELD_COUNT,
    FIELD_REVIEWS,
    FIELD_RATINGS,
    FIELD_SPREAD,
    FIELD_MARK,
    FIELD_TEAM,
    FIELD_FINAL,
    FIELD_DECIDED,
    FIELD_NOTE,
    FIELD_TAG,
    FIELD_RELEVANCE,
    FIELD_UNFOUND,
    FIELD_IS_DISPUTED,
    FIELD_IS_LATEST,
    FIELD_IS_NEW,
    FIELD_IS_CHANGED,
    FIELD_IS_READ,
    FIELD_IS_UNREAD,
    FIELD_IS_CONFLICT,
    FIELD_COUNT, /* of the fixed fields; it is no field itself */
};

const FieldInfo *field_info(Field field);

/* A fixed field, or "mark.NAME". */
[[nodiscard]] bool field_find(const char *name, Field *field);
/* The same for a name that a user typed, where any other name is a JSON path. One that looks like
 * a slip for a field is ERROR_USAGE, with a suggestion, unless it starts with a dot. */
[[nodiscard]] bool field_parse(const char *name, Field *field, GError **error);
/* Of the fixed fields. Ends with nullptr. */
const char *const *field_names(void);

/* FIELD_MARK for "mark.ann", FIELD_COUNT for a path, and a fixed field for itself. */
Field field_family(Field field);
/* "ann" for "mark.ann", the path for a path, and nullptr for a fixed field. */
const char *field_argument(Field field);

/* A label's position on the field's scale, or -1 where it is off the scale. */
int field_rank(Field field, const char *label);
