#include "view.h"

#include <string.h>

typedef struct {
    PaperMarks marks;
    const char **tags;    /* or nullptr */
    GHashTable *comments; /* key to CommentMarks; or nullptr */
    bool stored;
} Entry;

struct View {
    Store *store;
    GStringChunk *strings;
    GPtrArray *entries;
    GHashTable *by_key;
    bool has_all;
};

static const char *const no_tags[] = {nullptr};
static const Entry unmarked = {.marks = {.key = "",
                                         .judged = {.id = "", .verdict = "", .confidence = ""},
                                         .note = "",
                                         .tags = no_tags}};

static void clear_entry(Entry *entry)
{
    const char *key = entry->marks.key;
    g_free(entry->tags);
    g_clear_pointer(&entry->comments, g_hash_table_unref);
    *entry = unmarked;
    entry->marks.key = key;
}

static void free_entry(void *entry)
{
    clear_entry(entry);
    g_free(entry);
}

View *view_new(Store *store)
{
    View *view = g_new(View, 1);
    *view = (View){.store = store,
                   .strings = g_string_chunk_new(16384),
                   .entries = g_ptr_array_new_with_free_func(free_entry),
                   .by_key = g_hash_table_new(g_str_hash, g_str_equal)};
    return view;
}

void view_free(View *view)
{
    g_hash_table_unref(view->by_key);
    g_ptr_array_unref(view->entries);
    g_string_chunk_free(view->strings);
    g_free(view);
}

static Entry *add_entry(View *view, const char *key)
{
    Entry *entry = g_memdup2(&unmarked, sizeof unmarked);
    char *kept_key = g_string_chunk_insert(view->strings, key);
    entry->marks.key = kept_key;
    g_ptr_array_add(view->entries, entry);
    g_hash_table_insert(view->by_key, kept_key, entry);
    return entry;
}

static void set_tag(View *view, Entry *entry, const char *tag, bool is_set)
{
    const char *const *old = entry->marks.tags;
    size_t count = 0;
    size_t at = 0;
    for (; old[count]; count++)
        at += strcmp(old[count], tag) < 0;
    if (is_set == (at < count && g_str_equal(old[at], tag)))
        return;
    const char **tags = g_renew(const char *, entry->tags, count + 2);
    tags[count] = nullptr;
    if (is_set) {
        memmove(tags + at + 1, tags + at, (count - at + 1) * sizeof *tags);
        tags[at] = g_string_chunk_insert_const(view->strings, tag);
    } else {
        memmove(tags + at, tags + at + 1, (count - at) * sizeof *tags);
    }
    entry->marks.tags = entry->tags = tags;
}

static CommentMarks *comment_of(View *view, Entry *entry, const char *key)
{
    if (!entry->comments)
        entry->comments = g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, g_free);
    CommentMarks *comment = g_hash_table_lookup(entry->comments, key);
    if (!comment) {
        comment = g_new(CommentMarks, 1);
        *comment = (CommentMarks){.reply = ""};
        g_hash_table_insert(entry->comments, g_string_chunk_insert(view->strings, key), comment);
    }
    return comment;
}

static void set_item(View *view, Entry *entry, const Item *item)
{
    entry->stored = true;
    switch (item->kind) {
    case ITEM_MARK:
        decision_find(item->value, &entry->marks.decision);
        entry->marks.decided = item->decided;
        entry->marks.judged = item_keep_judged(view->strings, &item->judged);
        break;
    case ITEM_NOTE:
        entry->marks.note = item_keep_text(view->strings, item->value);
        break;
    case ITEM_TAG:
        set_tag(view, entry, item->name, *item->value);
        break;
    case ITEM_READ:
        entry->marks.read = *item->value;
        break;
    case ITEM_COMMENT:
        comment_state_find(item->value, &comment_of(view, entry, item->name)->state);
        break;
    case ITEM_REPLY:
        comment_of(view, entry, item->name)->reply = item_keep_text(view->strings, item->value);
        break;
    default:
        break;
    }
}

static void load_item(const Item *item, void *data)
{
    View *view = data;
    if (item->kind == ITEM_QUERY)
        return;
    Entry *entry = g_hash_table_lookup(view->by_key, item->paper);
    if (!entry)
        entry = add_entry(view, item->paper);
    set_item(view, entry, item);
}

static void load_all(View *view)
{
    if (!view->has_all)
        store_each(view->store, nullptr, load_item, view, nullptr);
    view->has_all = true;
}

static const Entry *find_entry(View *view, const char *key)
{
    load_all(view);
    const Entry *entry = g_hash_table_lookup(view->by_key, key);
    return entry && entry->stored && !store_problem(view->store) ? entry : &unmarked;
}

const PaperMarks *view_paper(View *view, const char *key)
{
    return &find_entry(view, key)->marks;
}

CommentMarks view_comment(View *view, const char *key, const char *comment)
{
    GHashTable *comments = find_entry(view, key)->comments;
    const CommentMarks *found = comments ? g_hash_table_lookup(comments, comment) : nullptr;
    return found ? *found : (CommentMarks){.reply = ""};
}

void view_each(View *view, void (*visit)(const PaperMarks *paper, void *data), void *data)
{
    load_all(view);
    for (guint i = 0; i < view->entries->len && !store_problem(view->store); i++) {
        const Entry *entry = view->entries->pdata[i];
        if (entry->stored)
            visit(&entry->marks, data);
    }
}

void view_take(View *view, const Item *item)
{
    if (view->has_all)
        load_item(item, view);
}

void view_reread(View *view, const char *key)
{
    Entry *entry = g_hash_table_lookup(view->by_key, key);
    if (entry)
        clear_entry(entry);
    if (view->has_all)
        store_each(view->store, key, load_item, view, nullptr);
}
