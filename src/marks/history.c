#include "clerk.h"

static int compare_times(const void *first, const void *second)
{
    const HistoryLine *a = first;
    const HistoryLine *b = second;
    return (a->time > b->time) - (a->time < b->time);
}

/* A change that repeats a text only to record its comment's words is no news. */
static bool repeats(const Change *change, const Change *last)
{
    return change_compare(last, change) == 0 ||
           (item_traits(change->kind)->is_answer && last->withdrawn == change->withdrawn &&
            g_str_equal(last->value, change->value));
}

static void add_item(History *history, PaperLog *log, ItemLog item)
{
    const CommentWords about = item_present(log, item, EVERY_STEP).about;
    for (const Change *change = item.changes; change < item.changes + item.count; change++) {
        if (change > item.changes && repeats(change, change - 1)) {
            g_array_index(history->lines, HistoryLine, history->lines->len - 1).withdrawn &=
                change->withdrawn;
            continue;
        }
        const HistoryLine line = {
            .time = change->changed,
            .screener = keep_text(history->strings, change->screener),
            .kind = item_traits(change->kind)->name,
            .name = keep_text(history->strings, change->name),
            .value = keep_text(history->strings, change->value),
            .about = keep_wording(history->strings, *change->about.text ? &change->about : &about),
            .withdrawn = change->withdrawn};
        g_array_append_val(history->lines, line);
    }
}

History *history_of(PaperLog *log)
{
    History *history = g_new(History, 1);
    *history = (History){.lines = g_array_new(FALSE, FALSE, sizeof(HistoryLine)),
                         .strings = g_string_chunk_new(1024)};
    ItemLog item;
    for (size_t at = 0; (item = log_item_at(log, at)).count; at += item.count)
        add_item(history, log, item);
    g_array_sort(history->lines, compare_times);
    return history;
}

void history_free(History *history)
{
    if (!history)
        return;
    g_array_unref(history->lines);
    g_string_chunk_free(history->strings);
    g_free(history);
}

void history_keep_only(History *history, const char *screener)
{
    guint kept = 0;
    for (guint i = 0; i < history->lines->len; i++) {
        const HistoryLine line = g_array_index(history->lines, HistoryLine, i);
        if (screener_is(line.screener, screener))
            g_array_index(history->lines, HistoryLine, kept++) = line;
    }
    history->hidden = history->lines->len - kept;
    g_array_set_size(history->lines, kept);
}
