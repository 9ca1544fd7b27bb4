#pragma once

#include "refdesk/base/json.h"

/* Dataframe exports write a nested block as a JSON string. This puts the blocks back, in place. */
void record_unpack(json_object *record);

/* Removes confidential remarks from an unpacked record, at any depth. */
void record_redact(json_object *record);

/* Whether a member is, or holds as text, confidential remarks. */
bool record_is_confidential(const char *key, json_object *value);
