/* Type-checked access to json-c trees. Every function takes nullptr and values of the wrong type.
 */
#pragma once

#include <glib.h>
#include <json.h>

enum { JSON_DEPTH_LIMIT = 200 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)

/* Parses exactly one object or array. On failure `error_offset`, if given, is where it stopped. */
json_object *json_parse(const char *bytes, size_t length, size_t *error_offset, GError **error);

/* These borrow from the tree, and give nullptr or 0 where there is no such thing. */
json_object *json_member(json_object *object, const char *key);
size_t json_length(json_object *array);
json_object *json_item(json_object *array, size_t position);
/* A string, or a number or boolean as it was spelt. Not cleaned. `length` may be nullptr. */
const char *json_scalar(json_object *value, size_t *length);

/* The keys and positions of a path such as "comments[0].section", where ".0" is "[0]". The caller
 * frees them with g_strfreev. */
char **json_path_steps(const char *path);

/* Appends valid JSON on one line: non-finite numbers become null, and characters that are not
 * clean text (base/text.h) become \u escapes. */
void json_append(GString *out, json_object *value);
void json_append_string(GString *out, const char *bytes, size_t length);
