#include "log.h"

#include "refdesk/base/hash.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define BETWEEN_VERSIONS "\n\n"

PaperLog log_new(void)
{
    return (PaperLog){.paper = "",
                      .changes = g_array_new(FALSE, FALSE, sizeof(Change)),
                      .strings = g_string_chunk_new(1000)};
}

void log_clear(PaperLog *log)
{
    g_array_unref(log->changes);
    g_string_chunk_free(log->strings);
}

void log_restart(PaperLog *log, const char *paper)
{
    g_array_set_size(log->changes, 0);
    g_string_chunk_clear(log->strings);
    log->paper = keep_text(log->strings, paper);
}

void log_append(PaperLog *log, const Change *change)
{
    g_array_append_vals(log->changes, change, 1);
    g_array_index(log->changes, Change, log->changes->len - 1).paper = log->paper;
}

void log_sort(PaperLog *log)
{
    const Change *changes = (const void *)log->changes->data;
    for (guint i = 1; i < log->changes->len; i++) {
        if (change_compare(&changes[i - 1], &changes[i]) > 0) {
            g_array_sort(log->changes, change_compare);
            return;
        }
    }
}

ItemLog log_item_at(const PaperLog *log, size_t position)
{
    if (position >= log->changes->len)
        return (ItemLog){};
    ItemLog item = {&g_array_index(log->changes, Change, position), 1};
    while (position + item.count < log->changes->len &&
           change_compare_items(item.changes, item.changes + item.count) == 0)
        item.count++;
    return item;
}

ItemLog log_item_of(const PaperLog *log, const Change *like)
{
    for (guint i = 0; i < log->changes->len; i++) {
        if (change_compare_items(&g_array_index(log->changes, Change, i), like) == 0)
            return log_item_at(log, i);
    }
    return (ItemLog){};
}

static bool counts(const Change *change, int64_t last_step)
{
    return !change->withdrawn && change->step <= last_step;
}

static uint64_t hash_time(int64_t time)
{
    return hash_bytes(&time, sizeof time, 0);
}

/* The changes (Change *) that no later one has replaced, newest first. */
static GPtrArray *find_versions(ItemLog item, int64_t last_step)
{
    GPtrArray *versions = g_ptr_array_new();
    g_auto(HashMap) replaced = {};
    for (size_t i = item.count; i-- > 0;) {
        Change *change = &item.changes[i];
        if (!counts(change, last_step))
            continue;
        if (hash_map_get(&replaced, hash_time(change->changed)) == HASH_ABSENT)
            g_ptr_array_add(versions, change);
        const char *at = change->replaces;
        for (char *end = nullptr;; at = end) {
            const int64_t time = g_ascii_strtoll(at, &end, 10);
            if (end == at)
                break;
            *hash_map_put(&replaced, hash_time(time)) = 0;
        }
    }
    return versions;
}

bool prose_has_version(const char *value, const char *text)
{
    g_autofree char *whole = g_strconcat(BETWEEN_VERSIONS, value, BETWEEN_VERSIONS, nullptr);
    g_autofree char *part = g_strconcat(BETWEEN_VERSIONS, text, BETWEEN_VERSIONS, nullptr);
    return strstr(whole, part) != nullptr;
}

static const char *join_versions(PaperLog *log, ItemLog item, int64_t last_step)
{
    g_autoptr(GPtrArray) versions = find_versions(item, last_step);
    g_autoptr(GHashTable) joined = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) text = g_string_new(nullptr);
    for (guint i = versions->len; i-- > 0;) {
        const char *value = ((const Change *)versions->pdata[i])->value;
        if (*value && g_hash_table_add(joined, (void *)(uintptr_t)value))
            g_string_append(g_string_append(text, text->len ? BETWEEN_VERSIONS : ""), value);
    }
    return keep_text(log->strings, text->str);
}

Change item_present(PaperLog *log, ItemLog item, int64_t last_step)
{
    while (item.count > 0 && !counts(&item.changes[item.count - 1], last_step))
        item.count--;
    const Change *first = item.changes;
    if (item.count == 0)
        return change_blank(first->screener, first->paper, first->kind, first->name);
    Change present = item.changes[item.count - 1];
    if (item.count > 1 && item_traits(present.kind)->is_prose)
        present.value = join_versions(log, item, last_step);
    for (size_t i = item.count;
         i-- > 0 && item_traits(present.kind)->is_answer && !*present.about.text;)
        present.about = item.changes[i].about;
    return present;
}

void item_follow(PaperLog *log, ItemLog item, int64_t now, const char *seen, Change *change)
{
    const int64_t newest = item.count ? item.changes[item.count - 1].changed : -1;
    change->changed = newest >= now ? newest + 1 : now;
    change->replaces = "";
    if (item.count == 0 || !item_traits(change->kind)->is_prose)
        return;
    g_autoptr(GPtrArray) versions = find_versions(item, EVERY_STEP);
    g_autoptr(GString) times = g_string_new(nullptr);
    for (guint i = versions->len; i-- > 0;) {
        const Change *version = versions->pdata[i];
        if (!seen || !*version->value || prose_has_version(seen, version->value))
            g_string_append_printf(times, "%s%" PRId64, times->len ? " " : "", version->changed);
    }
    change->replaces = keep_text(log->strings, times->str);
}
