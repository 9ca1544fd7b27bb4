/* The short fields of a form that was written out as text: "Soundness: 3", or a heading above
 * "4. Weak accept". */
#pragma once

#include "line.h"
#include "refdesk/base/json.h"

/* Adds each field to the object `fields`, and appends all other lines to `rest`. */
void scores_extract(ReportText text, json_object *fields, GString *rest);
