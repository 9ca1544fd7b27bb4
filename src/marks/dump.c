#include "refdesk/marks/dump.h"

#include "refdesk/base/error.h"
#include "refdesk/base/text.h"
#include "store.h"

#include <inttypes.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* JSON cannot hold bytes that are not UTF-8, and a note typed in another encoding must survive. */
static void append_text(GString *out, const char *key, const char *text)
{
    const bool is_first = out->str[out->len - 1] == '{';
    g_string_append(g_string_append(out, is_first ? "\"" : ",\""), key);
    g_string_append(out, "\":");
    if (g_utf8_validate(text, -1, nullptr)) {
        json_append_string(out, text, strlen(text));
    } else {
        g_autofree char *encoded = g_base64_encode((const guchar *)text, strlen(text));
        g_string_append_printf(out, "{\"base64\":\"%s\"}", encoded);
    }
}

static void append_judged(GString *out, const JudgedReview *judged)
{
    append_text(g_string_append(out, ",\"review\":{"), "id", judged->id);
    append_text(out, "verdict", judged->verdict);
    append_text(out, "confidence", judged->confidence);
    if (judged->created != FACTS_NO_TIME)
        g_string_append_printf(out, ",\"created\":%" PRId64, judged->created);
    g_string_append_printf(out, ",\"majors\":%d,\"minors\":%d}", judged->majors, judged->minors);
}

static void append_item(const Item *item, void *out)
{
    g_string_append_c((GString *)out, '{');
    if (*item->paper)
        append_text(out, "paper", item->paper);
    append_text(out, "kind", item_kind_name(item->kind));
    if (*item->name)
        append_text(out, "name", item->name);
    append_text(out, "value", item->value);
    g_string_append_printf(out, ",\"changed\":%" PRId64, item->changed);
    if (item->decided)
        g_string_append_printf(out, ",\"decided\":%" PRId64, item->decided);
    const JudgedReview *judged = &item->judged;
    if (*judged->id || *judged->verdict || *judged->confidence || judged->created ||
        judged->majors || judged->minors)
        append_judged(out, judged);
    g_string_append(out, "}\n");
}

bool marks_dump(const char *path, GString *out, GError **error)
{
    Store *store = store_open(path);
    const bool is_whole = store_each(store, nullptr, append_item, out, error);
    store_free(store);
    return is_whole;
}

typedef struct {
    GArray *items;
    GStringChunk *strings;
    RestoreCounts counts;
    const char *bad_member; /* of the line being read */
} Restore;

static const char *read_text(Restore *restore, json_object *object, const char *key)
{
    json_object *value = json_member(object, key);
    size_t length = 0;
    const char *text = json_scalar(value, &length);
    const char *encoded = json_scalar(json_member(value, "base64"), nullptr);
    g_autofree char *decoded = encoded ? (char *)g_base64_decode(encoded, &length) : nullptr;
    if (decoded)
        text = decoded;
    if (value && (!text || memchr(text, '\0', length)))
        restore->bad_member = key;
    return text ? g_string_chunk_insert_len(restore->strings, text, (gssize)length) : "";
}

static int64_t read_integer(Restore *restore, json_object *object, const char *key, int64_t usual)
{
    json_object *value = json_member(object, key);
    if (value && !json_object_is_type(value, json_type_int))
        restore->bad_member = key;
    return value ? json_object_get_int64(value) : usual;
}

static JudgedReview read_judged(Restore *restore, json_object *review)
{
    return (JudgedReview){.id = read_text(restore, review, "id"),
                          .verdict = read_text(restore, review, "verdict"),
                          .confidence = read_text(restore, review, "confidence"),
                          .created = read_integer(restore, review, "created", FACTS_NO_TIME),
                          .majors = (int)read_integer(restore, review, "majors", -1),
                          .minors = (int)read_integer(restore, review, "minors", -1)};
}

static bool read_line(Restore *restore, const char *line, size_t length, GError **error)
{
    if (memchr(line, '\0', length))
        return fail(error, ERROR_FAILED, "not UTF-8 text, as a dump must be");
    g_autoptr(json_object) object = json_parse(line, length, nullptr, error);
    if (!object)
        return false;
    restore->bad_member = nullptr;
    ItemKind kind = ITEM_MARK;
    if (!item_kind_find(read_text(restore, object, "kind"), &kind) ||
        !json_object_object_get_ex(object, "value", nullptr))
        return fail(error, ERROR_FAILED, "not a line of `refdesk marks dump`, or of a newer one");
    const char *paper = read_text(restore, object, "paper");
    Item item = item_blank(paper, kind, read_text(restore, object, "name"));
    item.value = read_text(restore, object, "value");
    item.changed = read_integer(restore, object, "changed", 0);
    if (item.changed < 0)
        restore->bad_member = "changed";
    if (kind == ITEM_MARK) {
        item.decided = read_integer(restore, object, "decided", 0);
        if (json_member(object, "review"))
            item.judged = read_judged(restore, json_member(object, "review"));
    }
    if (restore->bad_member)
        return fail(error, ERROR_FAILED, "\"%s\" is not valid", restore->bad_member);
    if (!item_check(&item, error))
        return false;
    g_array_append_val(restore->items, item);
    return true;
}

static bool is_blank(const char *line, size_t length)
{
    while (length > 0 && g_ascii_isspace(line[length - 1]))
        length--;
    return length == 0;
}

static bool read_lines(Restore *restore, const char *source, const char *dump, size_t length,
                       GError **error)
{
    g_autoptr(GError) first = nullptr;
    size_t first_number = 0;
    size_t bad = 0;
    const size_t mark = strlen(BYTE_ORDER_MARK);
    size_t at = length >= mark && memcmp(dump, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
    for (size_t number = 1; at < length; number++) {
        const char *end = memchr(dump + at, '\n', length - at);
        const size_t size = end ? (size_t)(end - dump) - at : length - at;
        if (!is_blank(dump + at, size) &&
            !read_line(restore, dump + at, size, bad ? nullptr : &first) && bad++ == 0)
            first_number = number;
        at += size + 1;
    }
    return !first || fail(error, ERROR_FAILED, "%s:%zu: %s (%zu line%s left out)", source,
                          first_number, first->message, bad, text_plural(bad));
}

static void merge_items(Store *store, void *data)
{
    Restore *restore = data;
    for (guint i = 0; i < restore->items->len; i++) {
        const MergeResult result = store_merge(store, &g_array_index(restore->items, Item, i));
        restore->counts.restored += result == MERGE_TAKEN;
        restore->counts.outdated += result == MERGE_OUTDATED;
    }
}

bool marks_restore(const char *path, const char *source, const char *dump, size_t length,
                   RestoreCounts *counts, GError **error)
{
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Item));
    g_autoptr(GStringChunk) strings = g_string_chunk_new(16384);
    Restore restore = {.items = items, .strings = strings};
    g_autoptr(GError) bad_line = nullptr;
    read_lines(&restore, source, dump, length, &bad_line);

    Store *store = store_open(path);
    const bool is_saved = items->len == 0 || store_write(store, merge_items, &restore, error);
    store_free(store);
    *counts = is_saved ? restore.counts : (RestoreCounts){0};
    return is_saved && (!bad_line || fail(error, ERROR_FAILED, "%s", bad_line->message));
}
