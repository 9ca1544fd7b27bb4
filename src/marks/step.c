#include "step.h"

#include "refdesk/base/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *value;
    int64_t decided;
    JudgedReview judged;
} Earlier;

struct Step {
    GArray *edits;     /* MarkEdit */
    Earlier **earlier; /* for each edit; nullptr where its item was empty */
    GStringChunk *strings;
    int64_t time;
};

typedef struct {
    Step *step;
    StepMove move;
    GArray *written; /* guint: positions of edits, in the order of writing */
} Run;

/* The edits of a bulk change share their text, which is then copied only once. */
static const char *keep_text(Step *step, const MarkEdit *edits, size_t at)
{
    const MarkEdit *edit = &edits[at];
    if (at > 0 && edit->text == edits[at - 1].text && edit->kind == edits[at - 1].kind)
        return g_array_index(step->edits, MarkEdit, at - 1).text;
    const bool is_tag = edit->text && (edit->kind == EDIT_TAG || edit->kind == EDIT_UNTAG);
    g_autofree char *tag = is_tag ? text_line(edit->text, -1) : nullptr;
    return item_keep_text(step->strings, is_tag ? tag : edit->text);
}

Step *step_new(const MarkEdit *edits, size_t count, GError **error)
{
    g_autoptr(Step) step = g_new(Step, 1);
    *step = (Step){.edits = g_array_sized_new(FALSE, FALSE, sizeof(MarkEdit), (guint)count),
                   .earlier = g_new0(Earlier *, count),
                   .strings = g_string_chunk_new(count > 100 ? 16384 : 128),
                   .time = g_get_real_time()};
    for (size_t i = 0; i < count; i++) {
        MarkEdit edit = edits[i];
        edit.key = item_keep_text(step->strings, edit.key);
        edit.text = keep_text(step, edits, i);
        edit.comment = item_keep_text(step->strings, edit.comment);
        edit.judged = item_keep_judged(step->strings, &edit.judged);
        g_array_append_val(step->edits, edit);
        const Item item = item_from_edit(&edit);
        if (!item_check(&item, error))
            return nullptr;
    }
    return g_steal_pointer(&step);
}

void step_free(Step *step)
{
    if (!step)
        return;
    for (guint i = 0; i < step->edits->len; i++)
        g_free(step->earlier[i]);
    g_free(step->earlier);
    g_array_unref(step->edits);
    g_string_chunk_free(step->strings);
    g_free(step);
}

const GArray *step_edits(const Step *step)
{
    return step->edits;
}

/* An edit's item as it is after the edit, or was before it. */
static Item item_at(const Step *step, guint at, bool before)
{
    Item item = item_from_edit(&g_array_index(step->edits, MarkEdit, at));
    if (!before) {
        item.decided = item.kind == ITEM_MARK && *item.value ? step->time : 0;
        return item;
    }
    item = item_blank(item.paper, item.kind, item.name);
    const Earlier *earlier = step->earlier[at];
    if (earlier) {
        item.value = earlier->value;
        item.decided = earlier->decided;
        item.judged = earlier->judged;
    }
    return item;
}

static void remember(Step *step, guint at, const Item *stored)
{
    if (!*stored->value)
        return;
    step->earlier[at] = g_new(Earlier, 1);
    *step->earlier[at] = (Earlier){.value = item_keep_text(step->strings, stored->value),
                                   .decided = stored->decided,
                                   .judged = item_keep_judged(step->strings, &stored->judged)};
}

typedef struct {
    const char *key;
    guint at;
} Slot;

static int compare_slots(const void *first, const void *second)
{
    const Slot *a = first;
    const Slot *b = second;
    const int order = strcmp(a->key, b->key);
    return order ? order : (a->at > b->at) - (a->at < b->at);
}

/* Writing in the store's own order touches each page once. One paper's edits keep their order. */
static Slot *order_by_key(const GArray *edits)
{
    Slot *slots = g_new(Slot, edits->len);
    for (guint i = 0; i < edits->len; i++)
        slots[i] = (Slot){g_array_index(edits, MarkEdit, i).key, i};
    qsort(slots, edits->len, sizeof *slots, compare_slots);
    return slots;
}

static void write_items(Store *store, void *data)
{
    const Run *run = data;
    Step *step = run->step;
    const bool is_undo = run->move == STEP_UNDO;
    const int64_t now = g_get_real_time();
    g_autofree Slot *slots = order_by_key(step->edits);
    for (guint i = 0; i < step->edits->len; i++) {
        const guint at = slots[is_undo ? step->edits->len - 1 - i : i].at;
        Item item = item_at(step, at, is_undo);
        const Item stored = store_get(store, &item);
        if (run->move == STEP_APPLY)
            remember(step, at, &stored);
        else if (!g_str_equal(stored.value, item_at(step, at, !is_undo).value))
            continue;
        item.changed = item_time_after(&stored, now);
        store_put(store, &item);
        g_array_append_val(run->written, at);
    }
}

bool step_run(Step *step, StepMove move, Store *store, View *view, size_t *written, GError **error)
{
    g_autoptr(GArray) positions = g_array_new(FALSE, FALSE, sizeof(guint));
    Run run = {.step = step, .move = move, .written = positions};
    if (!store_write(store, write_items, &run, error))
        return false;
    for (guint i = 0; i < positions->len; i++) {
        const Item item = item_at(step, g_array_index(positions, guint, i), move == STEP_UNDO);
        view_take(view, &item);
    }
    *written = positions->len;
    return true;
}
