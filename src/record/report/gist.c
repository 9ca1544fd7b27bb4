#include "gist.h"

#include "line.h"
#include "topic.h"

#include <string.h>

constexpr size_t GIST_MOST = 300;
constexpr int HEADING_WORDS = 4;

/* "Summary:" and "**Idea**:", but not "**Half-Life** evicts" or "Half-Life: a cache". */
static bool is_heading(ReportText text, TextRange name, bool is_set_off)
{
    const Wording wording = topic_wording(text.bytes + name.start, range_length(name));
    return wording.words && wording.words <= HEADING_WORDS &&
           (is_set_off || topic_of_line(wording) != TOPIC_NONE ||
            (wording.senses & SENSE_SUMMARY && !wording.unknown));
}

/* Where the text goes on after a marker or a heading at `at`; else `at`. */
static size_t skip_lead(ReportText text, size_t at)
{
    const ReportLine line = line_at(text, at + strspn(text.bytes + at, " \r\n"));
    const ListMarker marker = line_marker(text, line.words);
    if (range_length(marker.range) && text.bytes[marker.range.start + 1] != '*' &&
        marker.range.start == line.words.start)
        return marker.range.end;
    TextRange name = line.words;
    TextRange value = {};
    const bool is_dressed = line_undress(text, &name) != DRESS_NONE;
    if (is_heading(text, name, is_dressed) && line.next < text.length)
        return line.next;
    if (!line_split_label(text, line.words, &name, &value))
        return line.words.start;
    const bool has_colon = memchr(text.bytes + name.end, ':', value.start - name.end);
    return is_heading(text, name, has_colon && text.bytes[line.words.start] == '*')
               ? value.start
               : line.words.start;
}

static bool ends_sentence(const GString *text)
{
    static const char *const shortenings[] = {"i.e.", "e.g.", " al.", " vs.", " cf."};
    for (size_t i = 0; i < G_N_ELEMENTS(shortenings); i++) {
        if (g_str_has_suffix(text->str, shortenings[i]))
            return false;
    }
    return text->str[text->len - 1] == '.';
}

char *gist_of(const char *summary)
{
    const ReportText text = {summary, strlen(summary)};
    size_t start = 0;
    for (size_t next = 0, steps = 0; steps < 4 && (next = skip_lead(text, start)) < text.length;
         steps++)
        start = next;
    GString *gist = g_string_sized_new(GIST_MOST);
    for (const char *at = summary + start + strspn(summary + start, "# "); *at; at++) {
        if (gist->len >= GIST_LEAST && g_ascii_isspace(*at) &&
            (ends_sentence(gist) || gist->len >= GIST_MOST))
            break;
        /* Between two letters or digits it is a power. */
        if (at[0] == '*' && at[1] == '*' &&
            !(gist->len && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[2])))
            at++;
        else
            g_string_append_c(gist, *at);
    }
    return g_string_free(gist, FALSE);
}
