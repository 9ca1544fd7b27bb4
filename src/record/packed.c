#include "packed.h"

#include "refdesk/base/json.h"

constexpr int PACKED_DEPTH = 2;
static const char fence[] = "```";

static char *strip_fence(char *text)
{
    text = g_strstrip(text);
    if (!g_str_has_prefix(text, fence) || !g_str_has_suffix(text + strlen(fence), fence))
        return text;
    text[strlen(text) - strlen(fence)] = '\0';
    text += strlen(fence);
    while (g_ascii_isalpha(*text))
        text++;
    return g_strstrip(text);
}

/* json-c also reads what Python prints, with single quotes. */
static bool append_unpacked(GString *out, const TapeNode *string)
{
    g_autoptr(GString) packed = g_string_new(nullptr);
    tape_append_scalar(packed, string);
    const char *text = strip_fence(packed->str);
    if (!*text || (!strchr("{[\"", *text) && strcmp(text, "null") != 0))
        return false;
    g_autofree char *listed = g_strconcat("[", text, "]", nullptr);
    g_autoptr(json_object) list = json_parse(listed, strlen(listed), nullptr, nullptr);
    json_object *value = json_item(list, 0);
    const char *inner = json_scalar(value, nullptr);
    if (json_length(list) != 1 || (inner && !strchr("{[\"`", inner[strspn(inner, " \r\n")])))
        return false;
    json_append(out, value);
    return true;
}

static bool may_be_packed(const Dialect *dialect, const TapeNode *node)
{
    static const bool starts[256] = {
        ['{'] = true, ['['] = true, ['`'] = true, ['\\'] = true, [' '] = true};
    if (node->kind != TAPE_STRING || (!starts[(guchar)node->bytes[1]] &&
                                      (node->length != strlen("'null'") || node->bytes[1] != 'n')))
        return false;
    for (const char *const *key = dialect->packed; *key; key++) {
        if (tape_has_key(node, *key))
            return true;
    }
    return false;
}

typedef struct {
    const Dialect *dialect;
    GString *out;     /* nullptr until there is something to put back */
    const char *done; /* how far the old text has been copied */
    bool changed;
} Restoring;

static void restore_members(Restoring *restoring, const TapeNode *object, int depth)
{
    for (const TapeNode *each = tape_first(object); each; each = tape_next(object, each)) {
        if (each->kind == TAPE_OBJECT && depth < PACKED_DEPTH)
            restore_members(restoring, each, depth + 1);
        if (!may_be_packed(restoring->dialect, each))
            continue;
        restoring->out = restoring->out ? restoring->out : g_string_new(nullptr);
        g_string_append_len(restoring->out, restoring->done, each->bytes - restoring->done);
        const bool is_unpacked = append_unpacked(restoring->out, each);
        restoring->done = each->bytes + (is_unpacked ? each->length : 0);
        restoring->changed |= is_unpacked;
    }
}

GString *packed_restore(const Dialect *dialect, const TapeNode *top)
{
    Restoring restoring = {.dialect = dialect, .done = top->bytes};
    if (dialect->packed)
        restore_members(&restoring, top, 1);
    if (restoring.changed)
        return g_string_append_len(restoring.out, restoring.done,
                                   top->bytes + top->length - restoring.done);
    if (restoring.out)
        g_string_free(restoring.out, TRUE);
    return nullptr;
}
