#pragma once

#include "refdesk/marks/sheet.h"

/* Appends the whole record as a line of JSON, with the user's marks as its member "refdesk". */
void record_append_line(GString *out, const Review *review, const MarkSheet *sheet,
                        bool confidential);

/* A new JSON array of the strings, which end with nullptr. */
json_object *record_new_list(const char *const *items);
