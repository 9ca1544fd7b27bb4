#include "refdesk/record/unpack.h"

#include <string.h>

static bool holds_container(const char *key)
{
    static const char *const keys[] = {"skeptic_critique",
                                       "referee_report",
                                       "desk_editor",
                                       "pith_extraction",
                                       "author_rebuttal",
                                       "rs_alignment",
                                       "lean_confirmation",
                                       "model_set",
                                       "supporting_citations",
                                       "major_comments",
                                       "minor_comments",
                                       "keywords",
                                       "msc",
                                       "pacs",
                                       "forward_implications",
                                       "pith_inferences",
                                       "fun_headline_variants",
                                       "fun_headline_variants_meta",
                                       nullptr};
    return g_strv_contains(keys, key);
}

/* The text of a string that starts like an object or an array, else nullptr. */
static const char *packed_text(json_object *value)
{
    if (!json_object_is_type(value, json_type_string))
        return nullptr;
    const char *text = json_object_get_string(value);
    text += strspn(text, " \t\r\n");
    return *text == '{' || *text == '[' ? text : nullptr;
}

static void unpack_members(json_object *object, int levels)
{
    if (levels == 0 || !json_object_is_type(object, json_type_object))
        return;
    json_object_iter member;
    json_object_object_foreachC (object, member) {
        const char *text = packed_text(member.val);
        json_object *value = member.val;
        if (text && holds_container(member.key)) {
            value = json_parse(text, strlen(text), nullptr, nullptr);
            if (value)
                json_object_object_add(object, member.key, value);
        } else if (json_object_is_type(value, json_type_string) &&
                   strcmp(json_object_get_string(value), "null") == 0 &&
                   holds_container(member.key)) {
            value = nullptr;
            json_object_object_add(object, member.key, nullptr);
        }
        unpack_members(value, levels - 1);
    }
}

void record_unpack(json_object *record)
{
    unpack_members(record, 2);
}

bool record_is_confidential(const char *key, json_object *value)
{
    /* Flattened exports prefix the key, and a block that did not unpack hides it in a string. */
    const char *packed = packed_text(value);
    return strstr(key, "onfidential") || (packed && strstr(packed, "confidential_remarks"));
}

void record_redact(json_object *record)
{
    for (size_t i = 0; i < json_length(record); i++) {
        if (record_is_confidential("", json_item(record, i)))
            json_object_array_put_idx(record, i, nullptr);
        record_redact(json_item(record, i));
    }
    if (!json_object_is_type(record, json_type_object))
        return;
    struct lh_entry *next = nullptr;
    for (struct lh_entry *entry = json_object_get_object(record)->head; entry; entry = next) {
        next = entry->next;
        if (record_is_confidential(lh_entry_k(entry), lh_entry_v(entry)))
            json_object_object_del(record, lh_entry_k(entry));
        else
            record_redact(lh_entry_v(entry));
    }
}
