#include "support/records.h"

#include "support/support.h"

#include <json.h>

static bool is_position(const char *step, guint64 *position)
{
    return g_ascii_string_to_unsigned(step, 10, 0, G_MAXINT, position, nullptr);
}

static void put(json_object *parent, char **steps, json_object *value)
{
    guint64 position = 0;
    guint64 next = 0;
    const bool in_array = is_position(steps[0], &position);
    json_object *child = value;
    if (steps[1]) {
        child = json_object_get(in_array ? json_object_array_get_idx(parent, position)
                                         : json_object_object_get(parent, steps[0]));
        if (!child)
            child =
                is_position(steps[1], &next) ? json_object_new_array() : json_object_new_object();
        put(child, steps + 1, value);
    }
    if (in_array)
        json_object_array_put_idx(parent, position, child);
    else
        json_object_object_add(parent, steps[0], child);
}

char *record_of(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *description = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_object *record = json_object_new_object();
    g_auto(GStrv) members = g_strsplit(description, " | ", -1);
    for (char **member = members; *member; member++) {
        char *sign = strchr(*member, '=');
        ck_assert_msg(sign && sign > *member, "no path in \"%s\"", *member);
        const bool is_json = sign[-1] == ':';
        sign[-is_json] = '\0';
        g_auto(GStrv) steps = g_strsplit(*member, ".", -1);
        put(record, steps,
            is_json ? json_tokener_parse(sign + 1) : json_object_new_string(sign + 1));
    }
    char *text = g_strdup(json_object_to_json_string_ext(record, JSON_C_TO_STRING_NOSLASHESCAPE));
    json_object_put(record);
    return text;
}

void write_record_list(const char *path, const char *const *descriptions)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    for (; *descriptions; descriptions++) {
        g_autofree char *record = record_of("%s", *descriptions);
        g_string_append_printf(text, "%s\n", record);
    }
    write_file(path, text->str);
}
