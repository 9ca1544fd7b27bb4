#include "refdesk/page/history_page.h"

#include "refdesk/base/glyph.h"
#include "refdesk/base/text.h"

#include <time.h>

constexpr int TIME_COLUMNS = sizeof "2026-08-11 20:25  " - 1;
constexpr int COMMENT_COLUMNS = 30;

static void add_time(Page *page, int64_t microseconds)
{
    const time_t seconds = microseconds / G_USEC_PER_SEC;
    struct tm parts;
    char text[64] = "at some time";
    if (microseconds > 0 && localtime_r(&seconds, &parts))
        strftime(text, sizeof text, "%Y-%m-%d %H:%M", &parts);
    page_add(page, STYLE_LABEL, text, -1);
}

static void add_comment_name(Page *page, const HistoryLine *line)
{
    const char *words = *line->about.label ? line->about.label : line->about.text;
    g_autofree char *clean = text_line(*words ? words : line->name, -1);
    g_autoptr(GString) name = g_string_new(nullptr);
    glyph_append(name, clean, -1, COMMENT_COLUMNS);
    page_addf(page, STYLE_LABEL, " (%s)", name->str);
}

static void add_change(Page *page, const HistoryLine *line)
{
    const bool is_tag = g_str_equal(line->kind, "tag");
    page_add(page, STYLE_LABEL, line->kind, -1);
    if (*line->name && !is_tag)
        add_comment_name(page, line);
    page_add(page, STYLE_LABEL, ": ", -1);
    g_autofree char *value = g_strstrip(text_clean(is_tag ? line->name : line->value, -1));
    const bool is_typed =
        is_tag || g_str_equal(line->kind, "note") || g_str_equal(line->kind, "reply");
    page_add(page, is_typed ? STYLE_NOTE : theme_style_of_label(value), value, -1);
    if (!*line->value)
        page_add(page, STYLE_LABEL, is_tag ? " (removed)" : "(removed)", -1);
    if (line->withdrawn)
        page_add(page, STYLE_LABEL, " (its restore was undone)", -1);
}

void history_append(const History *history, Page *page)
{
    int name_columns = 0;
    for (guint i = 0; i < history->lines->len; i++) {
        const int width = glyph_width(g_array_index(history->lines, HistoryLine, i).screener, -1);
        name_columns = MAX(name_columns, width);
    }
    for (guint i = 0; i < history->lines->len; i++) {
        const HistoryLine *line = &g_array_index(history->lines, HistoryLine, i);
        page_block(page, BLOCK_TEXT, false)->hang = TIME_COLUMNS;
        add_time(page, line->time);
        page_pad(page, TIME_COLUMNS);
        page_add(page, STYLE_STRONG, line->screener, -1);
        page_pad(page, TIME_COLUMNS + name_columns + 2);
        add_change(page, line);
    }
    if (history->hidden) {
        page_block(page, BLOCK_TEXT, history->lines->len > 0);
        page_addf(page, STYLE_LABEL,
                  "Blind: %zu change%s by others will show once you decide, or lift the blind.",
                  history->hidden, text_plural(history->hidden));
    } else if (history->lines->len == 0) {
        page_paragraph(page, "This paper has never been marked.");
    }
}
