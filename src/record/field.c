#include "refdesk/record/field.h"

#include "refdesk/base/text.h"

#include <string.h>

#define SCALE(...) .info.scale = ((const char *const[]){__VA_ARGS__, nullptr})
#define TYPE_OF(slot)                                                                              \
    ((slot) == SLOT_TEXT       ? TYPE_TEXT                                                         \
     : (slot) <= SLOT_ARXIV_ID ? TYPE_ID                                                           \
     : (slot) <= SLOT_NAME     ? TYPE_LABEL                                                        \
     : (slot) == SLOT_LIST     ? TYPE_LIST                                                         \
     : (slot) == SLOT_TIME     ? TYPE_TIME                                                         \
                               : TYPE_NUMBER)
#define FIELD_ROW(constant, member, kept_as, its_name, its_heading, its_help, ...)                 \
    {.slot = SLOT_##kept_as,                                                                       \
     .info.type = TYPE_OF(SLOT_##kept_as),                                                         \
     .info.name = its_name,                                                                        \
     .info.heading = its_heading,                                                                  \
     .info.help = its_help,                                                                        \
     __VA_ARGS__},

static const struct {
    FieldInfo info;
    FieldSlot slot;
    bool of_paper;
} fields[] = {RECORD_FIELDS(FIELD_ROW)};

const FieldInfo *record_field_info(Field field)
{
    return &fields[field].info;
}

bool record_field_is_of_paper(Field field)
{
    return fields[field].of_paper;
}

int scale_rank(const FieldInfo *info, const char *label)
{
    const char *const *scale = info->scale;
    for (int rank = 0; scale && scale[rank]; rank++) {
        if (strcmp(label, scale[rank]) == 0)
            return rank;
    }
    return -1;
}

static bool keeps_spelling(const FieldInfo *info)
{
    for (size_t i = 0; !info->scale && i < G_N_ELEMENTS(fields); i++) {
        if (info == &fields[i].info)
            return fields[i].slot == SLOT_NAME;
    }
    return false;
}

void label_append(GString *out, const FieldInfo *info, const char *bytes, gssize length)
{
    const size_t start = out->len;
    text_append_line(out, bytes, length);
    if (keeps_spelling(info))
        return;
    const bool upper = info->scale && g_ascii_isupper(info->scale[0][0]);
    if (!g_str_is_ascii(out->str + start)) {
        g_autofree char *plain = g_utf8_normalize(out->str + start, -1, G_NORMALIZE_NFKC);
        g_autofree char *cased = upper ? g_utf8_strup(plain, -1) : g_utf8_strdown(plain, -1);
        text_append_line(g_string_truncate(out, start), cased, -1);
    }
    if (out->len > start + 1 && out->str[out->len - 1] == '.')
        g_string_truncate(out, out->len - 1);
    for (char *at = out->str + start; *at; at++) {
        if (*at == ' ' || *at == '-')
            *at = '_';
        else if (upper ? g_ascii_islower(*at) : g_ascii_isupper(*at))
            *at ^= 'a' ^ 'A';
    }
    const bool is_true = strcmp(out->str + start, "true") == 0;
    if ((is_true || strcmp(out->str + start, "false") == 0) && scale_rank(info, "yes") >= 0)
        g_string_append(g_string_truncate(out, start), is_true ? "yes" : "no");
}
