/* Paragraphs that open with a heading in bold or italics. These are places, but no sections. */
#include "headings.h"

constexpr int RUN_IN_WORDS = 12;

static bool starts_paragraph(const Layout *layout, guint position)
{
    const Line *line = layout_line(layout, position);
    const Line *above = layout_line(layout, position - 1);
    return line->starts || line->spaced || !above ||
           (line_ends_sentence(above) && (line_font(layout, line, 0).style & STYLE_BOLD));
}

/* The end of the heading's words, without their stop; 0 where the line has no such heading. */
static size_t find_end(const Layout *layout, const Line *line)
{
    const Font font = line_font(layout, line, 0);
    size_t end = heading_run_in_end(layout, line, 0, font);
    if (end == 0 || !(font.style & (STYLE_BOLD | STYLE_ITALIC | STYLE_CAPS)))
        return 0;
    while (end > 0 && strchr(" \t.:", line->text[end - 1]))
        end--;
    const char *rest = paper_skip_separator(line->text + end);
    const bool has_stop =
        rest > line->text + end + strspn(line->text + end, " \t") && rest[-1] != '-';
    const bool is_wide = line->text[end] == '\t';
    if (*rest && strchr(",;)", *rest))
        return 0;
    const bool is_parted = (font.style & STYLE_BOLD)
                               ? has_stop || is_wide || !g_ascii_islower(*rest)
                               : has_stop && !g_ascii_isdigit(*rest);
    return is_parted ? end : 0;
}

void heading_find_run_ins(Layout *layout, guint front_end)
{
    for (guint i = front_end; i < layout->lines->len; i++) {
        Line *line = layout_line(layout, i);
        if (line->role != LINE_TEXT || *line->place.key || !g_ascii_isupper(*line->text) ||
            g_ascii_strncasecmp(line->text, "proof", strlen("proof")) == 0 ||
            !starts_paragraph(layout, i) ||
            (!line->full && !layout->is_plain_text && !line_ends_sentence(line)))
            continue;
        const size_t end = find_end(layout, line);
        g_autofree char *words = g_strndup(line->text, end);
        const int count = count_words(words);
        PlaceRef numbered;
        if (count == 0 || count > RUN_IN_WORDS || locator_read(words, end, &numbered) ||
            !place_from_heading(words, end, &line->place))
            continue;
        line->role = LINE_STATEMENT;
        line->label = (TextRange){0, end};
        line->starts = true;
    }
}
