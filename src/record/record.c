#include "refdesk/record/record.h"

#include "grammar.h"
#include "packed.h"
#include "refdesk/base/error.h"
#include "refdesk/record/confidential.h"

constexpr int PACKING_LIMIT = 6;

void record_clear(Record *record)
{
    tape_clear(&record->tape);
    g_clear_pointer(&record->items, g_ptr_array_unref);
    g_bytes_unref(record->text);
    if (record->scratch)
        g_string_free(record->scratch, TRUE);
    *record = (Record){};
}

/* Takes over `text`. */
static bool read_own(Record *record, GString *text)
{
    const size_t length = text->len;
    g_string_append_len(text, (char[SCAN_PADDING]){}, SCAN_PADDING);
    g_bytes_unref(record->text);
    record->text = g_string_free_to_bytes(text);
    return tape_read(&record->tape, g_bytes_get_data(record->text, nullptr), length);
}

static bool check_tape(const Tape *tape, GError **error)
{
    if (tape->scan.cause)
        return fail(error, ERROR_FAILED, "%s", tape->scan.cause);
    return tape->count <= TAPE_NODE_LIMIT ||
           fail(error, ERROR_FAILED, "the record has more values than the limit of %zu",
                TAPE_NODE_LIMIT);
}

static void add_item(void *items, uint64_t, const TapeNode *value)
{
    if (value->kind == TAPE_OBJECT)
        g_ptr_array_add(items, (void *)(uintptr_t)value);
}

static void find_items(Record *record)
{
    const Dialect *dialect = record->dialect;
    const TapeNode *top = record->tape.nodes;
    if (!dialect->nests)
        finder_walk(grammar_of(dialect)->items, nullptr, top, add_item, record->items);
    for (const TapeNode *each = top; dialect->nests && each < top + top->span; each++) {
        if (each == top || (each->span > 2 && record_recognise(each, false) == dialect))
            add_item(record->items, 0, each);
    }
}

bool record_accept(Record *record, const Dialect *dialect, GError **error)
{
    if (!record->items) {
        record->items = g_ptr_array_new();
        record->scratch = g_string_new(nullptr);
    }
    g_ptr_array_set_size(record->items, 0);
    record->dialect = dialect;
    record->is_marked = false;
    for (int layer = 0; check_tape(&record->tape, error); layer++) {
        GString *restored =
            layer < PACKING_LIMIT ? packed_restore(dialect, record->tape.nodes) : nullptr;
        if (!restored) {
            find_items(record);
            return record->items->len <= RECORD_ITEM_LIMIT ||
                   fail(error, ERROR_FAILED,
                        "the record has more reviews and notes than the limit of %u",
                        RECORD_ITEM_LIMIT);
        }
        if (!read_own(record, restored))
            return check_tape(&record->tape, error);
    }
    return false;
}

bool record_load(Record *record, GString *text, GError **error)
{
    const size_t length = text->len;
    const bool is_json = read_own(record, text) && record->tape.nodes->kind == TAPE_OBJECT;
    if (!is_json) {
        GString *json = g_string_new(nullptr);
        if (!dialect_convert_text(g_bytes_get_data(record->text, nullptr), length, true, json)) {
            g_string_free(json, TRUE);
            return check_tape(&record->tape, error) &&
                   fail(error, ERROR_FAILED, "this is not a review");
        }
        read_own(record, json);
    }
    if (!check_tape(&record->tape, error))
        return false;
    const Dialect *dialect = record_recognise(record->tape.nodes, true);
    return record_accept(record, dialect ? dialect : dialects[0], error);
}

RecordItem record_item(const Record *record, size_t number)
{
    return (RecordItem){record->tape.nodes, record->items->pdata[number], (int)number};
}

void record_mark(Record *record)
{
    TapeNode *top = record->tape.nodes;
    if (!record->is_marked)
        confidential_mark(record->dialect, top, top, top + top->span);
    record->is_marked = true;
}

void record_collect(Record *record, size_t number, char *const *steps, GPtrArray *found)
{
    const RecordItem item = record_item(record, number);
    const guint before = found->len;
    tape_collect(item.node, steps, found);
    if (found->len == before && item.node != item.top && !record_recognise(item.node, false))
        tape_collect(item.top, steps, found);
    if (found->len == before)
        return;
    const TapeNode *last = found->pdata[found->len - 1];
    /* A record of many items is asked for each, and is better marked once. */
    if (record->items->len > 1)
        record_mark(record);
    if (!record->is_marked)
        confidential_mark(record->dialect, record->tape.nodes, found->pdata[before],
                          last + last->span);
    for (guint i = before; i < found->len; i++)
        found->pdata[i] = (void *)(uintptr_t)dialect_unbox(record->dialect, found->pdata[i]);
}

json_object *record_path_value(Record *record, size_t number, char *const *steps, bool confidential)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    record_collect(record, number, steps, found);
    const bool is_list = found->len && g_strv_contains((const char *const *)steps, "*");
    const TapeNode *first = found->len ? found->pdata[0] : nullptr;
    if (!is_list && tape_is(first, TAPE_STRING) && (confidential || !first->withheld)) {
        size_t length = 0;
        const char *text = tape_scalar(first, record->scratch, &length);
        return json_object_new_string_len(text, (int)length);
    }
    g_autoptr(GString) text = g_string_new("[");
    for (guint i = 0; i < (is_list ? found->len : MIN(found->len, 1)); i++)
        tape_append_json(i ? g_string_append_c(text, ',') : text, found->pdata[i], confidential);
    g_string_append_c(text, ']');
    g_autoptr(json_object) list = json_parse(text->str, text->len, nullptr, nullptr);
    return json_object_get(is_list ? list : json_item(list, 0));
}

bool dialect_holds_paper(const char *format)
{
    const Dialect *const *dialect = dialects;
    while (*dialect && !g_str_equal((*dialect)->name, format))
        dialect++;
    return *dialect && (*dialect)->holds_paper;
}
