#include "refdesk/input/tape.h"

#include "refdesk/base/json.h"
#include "refdesk/base/text.h"

#include <math.h>

void tape_append_key(GString *out, const TapeNode *node)
{
    if (node && node->key)
        scan_unescape(out, node->key, node->key_length);
}

char *tape_key(const TapeNode *node)
{
    g_autoptr(GString) key = g_string_new(nullptr);
    tape_append_key(key, node);
    return text_line(key->str, (gssize)key->len);
}

static bool has_key(const TapeNode *node, const char *key, size_t length)
{
    if (!node->key_has_escapes)
        return node->key_length == length && node->key && memcmp(node->key, key, length) == 0;
    g_autoptr(GString) plain = g_string_new(nullptr);
    tape_append_key(plain, node);
    return plain->len == length && memcmp(plain->str, key, length) == 0;
}

bool tape_has_key(const TapeNode *node, const char *key)
{
    return node && has_key(node, key, strlen(key));
}

static const TapeNode *find_member(const TapeNode *object, const char *key, size_t length)
{
    const TapeNode *found = nullptr;
    for (const TapeNode *each = tape_first(object); each; each = tape_next(object, each))
        found = has_key(each, key, length) ? each : found;
    return found;
}

const TapeNode *tape_member(const TapeNode *object, const char *key)
{
    return find_member(object, key, strlen(key));
}

const TapeNode *tape_at(const TapeNode *node, const char *path)
{
    if (!node || !*path)
        return node;
    const size_t length = strcspn(path, ".");
    const char *rest = path + length + (path[length] == '.');
    if (length != 1 || *path != '*')
        return tape_at(find_member(node, path, length), rest);
    const TapeNode *found = nullptr;
    for (const TapeNode *each = tape_first(node); each && !found; each = tape_next(node, each))
        found = tape_at(each, rest);
    return found;
}

void tape_collect(const TapeNode *node, char *const *steps, GPtrArray *found)
{
    if (node && !*steps)
        g_ptr_array_add(found, (void *)(uintptr_t)node);
    if (!node || !*steps)
        return;
    const bool is_star = strcmp(*steps, "*") == 0;
    guint64 wanted = 0;
    if (!is_star && (node->kind != TAPE_ARRAY ||
                     !g_ascii_string_to_unsigned(*steps, 10, 0, G_MAXINT, &wanted, nullptr))) {
        tape_collect(tape_member(node, *steps), steps + 1, found);
        return;
    }
    guint64 position = 0;
    for (const TapeNode *each = tape_first(node); each; each = tape_next(node, each)) {
        if (is_star || position++ == wanted)
            tape_collect(each, steps + 1, found);
    }
}

const char *tape_scalar(const TapeNode *node, GString *scratch, size_t *length)
{
    *length = 0;
    if (!node || node->kind == TAPE_NULL || node->kind > TAPE_STRING)
        return nullptr;
    const size_t quote = node->kind == TAPE_STRING;
    *length = node->length - 2 * quote;
    if (!node->has_escapes)
        return node->bytes + quote;
    scan_unescape(g_string_truncate(scratch, 0), node->bytes + quote, *length);
    *length = scratch->len;
    return scratch->str;
}

bool tape_append_scalar(GString *out, const TapeNode *node)
{
    if (!node || node->kind == TAPE_NULL || node->kind > TAPE_STRING)
        return false;
    const size_t quote = node->kind == TAPE_STRING;
    scan_unescape(out, node->bytes + quote, node->length - 2 * quote);
    return true;
}

char *tape_text(const TapeNode *node)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    tape_append_scalar(text, node);
    return g_strstrip(text_clean(text->str, (gssize)text->len));
}

double tape_number(const TapeNode *node)
{
    g_autofree char *text = tape_text(node);
    char *end = nullptr;
    const double number = g_ascii_strtod(text, &end);
    return end > text && !*end && isfinite(number) ? number : (double)NAN;
}

/* An id such as 0704.0001 is read as a number, but is none in JSON. */
static bool needs_quotes(const TapeNode *node)
{
    const char *digits = node->bytes + (*node->bytes == '-');
    return node->kind == TAPE_STRING || (digits[0] == '0' && g_ascii_isdigit(digits[1]));
}

static void append_key(GString *out, const TapeNode *member, GString *scratch)
{
    tape_append_key(g_string_truncate(scratch, 0), member);
    json_append_string(out, scratch->str, scratch->len);
    g_string_append_c(out, ':');
}

static void append_json(GString *out, const TapeNode *node, bool confidential, GString *scratch)
{
    if (!node || node->kind == TAPE_NULL || (node->withheld && !confidential)) {
        g_string_append(out, "null");
        return;
    }
    size_t length = 0;
    const char *scalar = tape_scalar(node, scratch, &length);
    if (scalar) {
        if (needs_quotes(node))
            json_append_string(out, scalar, length);
        else
            g_string_append_len(out, scalar, (gssize)length);
        return;
    }
    const size_t start = g_string_append_c(out, *node->bytes)->len;
    for (const TapeNode *each = tape_first(node); each; each = tape_next(node, each)) {
        if (each->key && each->withheld && !confidential)
            continue;
        if (out->len > start)
            g_string_append_c(out, ',');
        if (each->key)
            append_key(out, each, scratch);
        append_json(out, each, confidential, scratch);
    }
    g_string_append_c(out, node->kind == TAPE_OBJECT ? '}' : ']');
}

void tape_append_json(GString *out, const TapeNode *node, bool confidential)
{
    g_autoptr(GString) scratch = g_string_new(nullptr);
    append_json(out, node, confidential, scratch);
}

void tape_append_member(GString *out, const TapeNode *member, bool confidential)
{
    g_autoptr(GString) scratch = g_string_new(nullptr);
    append_key(out, member, scratch);
    append_json(out, member, confidential, scratch);
}
