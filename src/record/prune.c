#include "refdesk/record/prune.h"

#include "refdesk/input/scan.h"

static const char *skip_space(const char *at)
{
    while (scan_is_space(*at))
        at++;
    return at;
}

/* Returns the comma or bracket that follows the value, or nullptr. */
static const char *skip_value(const char *at)
{
    Scan scan = {0};
    for (int depth = 0; at && *at;) {
        if (*at == '"') {
            at = scan_string(&scan, at);
            continue;
        }
        depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        if (depth < 0 || (depth == 0 && *at == ','))
            return at;
        at++;
    }
    return nullptr;
}

typedef enum { NEED_NOTHING, NEED_SOME, NEED_ALL } Need;

/* Paths are not told apart by their earlier keys, which at worst keeps a member too many. */
static Need need_of(const GPtrArray *paths, guint depth, const char *key, size_t length)
{
    Need need = NEED_NOTHING;
    for (guint i = 0; i < paths->len; i++) {
        char **path = paths->pdata[i];
        guint known = 0;
        while (known < depth && path[known])
            known++;
        if (path[known] && *path[known] == *key && strlen(path[known]) == length &&
            memcmp(path[known], key, length) == 0)
            need = MAX(need, path[known + 1] ? NEED_SOME : NEED_ALL);
    }
    /* What a key with an escape spells is left to json-c. */
    return memchr(key, '\\', length) ? NEED_ALL : need;
}

/* Returns where the object ends, or nullptr where it is not sound after all. */
static const char *prune_object(GString *out, const char *at, const GPtrArray *paths, guint depth)
{
    const size_t start = g_string_append_c(out, '{')->len;
    for (const char *key = nullptr; at && *at != '}' && *(key = skip_space(at + 1)) == '"';) {
        const char *key_end = scan_string(&(Scan){0}, key);
        if (!key_end)
            return nullptr;
        const char *value = skip_space(skip_space(key_end) + 1);
        const Need need = need_of(paths, depth, key + 1, (size_t)(key_end - key) - 2);
        if (need != NEED_NOTHING)
            g_string_append_len(out->len > start ? g_string_append_c(out, ',') : out, key,
                                value - key);
        if (need == NEED_SOME && *value == '{') {
            at = prune_object(out, value, paths, depth + 1);
            at = at ? skip_space(at) : nullptr;
        } else if ((at = skip_value(value)) && need != NEED_NOTHING) {
            g_string_append_len(out, value, at - value);
        }
    }
    g_string_append_c(out, '}');
    return at && (at = strchr(at, '}')) ? at + 1 : nullptr;
}

void record_prune(GString *out, const GString *record, const GPtrArray *paths)
{
    const size_t start = out->len;
    bool needs_all = *record->str != '{';
    for (guint i = 0; i < paths->len; i++)
        needs_all |= !*(char **)paths->pdata[i];
    if (needs_all || !prune_object(out, record->str, paths, 0))
        g_string_append_len(g_string_truncate(out, start), record->str, (gssize)record->len);
}
