#include "refdesk/base/json.h"

#include "refdesk/base/error.h"
#include "refdesk/base/text.h"

#include <math.h>
#include <string.h>

static void free_tokener(void *tokener)
{
    json_tokener_free(tokener);
}

static json_tokener *thread_tokener(void)
{
    static GPrivate slot = G_PRIVATE_INIT(free_tokener);
    json_tokener *tokener = g_private_get(&slot);
    if (!tokener) {
        /* Not strict: json-c 0.18 then refuses all text beyond ASCII. Records are checked as they
         * are skimmed. */
        tokener = json_tokener_new_ex(JSON_DEPTH_LIMIT);
        g_private_set(&slot, tokener);
    }
    return tokener;
}

json_object *json_parse(const char *bytes, size_t length, size_t *error_offset, GError **error)
{
    json_tokener *tokener = thread_tokener();
    json_object *value = json_tokener_parse_ex(tokener, bytes, (int)MIN(length, G_MAXINT - 1));
    const enum json_tokener_error cause = json_tokener_get_error(tokener);
    const size_t stop = json_tokener_get_parse_end(tokener);
    json_tokener_reset(tokener);
    if (error_offset)
        *error_offset = stop;
    const bool is_container =
        json_object_is_type(value, json_type_object) || json_object_is_type(value, json_type_array);
    if (cause == json_tokener_success && is_container && stop >= length)
        return value;

    json_object_put(value);
    if (cause == json_tokener_continue)
        fail(error, ERROR_FAILED, "the JSON is cut off");
    else if (cause == json_tokener_error_depth)
        fail(error, ERROR_FAILED, "nested deeper than the limit of %d levels", JSON_DEPTH_LIMIT);
    else if (cause == json_tokener_success)
        fail(error, ERROR_FAILED, "not one JSON object or array");
    else
        fail(error, ERROR_FAILED, "bad JSON: %s", json_tokener_error_desc(cause));
    return nullptr;
}

json_object *json_member(json_object *object, const char *key)
{
    json_object *value = nullptr;
    json_object_object_get_ex(object, key, &value);
    return value;
}

char **json_path_steps(const char *path)
{
    char **steps = g_strsplit_set(path, ".[]", -1);
    char **kept = steps;
    for (char **step = steps; *step; step++) {
        if (**step)
            *kept++ = *step;
        else
            g_free(*step);
    }
    *kept = nullptr;
    return steps;
}

size_t json_length(json_object *array)
{
    return json_object_is_type(array, json_type_array) ? json_object_array_length(array) : 0;
}

json_object *json_item(json_object *array, size_t position)
{
    return position < json_length(array) ? json_object_array_get_idx(array, position) : nullptr;
}

const char *json_scalar(json_object *value, size_t *length)
{
    const json_type type = json_object_get_type(value);
    const bool is_scalar = type == json_type_string || type == json_type_int ||
                           type == json_type_boolean ||
                           (type == json_type_double && isfinite(json_object_get_double(value)));
    const char *text = is_scalar ? json_object_get_string(value) : nullptr;
    if (length && type == json_type_string)
        *length = (size_t)json_object_get_string_len(value);
    else if (length)
        *length = text ? strlen(text) : 0;
    return text;
}

static void append_plain(GString *out, const char *bytes, size_t length)
{
    if (!memchr(bytes, '"', length) && !memchr(bytes, '\\', length)) {
        g_string_append_len(out, bytes, (gssize)length);
        return;
    }
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] == '"' || bytes[i] == '\\')
            g_string_append_c(out, '\\');
        g_string_append_c(out, bytes[i]);
    }
}

void json_append_string(GString *out, const char *bytes, size_t length)
{
    g_string_append_c(out, '"');
    for (const char *end = bytes + length; bytes < end;) {
        const size_t plain = text_plain_length(bytes, (size_t)(end - bytes));
        append_plain(out, bytes, plain);
        bytes += plain;
        if (bytes == end)
            break;
        gunichar character = 0;
        bytes += text_decode(bytes, (size_t)(end - bytes), &character);
        if (character == '\n')
            g_string_append(out, "\\n");
        else if (text_stand_in(character) != character)
            g_string_append_printf(out, "\\u%04x", character);
        else
            g_string_append_unichar(out, character);
    }
    g_string_append_c(out, '"');
}

static void append_members(GString *out, json_object *object)
{
    g_string_append_c(out, '{');
    const size_t start = out->len;
    json_object_iter member;
    json_object_object_foreachC (object, member) {
        if (out->len > start)
            g_string_append_c(out, ',');
        json_append_string(out, member.key, strlen(member.key));
        json_append(g_string_append_c(out, ':'), member.val);
    }
    g_string_append_c(out, '}');
}

void json_append(GString *out, json_object *value)
{
    size_t length = 0;
    const char *scalar = json_scalar(value, &length);
    if (json_object_is_type(value, json_type_object)) {
        append_members(out, value);
    } else if (json_object_is_type(value, json_type_array)) {
        g_string_append_c(out, '[');
        for (size_t i = 0; i < json_length(value); i++)
            json_append(i ? g_string_append_c(out, ',') : out, json_item(value, i));
        g_string_append_c(out, ']');
    } else if (!scalar) {
        g_string_append(out, "null");
    } else if (json_object_is_type(value, json_type_string) ||
               (scalar[0] == '0' && g_ascii_isdigit(scalar[1]))) {
        /* json-c accepts an id such as 0704.0001 as a number; JSON does not. */
        json_append_string(out, scalar, length);
    } else {
        g_string_append(out, scalar);
    }
}
