#include "refdesk/marks/marks.h"

#include "refdesk/base/error.h"
#include "step.h"

enum { UNDO_LIMIT = 10000, COMMENT_KEY_LENGTH = 16 };

struct Marks {
    Store *store;
    View *view;
    GPtrArray *steps;
    guint done; /* steps before this can be undone, and the rest redone */
};

static void free_step(void *step)
{
    step_free(step);
}

Marks *marks_open(const char *path)
{
    Marks *marks = g_new0(Marks, 1);
    marks->store = store_open(path);
    marks->view = view_new(marks->store);
    marks->steps = g_ptr_array_new_with_free_func(free_step);
    return marks;
}

void marks_free(Marks *marks)
{
    if (!marks)
        return;
    g_ptr_array_unref(marks->steps);
    view_free(marks->view);
    store_free(marks->store);
    g_free(marks);
}

const char *marks_problem(Marks *marks)
{
    return store_problem(marks->store);
}

const char *marks_path(const Marks *marks)
{
    return store_path(marks->store);
}

const PaperMarks *marks_paper(Marks *marks, const char *key)
{
    return view_paper(marks->view, key);
}

CommentMarks marks_comment(Marks *marks, const char *key, const char *comment)
{
    return view_comment(marks->view, key, comment);
}

void marks_each(Marks *marks, void (*visit)(const PaperMarks *paper, void *data), void *data)
{
    view_each(marks->view, visit, data);
}

char *marks_comment_key(const Review *review, const Comment *comment)
{
    const Passage *locator = review_passage(review, comment->locator);
    const Passage *body = review_passage(review, comment->body);
    g_autofree char *words =
        g_strconcat(locator ? locator->text : "", "\n", body ? body->text : "", nullptr);
    char *key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, words, -1);
    key[COMMENT_KEY_LENGTH] = '\0';
    return key;
}

bool marks_apply(Marks *marks, const MarkEdit *edits, size_t count, GError **error)
{
    if (count == 0)
        return true;
    g_autoptr(Step) step = step_new(edits, count, error);
    size_t written = 0;
    if (!step || !step_run(step, STEP_APPLY, marks->store, marks->view, &written, error))
        return false;
    g_ptr_array_set_size(marks->steps, (int)marks->done);
    if (marks->steps->len == UNDO_LIMIT)
        g_ptr_array_remove_index(marks->steps, 0);
    g_ptr_array_add(marks->steps, g_steal_pointer(&step));
    marks->done = marks->steps->len;
    return true;
}

static const GArray *travel(Marks *marks, StepMove move, GError **error)
{
    const bool is_undo = move == STEP_UNDO;
    const char *verb = is_undo ? "undo" : "redo";
    if (marks->done == (is_undo ? 0 : marks->steps->len)) {
        fail(error, ERROR_NOT_FOUND, "nothing to %s", verb);
        return nullptr;
    }
    Step *step = marks->steps->pdata[marks->done - is_undo];
    size_t written = 0;
    if (!step_run(step, move, marks->store, marks->view, &written, error))
        return nullptr;
    marks->done = is_undo ? marks->done - 1 : marks->done + 1;
    if (written > 0)
        return step_edits(step);
    fail(error, ERROR_FAILED, "cannot %s that step: it has since been changed elsewhere", verb);
    return nullptr;
}

const GArray *marks_undo(Marks *marks, GError **error)
{
    return travel(marks, STEP_UNDO, error);
}

const GArray *marks_redo(Marks *marks, GError **error)
{
    return travel(marks, STEP_REDO, error);
}

typedef struct {
    const char *from;
    const char *to;
    GArray *items;
    GStringChunk *strings;
} Move;

static void collect_moved(const Item *item, void *data)
{
    Move *move = data;
    Item moved = *item;
    moved.paper = move->to;
    moved.name = item_keep_text(move->strings, item->name);
    moved.value = item_keep_text(move->strings, item->value);
    moved.judged = item_keep_judged(move->strings, &item->judged);
    g_array_append_val(move->items, moved);
}

static void move_items(Store *store, void *data)
{
    Move *move = data;
    store_each(store, move->from, collect_moved, move, nullptr);
    store_forget(store, move->from);
    for (guint i = 0; i < move->items->len; i++)
        store_merge(store, &g_array_index(move->items, Item, i));
}

bool marks_move(Marks *marks, const char *from_key, const char *to_key, GError **error)
{
    if (!*from_key || !*to_key)
        return true;
    g_autoptr(GStringChunk) strings = g_string_chunk_new(1024);
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Item));
    Move move = {.from = from_key, .to = to_key, .items = items, .strings = strings};
    if (!store_write(marks->store, move_items, &move, error))
        return false;
    view_reread(marks->view, from_key);
    view_reread(marks->view, to_key);
    return true;
}

bool marks_refresh(Marks *marks)
{
    const bool changed = store_refresh(marks->store);
    if (changed) {
        view_free(marks->view);
        marks->view = view_new(marks->store);
    }
    return changed;
}

static void collect_query(const Item *item, void *queries)
{
    if (*item->value)
        g_hash_table_insert(queries, g_strdup(item->name), g_strdup(item->value));
}

GHashTable *marks_saved_queries(Marks *marks)
{
    GHashTable *queries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    store_each(marks->store, "", collect_query, queries, nullptr);
    return queries;
}

static void write_query(Store *store, void *data)
{
    Item *item = data;
    const Item stored = store_get(store, item);
    item->changed = item_time_after(&stored, g_get_real_time());
    store_put(store, item);
}

bool marks_save_query(Marks *marks, const char *name, const char *text, GError **error)
{
    Item item = item_blank("", ITEM_QUERY, name);
    item.value = text;
    return item_check(&item, error) && store_write(marks->store, write_query, &item, error);
}
