#include "clerk.h"

static int compare_times(const void *first, const void *second)
{
    const HistoryLine *a = first;
    const HistoryLine *b = second;
    return (a->time > b->time) - (a->time < b->time);
}

History *history_of(PaperLog *log)
{
    History *history = g_new(History, 1);
    *history = (History){.lines = g_array_new(FALSE, FALSE, sizeof(HistoryLine)),
                         .strings = g_string_chunk_new(1024)};
    for (guint i = 0; i < log->changes->len; i++) {
        const Change *logged = &g_array_index(log->changes, Change, i);
        if (i > 0 && change_compare(logged - 1, logged) == 0) {
            g_array_index(history->lines, HistoryLine, history->lines->len - 1).withdrawn &=
                logged->withdrawn;
            continue;
        }
        const Change change = change_keep(history->strings, logged);
        const HistoryLine line = {.time = change.changed,
                                  .screener = change.screener,
                                  .kind = item_traits(change.kind)->name,
                                  .name = change.name,
                                  .value = change.value,
                                  .about = change.about,
                                  .withdrawn = change.withdrawn};
        g_array_append_val(history->lines, line);
    }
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
